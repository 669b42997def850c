"""What an edit did to a tree, in words."""

from dtree_core.common.phrases import capital, count
from dtree_core.explain import words
from dtree_core.explain.words import IMPURITY_NAME, fixed
from dtree_core.model.tree import Tree


def what_changed(before: Tree, after: Tree) -> str:
    name = capital(IMPURITY_NAME[after.settings.criterion])
    old, new = fixed(before.root.impurity), fixed(after.root.impurity)
    said = [f"{name} stays {new}." if old == new else f"{name} {old} → {new}."]
    was, now = before.root.question, after.root.question
    old, new = words.asks(was, before.table) if was else "", words.asks(now, after.table) if now else ""
    if was and now and old != new:
        said.append(
            f"The root moved from {old} to {words.cut(now, after.table) if was.feature == now.feature else new}."
        )
    elif old != new:
        said.append(f"The root now asks {new}." if new else "The root is now a leaf.")
    elif new:
        said.append(f"The root is still {new}.")
    if before.leaf_count != after.leaf_count:
        said.append(f"The tree went from {count(before.leaf_count, 'leaf', 'leaves')} to {after.leaf_count:,}.")
    return " ".join(said)
