"""The network of step neurons that computes exactly what a tree does: questions, then leaves, then outputs."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Floats
from dtree_core.model.questions import NO, YES, AtMost, Equals, Question, Which, YesOrNo
from dtree_core.model.routing import trace
from dtree_core.model.table import Case
from dtree_core.model.tree import Node, Tree

Input = str | Equals  # a number (0 when blank), or 1 if a feature has a given value and 0 if not


class Neuron(NamedTuple):
    fires_for: YesOrNo
    weights: dict[Input, float]
    bias: float


class Wiring(NamedTuple):
    """One layer of neurons."""

    weights: Floats  # neuron × neuron of the layer before
    biases: Floats
    fires: bool = True  # if not, a neuron gives out its total as it is


@dataclass(frozen=True, eq=False)
class Network:
    inputs: list[Input]
    questions: list[YesOrNo]  # what each neuron of the first layer fires for
    leaves: list[Node]  # and of the second; a multiway question stands for its values that have no branch
    layers: tuple[Wiring, Wiring, Wiring]

    def activations(self, case: Case) -> list[Floats]:
        """The inputs, then each layer's output: 1 where weights × inputs + bias ≥ 0, else 0."""
        values = [
            case[one] or 0.0 if isinstance(one, str) else case[one.feature] == one.category for one in self.inputs
        ]
        outputs = [np.array(values, dtype=float)]
        for layer in self.layers:
            totals = layer.weights @ outputs[-1] + layer.biases
            outputs.append((totals >= 0).astype(float) if layer.fires else totals)
        return outputs


def network_of(tree: Tree, case: Case | None = None) -> Network:
    """Given a case, it is smaller: it provides for blanks, and for words that the table lacks, only if that has one."""
    with_blanks = case is None or None in case.values()
    neurons: list[Neuron] = []
    first_neuron = {}
    for node in tree:
        if question := node.question:
            first_neuron[node] = len(neurons)
            neurons += _neurons(node, question, with_blanks)
    inputs = list(dict.fromkeys(one for neuron in neurons for one in neuron.weights))
    asking = np.array([[neuron.weights.get(one, 0.0) for one in inputs] for neuron in neurons]).reshape(
        len(neurons), len(inputs)
    )

    # A leaf fires only if every question on its path answers its way: +1 for "must fire", −1 for "must not".
    reached = None if case is None else trace(tree, case).leaf
    leaves = [node for node in tree if not node.question or _can_stop(node, reached)]
    agreeing = np.zeros((len(leaves), len(neurons)))
    for at, leaf in enumerate(leaves):
        for node, branch in zip(leaf.lineage, leaf.trail, strict=False):
            if isinstance(node.question, Which):
                agreeing[at, first_neuron[node] + branch] = 1
            else:
                agreeing[at, first_neuron[node]] = 1 if branch == YES else -1
        for branch in range(tree.fanout[leaf.index]):
            agreeing[at, first_neuron[leaf] + branch] = -1

    return Network(
        inputs,
        [neuron.fires_for for neuron in neurons],
        leaves,
        (
            Wiring(asking, np.array([neuron.bias for neuron in neurons])),
            Wiring(agreeing, 0.5 - (agreeing > 0).sum(axis=1)),
            _outputs(tree, leaves),
        ),
    )


def small_network_of(tree: Tree, case: Case, most: int) -> Network | None:
    """None if the tree asks nothing, or if a layer would be wider than this."""
    if not tree.depth or max(tree.leaf_count, len(tree.table.classes)) > most:
        return None
    network = network_of(tree, case)
    return network if len(network.inputs) <= 2 * most else None  # each number may have a second input, for a blank


def _can_stop(node: Node, reached: Node | None) -> bool:
    return isinstance(node.question, Which) and (reached in (None, node) or bool(node.unseen))


def _outputs(tree: Tree, leaves: list[Node]) -> Wiring:
    """A neuron for each class; or, for a quantity, just one, whose weights are the leaves' means."""
    predictions, classes = tree.predictions[[leaf.index for leaf in leaves]], len(tree.table.classes)
    if not classes:
        return Wiring(predictions[None], np.zeros(1), fires=False)
    return Wiring((np.arange(classes)[:, None] == predictions).astype(float), np.full(classes, -0.5))


def _neurons(node: Node, question: Question, with_blanks: bool) -> list[Neuron]:
    """A neuron that fires for YES; or, for a multiway question, one for each branch."""
    feature, blank = question.feature, Equals(question.feature, None)
    if isinstance(question, AtMost):
        weights: dict[Input, float] = {feature: -1.0}
        if with_blanks:  # heavy enough to outweigh the bias
            sign = -1 if node.blank_branch == NO else 1
            weights[blank] = sign * (2 * abs(question.threshold) + 1)
        return [Neuron(question, weights, question.threshold)]
    if isinstance(question, Which):
        asked = [Equals(feature, category) for category in question.categories]
        neurons = [Neuron(one, {one: 1.0}, -0.5) for one in asked]
    else:
        neurons = [Neuron(question, {Equals(feature, value): 1.0 for value in question.categories}, -0.5)]
    if with_blanks and node.blank_branch < len(neurons):  # a blank that goes to NO needs no wire
        neurons[node.blank_branch].weights[blank] = 1.0
    return neurons
