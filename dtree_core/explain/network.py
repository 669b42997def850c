"""The network that copies a tree, in words."""

import itertools
from decimal import Decimal

import numpy as np

from dtree_core.analysis.network import Network
from dtree_core.common.phrases import listing
from dtree_core.explain import sentences, words
from dtree_core.explain.figures import bracketed
from dtree_core.explain.prose import prose
from dtree_core.model.questions import Equals
from dtree_core.model.table import Case, Table
from dtree_core.model.tree import Tree


def names(network: Network, table: Table) -> tuple[list[str], list[str], list[str]]:
    """Of the inputs, the question neurons and the leaf neurons."""
    numbers = itertools.count(1)
    return (
        [one if isinstance(one, str) else words.asks(one, table) for one in network.inputs],
        [words.asks(question, table) for question in network.questions],
        ["any other" if leaf.question else f"leaf {next(numbers)}" for leaf in network.leaves],
    )


def why_not_drawn(tree: Tree) -> str:
    if not tree.depth:
        return f"The tree asks nothing, so there is nothing to copy. {sentences.why_leaf(tree.root)}"
    return "The network that copies this tree would have too many neurons to draw."


def how_to_read(network: Network, noun: str, is_whole: bool) -> list[str]:
    copied = "the tree" if is_whole else "the part of the tree on this path"
    said = [
        f"We can build a network that gives exactly the same answers as {copied}. "
        "It has learned nothing: we copied its numbers from the tree.",
        prose(
            "Each [[neuron]] multiplies its inputs by the weights on its wires, and adds its [[bias]], b. "
            "If the total is 0 or more, it fires. Solid wires weigh +1 and dashed wires −1. "
            "The filled neurons fire for your {}.",
            noun,
        ),
    ]
    if not network.layers[-1].fires:
        said.append(
            "The last neuron is different: it just gives out its total. Its wires weigh as much as the leaves' means, "
            "and only one leaf fires, so the total is that leaf's mean."
        )
    if any(leaf.question for leaf in network.leaves):
        said.append("A leaf called “any other” fires when a question has no branch for the value.")
    if any(Equals(one, None) in network.inputs for one in network.inputs if isinstance(one, str)):
        said.append("A blank number goes in as 0. Another input, with a heavier wire, says that it is blank.")
    return said


def first_sum(network: Network, case: Case, table: Table) -> list[str]:
    """The sum of the first question's neuron. It is done in decimals, as a reader would do it."""
    inputs, outputs, *_ = network.activations(case)
    weights, bias = network.layers[0].weights[0], network.layers[0].biases[0]
    wired = np.flatnonzero(weights)
    pairs = [(weights[at], inputs[at]) for at in wired]
    total = sum((_decimal(weight) * _decimal(value) for weight, value in pairs if value), _decimal(bias))
    terms = [f"{_term(weight)} × {_term(value)}" for weight, value in pairs]
    input_names, questions, _ = names(network, table)
    given = listing([f"“{input_names[at]}”, which is {words.cell(inputs[at])}" for at in wired])
    outcome = "The total is 0 or more, so the neuron fires. That means YES."
    if not outputs[0]:
        outcome = "The total is below 0, so the neuron stays quiet. That means NO."
    return [
        f"The first neuron stands for “{questions[0]}”. It reads {given}. Its bias is {words.cell(bias)}.",
        f"weight × input + bias = {' + '.join([*terms, _term(bias)])} = {words.cell(float(total))}",
        outcome,
    ]


def _decimal(number: float) -> Decimal:
    return Decimal(repr(float(number)))


def _term(number: float) -> str:
    return bracketed(words.cell(number))
