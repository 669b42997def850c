"""What an edit or a choice of node did, in words. Where the two trees cannot be compared, nothing is said."""

from dtree_core.common.phrases import capital, count, listing
from dtree_core.explain import words
from dtree_core.explain.words import fixed
from dtree_core.model.questions import AtMost
from dtree_core.model.routing import trace
from dtree_core.model.table import Case
from dtree_core.model.tree import Node, Tree

MOST_VALUES_SHOWN = 3
MOST_ROWS_NAMED = 20


def what_changed(before: Tree, after: Tree) -> str:
    return " ".join(filter(None, [_impurity(before, after), _root(before, after), _leaves(before, after)]))


def _impurity(before: Tree, after: Tree) -> str:
    name = after.settings.impurity.name
    if name != before.settings.impurity.name or before.table.target.name != after.table.target.name:
        return ""
    old, new = fixed(before.root.impurity), fixed(after.root.impurity)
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
    if _columns(before) != _columns(after):
        return ""
    old, new = (trace(tree, case).leaf.prediction for tree in (before, after))
    subject = f"The {noun} on the Classify page"
    if 0 < len(case) <= MOST_VALUES_SHOWN:
        subject += f" ({', '.join(f'{name} = {words.cell(value)}' for name, value in case.items())})"
    return f"{subject} is still {new}." if old == new else f"{subject} is now {new}, not {old}."


def chosen_rows(node: Node) -> list[str]:
    if not node.parent:
        return []
    said = f"The chosen node has {count(len(node.rows), 'row')}"
    if len(node.rows) > MOST_ROWS_NAMED:
        return [f"{said}. Their numbers are marked in the table."]
    names = [node.tree.table.row_name(row) for row in sorted(node.rows)]
    return [f"{said}: {listing(names, MOST_ROWS_NAMED)}."]


def _columns(tree: Tree) -> object:
    return tree.table.target.name, [(column.name, column.is_number) for column in tree.table.features]
