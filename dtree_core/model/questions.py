"""The questions that a node can ask."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.model.table import Column, Table

Trail = tuple[int, ...]  # a node's address: the branch taken at each step from the root
YES, NO, NO_BRANCH = 0, 1, -1


@dataclass(frozen=True)
class AtMost:
    """Is the number at most the threshold?"""

    feature: str
    threshold: float
    blanks: int = NO_BRANCH  # where blanks go, if the node's rows had any

    def branches(self, column: Column) -> Ints:
        return np.where(np.isnan(column.values), self.blanks, column.values > self.threshold)


@dataclass(frozen=True)
class Equals:
    """Is the value this one? With None, which a number can be asked too: is it blank?"""

    feature: str
    category: str | None

    @property
    def categories(self) -> tuple[str | None, ...]:
        """As a set of one."""
        return (self.category,)

    def branches(self, column: Column) -> Ints:
        if self.category is None:
            return np.where(column.blank, YES, NO)
        return np.where(column.values == column.codes.get(self.category, np.nan), YES, NO)


@dataclass(frozen=True)
class OneOf:
    """Is the value one of these? There are two or more, in their column's order."""

    feature: str
    categories: tuple[str | None, ...]

    def branches(self, column: Column) -> Ints:
        members = set(self.categories)
        return np.array([YES if category in members else NO for category in column.codes]).take(column.values)


@dataclass(frozen=True)
class Which:
    """Which of these values is it? There is one branch for each."""

    feature: str
    categories: tuple[str | None, ...]

    def branches(self, column: Column) -> Ints:
        branch = {category: position for position, category in enumerate(self.categories)}
        lookup = np.array([branch.get(category, NO_BRANCH) for category in column.codes])
        return lookup.take(column.values)


YesOrNo = AtMost | Equals | OneOf
Question = YesOrNo | Which


def branches_taken(question: Question, column: Column, shares_blanks: bool) -> Ints:
    """Each row's branch. A shared blank has none of its own."""
    branches = question.branches(column)
    return np.where(column.blank, NO_BRANCH, branches) if shares_blanks else branches


def fits(question: Question, table: Table) -> bool:
    """Whether the table (still) has this feature, of the kind that the question needs."""
    if not (column := table.columns.get(question.feature)):
        return False
    is_blank = isinstance(question, Equals) and question.category is None
    return is_blank or column.is_number == isinstance(question, AtMost)
