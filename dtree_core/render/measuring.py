"""Step 2: the mix of classes is taught with a bag, and the spread of a quantity with a number line."""

from dtree_core.explain import guessing, mixing
from dtree_core.learn.working import Working
from dtree_core.model.impurity import Impurity
from dtree_core.model.tree import Node
from dtree_core.render import bag, number_line
from dtree_core.render.chapter import Chapter


def heading(impurity: Impurity) -> tuple[str, str]:
    """The question, and a sentence that leads in."""
    if impurity.is_for_quantity:
        return guessing.QUESTION, guessing.LEAD
    return mixing.telling(impurity).question, mixing.LEAD


def chapter(node: Node, working: Working) -> Chapter:
    if working.settings.impurity.is_for_quantity:
        return number_line.chapter(node, working)
    return bag.chapter(node, working)
