"""The network of step neurons that computes exactly what a tree does: questions, then leaves, then classes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Floats
from dtree_core.model.questions import NO, YES, AtMost, Equals, Question
from dtree_core.model.routing import take_turn
from dtree_core.model.table import Case
from dtree_core.model.tree import Node, Tree

Input = str | Equals  # a number (0 when blank), or 1 if a feature has a given value and 0 if not


class Neuron(NamedTuple):
    fires_for: AtMost | Equals
    weights: dict[Input, float]
    bias: float


class Wiring(NamedTuple):
    """One layer of neurons."""

    weights: Floats  # neuron × neuron of the layer before
    biases: Floats


@dataclass(frozen=True, eq=False)
class Network:
    inputs: list[Input]
    questions: list[AtMost | Equals]  # what each neuron of the first layer fires for
    layers: tuple[Wiring, Wiring, Wiring]

    def activations(self, case: Case) -> list[Floats]:
        """The inputs, then each layer's output: 1 where weights × inputs + bias ≥ 0, else 0."""
        values = [
            case[one] or 0.0 if isinstance(one, str) else case[one.feature] == one.category for one in self.inputs
        ]
        outputs = [np.array(values, dtype=float)]
        for layer in self.layers:
            outputs.append((layer.weights @ outputs[-1] + layer.biases >= 0).astype(float))
        return outputs


def network_of(tree: Tree, with_blanks: bool = True) -> Network:
    """Without `with_blanks` there are fewer inputs, but no number may be blank."""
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
    leaves = [node for node in tree if not node.question]
    agreeing = np.zeros((len(leaves), len(neurons)))
    for at, leaf in enumerate(leaves):
        for node, branch in zip(leaf.lineage, leaf.trail, strict=False):
            if isinstance(node.question, AtMost | Equals):
                agreeing[at, first_neuron[node]] = 1 if branch == YES else -1
            else:
                agreeing[at, first_neuron[node] + branch] = 1

    classes = tree.table.classes
    voting = np.array([[leaf.prediction == name for leaf in leaves] for name in classes], dtype=float)
    return Network(
        inputs,
        [neuron.fires_for for neuron in neurons],
        (
            Wiring(asking, np.array([neuron.bias for neuron in neurons])),
            Wiring(agreeing, 0.5 - (agreeing > 0).sum(axis=1)),
            Wiring(voting, np.full(len(classes), -0.5)),
        ),
    )


def _neurons(node: Node, question: Question, with_blanks: bool) -> list[Neuron]:
    """A neuron that fires for YES; or, for a multiway question, one for each branch."""
    feature = question.feature
    if isinstance(question, AtMost):
        weights: dict[Input, float] = {feature: -1.0}
        if with_blanks:  # heavy enough to outweigh the bias
            sign = -1 if take_turn(node, question, None).branch == NO else 1
            weights[Equals(feature, None)] = sign * (2 * abs(question.threshold) + 1)
        return [Neuron(question, weights, question.threshold)]
    if isinstance(question, Equals):
        return [Neuron(question, {question: 1.0}, -0.5)]
    values = [Equals(feature, category) for category in question.categories]
    neurons = [Neuron(value, {value: 1.0}, -0.5) for value in values]
    # The fullest branch also takes new values, so it fires whenever no other does.
    fullest = node.fullest_branch
    neurons[fullest] = Neuron(values[fullest], {value: -1.0 for value in values if value != values[fullest]}, 0.5)
    return neurons
