"""A tree beside a neural network: one decision as layers, and where the likeness ends."""

import re

from dtree_core.common.phrases import capital, listing
from dtree_core.explain import sentences, words
from dtree_core.explain.growth import question_in_brief
from dtree_core.explain.prose import prose, term
from dtree_core.explain.steps import Grid
from dtree_core.explain.words import cell
from dtree_core.model.routing import Route, Turn
from dtree_core.model.settings import Scoring
from dtree_core.model.table import Case
from dtree_core.model.tree import Node, Tree

MOST_BOXES = 5
SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

Box = tuple[str, bool]  # its text, and whether the case passes through it


def layers(tree: Tree, case: Case, path: Route) -> list[tuple[str, list[Box]]]:
    """Each layer before the output, with its title."""
    asked = dict.fromkeys(turn.question.feature for turn in path.turns)
    inputs = [
        (f"{symbol}{name}: {cell(case[name])}", name in asked)
        for symbol, name in zip(_symbols([*tree.table.columns]), tree.table.columns, strict=True)
    ]
    return [
        ("Inputs", _few(inputs)),
        ("Feature selection", _few([(name, True) for name in asked])),
        ("Decision node", _few([(question_in_brief(turn.question, tree.table), True) for turn in path.turns])),
        ("Branch", _few([(_taken(turn), True) for turn in path.turns])),
    ]


def _symbols(names: list[str]) -> list[str]:
    """A network's names for its inputs; but “x₁ x0” would only confuse, so not for features that look like them."""
    if any(re.fullmatch(r"[xX]_?[\d₀-₉]*", name) for name in names):
        return [""] * len(names)
    return [f"x{str(at).translate(SUBSCRIPT)} " for at in range(1, len(names) + 1)]


def _taken(turn: Turn) -> str:
    return "no branch" if turn.stops else words.answer(turn.question, turn.branch)


def _few(boxes: list[Box]) -> list[Box]:
    if len(boxes) <= MOST_BOXES:
        return boxes or [("none", False)]
    shown = sorted(boxes, key=lambda box: not box[1])[: MOST_BOXES - 1]
    return [*shown, (f"{len(boxes) - len(shown):,} more", False)]


def captions(tree: Tree, path: Route, noun: str) -> list[str]:
    """A sentence for each layer, the output included."""
    inputs = prose("The inputs are the new {}'s [[feature|features]]. A network would start with them too.", noun)
    output = _output(path.leaf)
    if not path.turns:
        return [inputs, *[f"This tree asks no question. {sentences.why_leaf(tree.root)}"] * 3, output]
    asked = list(dict.fromkeys(turn.question.feature for turn in path.turns))
    comparisons = listing([sentences.turn(turn, tree)[0] for turn in path.turns], MOST_BOXES, "and then")
    return [
        inputs,
        f"The tree looks at {listing(asked, MOST_BOXES)}, and at nothing else. A network would use every input.",
        prose("A [[decision node]] asks about one feature. A [[neuron]] would add up all of its inputs."),
        prose(
            "{} one [[branch]] is taken from each node: {}.", "At most" if path.leaf.question else "Only", comparisons
        ),
        output,
    ]


def _output(end: Node) -> str:
    where = "at the node where it stops" if end.question else prose("at the [[leaf]]")
    if end.tree.table.classes:
        return prose("The output is the class {}: {}. Nothing was multiplied or added.", where, end.prediction)
    return prose(
        "The output is the [[mean]] {}: {}. It was worked out as the tree grew, and is now only looked up.",
        where,
        words.prediction(end),
    )


WHAT_A_NETWORK_IS = prose(
    "A network is made of small calculators, called [[neuron|neurons]]. Each one multiplies its inputs by numbers "
    "(weights), adds them up with one more number (a [[bias]]), and turns the total into a signal (its "
    "[[activation]]). These weights are not the shares of rows that you met in step 5."
)


def how_they_learn(scoring: Scoring) -> str:
    return prose(
        "A network learns by adjusting those numbers. A tree learns by choosing questions, with {} and {}. "
        "If networks are new to you, that is all you need, and you can skip this table.",
        term(scoring.impurity.name),
        term(scoring.score_name),
    )


def where_it_ends(scoring: Scoring) -> Grid:
    if scoring.impurity.is_for_quantity:
        shapes = (
            "Both make the answer depend on the inputs. A split makes it jump from one level to another. "
            "A sum lets it rise smoothly, even beyond the values in the table."
        )
        outputs = "Both give the answer. A leaf always says the same number, but an output neuron works out a new one."
    else:
        shapes = (
            "Both draw a border between classes. A split uses one feature, so its border runs along an axis. "
            "A sum's border can slope."
        )
        outputs = "Both give the answer. A case reaches just one leaf, but every output neuron gives it a score."
    likenesses = [
        (
            scoring.impurity.name,
            "loss function",
            "Both say how much is left to learn. A tree measures one node at a time, "
            "but a loss measures how wrong the whole network is.",
        ),
        (
            scoring.score_name,
            "gradient descent",
            "Both choose the next step. A tree takes the best question and never goes back. "
            "A network lowers its loss by changing all its numbers a little, many times.",
        ),
        (
            "decision node",
            "neuron",
            "Both turn inputs into an answer. A node's answer is clear-cut, but a neuron can usually say “partly”.",
        ),
        ("split", "weighted sum", shapes),
    ]
    rows = [[term(ours, capital(ours)), term(theirs, capital(theirs)), said] for ours, theirs, said in likenesses]
    rows += [
        [
            prose("[[Branch]]"),
            "Connection",
            "Both carry a case onward. A tree sends it down just one branch, but a network uses every connection.",
        ],
        [prose("[[Leaf]]"), "Output neuron", outputs],
    ]
    return Grid(["In a tree", "In a network", "What is alike, and what is not"], rows)
