"""The network of step units that computes exactly what a tree does: questions, then leaves, then classes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Floats
from dtree_core.explain import words
from dtree_core.model.questions import NO, YES, AtMost, Equals, Question
from dtree_core.model.routing import take_turn
from dtree_core.model.table import Case
from dtree_core.model.tree import Node, Tree

Input = str | Equals  # a number (0 when blank), or 1 if a feature has a given value and 0 if not


class Unit(NamedTuple):
    name: str
    weights: dict[Input, float]
    bias: float


class Layer(NamedTuple):
    names: list[str]
    weights: Floats  # unit × unit of the layer before
    biases: Floats


@dataclass(frozen=True, eq=False)
class Network:
    inputs: list[Input]
    layers: tuple[Layer, Layer, Layer]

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
    units: list[Unit] = []
    first_unit = {}
    for node in tree:
        if question := node.question:
            first_unit[node] = len(units)
            units += _units(node, question, with_blanks)
    inputs = list(dict.fromkeys(one for unit in units for one in unit.weights))
    asking = np.array([[unit.weights.get(one, 0.0) for one in inputs] for unit in units]).reshape(
        len(units), len(inputs)
    )

    # A leaf fires only if every question on its path answers its way: +1 for "must fire", −1 for "must not".
    leaves = [node for node in tree if not node.question]
    agreeing = np.zeros((len(leaves), len(units)))
    for at, leaf in enumerate(leaves):
        for node, branch in zip(leaf.lineage, leaf.trail, strict=False):
            if isinstance(node.question, AtMost | Equals):
                agreeing[at, first_unit[node]] = 1 if branch == YES else -1
            else:
                agreeing[at, first_unit[node] + branch] = 1

    classes = tree.table.classes
    voting = np.array([[leaf.prediction == name for leaf in leaves] for name in classes], dtype=float)
    return Network(
        inputs,
        (
            Layer([unit.name for unit in units], asking, np.array([unit.bias for unit in units])),
            Layer([f"leaf {at + 1}" for at in range(len(leaves))], agreeing, 0.5 - (agreeing > 0).sum(axis=1)),
            Layer(list(classes), voting, np.full(len(classes), -0.5)),
        ),
    )


def _units(node: Node, question: Question, with_blanks: bool) -> list[Unit]:
    """A unit that fires for YES; or, for a multiway question, one for each branch."""
    name, feature = words.asks(question, node.tree.table), question.feature
    if isinstance(question, AtMost):
        weights: dict[Input, float] = {feature: -1.0}
        if with_blanks:  # heavy enough to outweigh the bias
            sign = -1 if take_turn(node, question, None).branch == NO else 1
            weights[Equals(feature, None)] = sign * (2 * abs(question.threshold) + 1)
        return [Unit(name, weights, question.threshold)]
    if isinstance(question, Equals):
        return [Unit(name, {question: 1.0}, -0.5)]
    values = [Equals(feature, category) for category in question.categories]
    units = [Unit(words.asks(value, node.tree.table), {value: 1.0}, -0.5) for value in values]
    # The fullest branch also takes new values, so it fires whenever no other does.
    fullest = node.fullest_branch
    units[fullest] = Unit(units[fullest].name, {value: -1.0 for value in values if value != values[fullest]}, 0.5)
    return units
