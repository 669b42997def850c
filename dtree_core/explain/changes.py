"""What an edit or a choice of node did, in words. Where the two trees cannot be compared, nothing is said."""

from dtree_core.common.phrases import amount, capital, count, listing
from dtree_core.explain import words
from dtree_core.model.questions import AtMost
from dtree_core.model.routing import trace
from dtree_core.model.table import Case
from dtree_core.model.tree import Node, Tree

MOST_VALUES_SHOWN = 3
MOST_ROWS_NAMED = 20


def what_changed(before: Tree, after: Tree) -> str:
    said = [_weight(before, after), _mean(before, after), _impurity(before, after)]
    return " ".join(filter(None, [*said, _root(before, after), _leaves(before, after)]))


def _same_target(before: Tree, after: Tree) -> bool:
    was, now = before.table.target, after.table.target
    return was.name == now.name and type(was) is type(now)


def _weight(before: Tree, after: Tree) -> str:
    """Plain rows can be counted in the table; a total of weights cannot."""
    old, new = amount(before.root.size), amount(after.root.size)
    if old == new or not (words.is_weighted(before.root) or words.is_weighted(after.root)):
        return ""
    return f"The rows now weigh {new} in all, not {old}."


def _mean(before: Tree, after: Tree) -> str:
    if after.table.classes or not _same_target(before, after):
        return ""
    return _changed("the mean", words.prediction(before.root), words.prediction(after.root))


def _impurity(before: Tree, after: Tree) -> str:
    name = after.settings.impurity.name
    if name != before.settings.impurity.name or not _same_target(before, after):
        return ""
    old, new = (words.figure(tree.root.impurity, tree.root) for tree in (before, after))
    return _changed(name, old, new)


def _changed(name: str, old: str, new: str) -> str:
    return f"{capital(name)} is still {new}." if old == new else f"{capital(name)} changed from {old} to {new}."


def _root(before: Tree, after: Tree) -> str:
    was, now = before.root.question, after.root.question
    if not now:
        return "The root is now a leaf." if was else ""
    new = words.asks(now, after.table)
    if not was or was.feature not in after.table.columns:  # it may only have been renamed
        return f"The root now asks {new}."
    old = words.asks(was, before.table)
    if old == new:
        return f"The root is still {new}."
    if isinstance(was, AtMost) and isinstance(now, AtMost) and was.feature == now.feature:
        return f"The root moved from {old} to {words.cut(now, after.table)}."
    return f"The root moved from {old} to {new}."


def _leaves(before: Tree, after: Tree) -> str:
    if before.leaf_count == after.leaf_count:
        return ""
    return f"The tree went from {count(before.leaf_count, 'leaf', 'leaves')} to {after.leaf_count:,}."


def verdict(before: Tree, after: Tree, case: Case, noun: str) -> str:
    """What became of the case on the Classify page. It is named in full, lest it be taken for the edited row."""
    if _columns(before) != _columns(after) or not _same_target(before, after):
        return ""
    old, new = (words.prediction(trace(tree, case).leaf) for tree in (before, after))
    subject = f"{'The' if after.table.classes else 'The prediction for the'} {noun} on the Classify page"
    if 0 < len(case) <= MOST_VALUES_SHOWN:
        subject += f" ({', '.join(f'{name} = {words.cell(value)}' for name, value in case.items())})"
    return f"{subject} is still {new}." if old == new else f"{subject} is now {new}, not {old}."


def chosen_rows(node: Node) -> list[str]:
    if not node.parent:
        return []
    said = f"The chosen node has {words.holding(node)}"
    rows = words.own_rows(node)
    if len(rows) > MOST_ROWS_NAMED:
        return [f"{said}. Their numbers are marked in the table."]
    names = [node.tree.table.row_name(row) for row in rows]
    return [f"{said}: {listing(names, MOST_ROWS_NAMED)}."]


def _columns(tree: Tree) -> object:
    return [(column.name, column.is_number) for column in tree.table.features]
