"""A tree beside a neural network: one decision as layers, where the likeness ends, and the course's recap."""

from dtree_core.common.phrases import capital, count, listing
from dtree_core.explain import sentences, words
from dtree_core.explain.steps import Grid
from dtree_core.explain.words import cell, fixed
from dtree_core.model.routing import Route
from dtree_core.model.settings import Scoring
from dtree_core.model.table import Case
from dtree_core.model.tree import Node, Tree

MOST_BOXES, MOST_CHILDREN = 5, 8
SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

Box = tuple[str, bool]  # its text, and whether the case passes through it


def layers(tree: Tree, case: Case, path: Route) -> list[tuple[str, list[Box]]]:
    """Each layer before the output, with its title."""
    asked = dict.fromkeys(turn.question.feature for turn in path.turns)
    inputs = [
        (f"x{str(at).translate(SUBSCRIPT)} {name}: {cell(case[name])}", name in asked)
        for at, name in enumerate(tree.table.columns, 1)
    ]
    return [
        ("Inputs", _few(inputs)),
        ("Feature selection", _few([(name, True) for name in asked])),
        ("Decision node", _few([(f"{words.asks(turn.question, tree.table)}?", True) for turn in path.turns])),
        ("Branch", _few([(words.answer(turn.question, turn.branch), True) for turn in path.turns])),
    ]


def _few(boxes: list[Box]) -> list[Box]:
    if len(boxes) <= MOST_BOXES:
        return boxes or [("none", False)]
    shown = sorted(boxes, key=lambda box: not box[1])[: MOST_BOXES - 1]
    return [*shown, (f"{len(boxes) - len(shown):,} more", False)]


def no_network(tree: Tree) -> str:
    if not tree.depth:
        return f"The tree asks nothing, so its network has no hidden units. {sentences.why_leaf(tree.root)}"
    return (
        f"This network would have {count(tree.leaf_count, 'leaf unit')} and "
        f"{count(len(tree.table.classes), 'class unit')}. That is too many to draw."
    )


def how_to_read_the_network(noun: str, is_whole: bool, has_blanks: bool) -> str:
    said = (
        f"This network computes exactly what {'the tree' if is_whole else 'the part of the tree on this path'} does. "
        "A unit fires when its weighted inputs plus its bias, b, come to 0 or more. "
        f"Solid wires weigh +1 and dashed ones −1. The filled units are the ones that your {noun} fires."
    )
    if has_blanks:
        said += " A blank number enters as 0, beside an input that says it is blank."
    return said


def where_it_ends(scoring: Scoring) -> Grid:
    rows = [
        [
            capital(scoring.impurity.name),
            "Loss function",
            "Both say how wrong we still are. A tree scores one node at a time; a loss scores the whole model.",
        ],
        [
            capital(scoring.score_name),
            "Gradient descent",
            "Both pick the next step. A tree tries every question and never goes back; descent nudges all weights, "
            "again and again.",
        ],
        [
            "Decision node",
            "Neuron",
            "Both turn inputs into a signal. A node gives one hard answer; a neuron's output is usually smooth.",
        ],
        [
            "Feature split",
            "Weighted sum",
            "Both draw a border. A split reads one feature, so it runs along an axis; a sum can tilt.",
        ],
        ["Branch", "Connection", "Both carry a case onward. It takes one branch, but flows along every connection."],
        ["Leaf", "Output neuron", "Both give the answer. Many leaves can share a class, and just one is reached."],
    ]
    return Grid(["In a tree", "In a network", "How far the likeness goes"], rows)


def recap(tree: Tree, case: Case, path: Route) -> list[tuple[str, str]]:
    """Each point before the verdict, with its answer."""
    root, scoring = tree.root, tree.settings.scoring
    question, none = root.question, "There is none: the root is a leaf."
    values = listing([f"{name} = {cell(value)}" for name, value in case.items()])
    return [
        ("The input", values or "The table has no features."),
        (f"The parent's {scoring.impurity.name}", f"{fixed(root.impurity)}, from {sentences.census(root)}."),
        (f"The children's {scoring.impurity.name}", _children(root) if question else none),
        (f"The {scoring.gain_name}", fixed(tree.gains[0]) if question else none),
        ("The root's question", words.asks(question, tree.table) if question else none),
        ("The path", listing([sentences.turn(turn, tree)[0] for turn in path.turns], last="then") or none),
    ]


def _children(node: Node) -> str:
    shown = [node.child(branch) for branch in range(min(sentences.branch_count(node), MOST_CHILDREN))]
    said = [f"{fixed(child.impurity)} ({words.arrival(child)})" for child in shown]
    if more := sentences.branch_count(node) - len(shown):
        said.append(f"{more:,} more")
    return listing(said, most=len(said))
