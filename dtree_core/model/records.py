"""A node as a record of plain numbers, which is how compiled loops read and write it."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtree_core.common.compiled import loop
from dtree_core.model.impurity import TIE
from dtree_core.model.questions import NO, YES, AtMost, Equals, OneOf, Question, Which
from dtree_core.model.table import Column, Table


class Role(IntEnum):
    """What a node does: the kind of question it asks or, for a leaf, why it asks none."""

    AT_MOST = 0
    EQUALS = 1
    ONE_OF = 2
    WHICH = 3
    PURE = 4
    INSEPARABLE = 5
    MAX_DEPTH = 6
    MIN_LEAF = 7
    MIN_GAIN = 8
    PRUNED = 9
    UNSPLIT = 10  # left as it is by the learner, or not grown yet


RECORD = np.dtype(
    [
        ("start", np.int32),  # the node's stretch of the rows
        ("stop", np.int32),
        ("depth", np.int32),
        ("weight", float),
        ("impurity", float),
        ("prediction", float),
        ("role", np.int8),
        ("feature", np.int16),
        ("value", float),  # the threshold, or the category's code; NaN when a number is asked "is it blank?"
        ("blanks", np.int8),  # the branch that blank numbers take
        ("fanout", np.int32),  # how many children; 0 for a leaf
        ("arrival", np.int32),  # under a multiway question, the code of the category that leads here
    ]
)
Record = Any
Records = NDArray[np.void]


@loop
def is_split(node: Record) -> bool:
    return bool(node["role"] <= Role.WHICH)


@loop
def yes_or_no(node: Record, x: float) -> int:
    """The branch that a cell takes at `x ≤ t` or `x = c`."""
    if np.isnan(x):
        return int(node["blanks"])
    if node["role"] == Role.AT_MOST:
        return NO if x > node["value"] else YES
    return YES if x == node["value"] else NO


@loop
def heaviest_child(records: Records, node: Record, first_child: int) -> int:
    """Its branch: the first, on a tie. It takes a blank that no branch was made for."""
    heaviest, tie = 0, TIE * node["weight"]
    for branch in range(node["fanout"]):
        if records[first_child + branch]["weight"] > records[first_child + heaviest]["weight"] + tie:
            heaviest = branch
    return heaviest


def encode(question: Question, table: Table, node: Record) -> None:
    """Make the node ask this question."""
    column = table.columns[question.feature]
    node["feature"] = table.positions[question.feature]
    if isinstance(question, AtMost):
        node["role"], node["value"], node["blanks"] = Role.AT_MOST, question.threshold, question.blanks
    elif isinstance(question, Equals):
        node["role"], node["value"], node["blanks"] = Role.EQUALS, column.codes.get(question.category, np.nan), YES
    else:
        node["role"] = Role.ONE_OF if isinstance(question, OneOf) else Role.WHICH


def decode(column: Column, role: int, value: float, blanks: int, codes: Iterable[int]) -> Question:
    """`codes` are those of a set's values, or of a multiway question's."""
    if role == Role.AT_MOST:
        return AtMost(column.name, float(value), int(blanks))
    if column.categories is None:
        return Equals(column.name, None)
    if role == Role.EQUALS:
        return Equals(column.name, column.categories[int(value)])
    categories = tuple(column.categories[code] for code in codes)
    return OneOf(column.name, categories) if role == Role.ONE_OF else Which(column.name, categories)
