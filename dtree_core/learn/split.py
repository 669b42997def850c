"""A question, tried on some rows: where each row goes, and what each branch adds up to."""

from dataclasses import dataclass

import numpy as np

from dtree_core.common.arrays import Floats, Ints, Numbers
from dtree_core.common.lazy import cached_property
from dtree_core.model.questions import NO_BRANCH, Question, Which, branches_taken
from dtree_core.model.table import Table


@dataclass(frozen=True, eq=False)
class Split:
    """Where blanks are shared, the branches' figures are those of the rows that have a value, which it is scored on."""

    question: Question
    rows: Table
    gain: float  # the gain on those rows × `known_share`
    score: float
    gap: float = 0.0
    shares_blanks: bool = False

    @cached_property
    def branch_of_row(self) -> Ints:
        """NO_BRANCH for a row whose blank is shared."""
        return branches_taken(self.question, self.rows.columns[self.question.feature], self.shares_blanks)

    @cached_property
    def counts(self) -> Numbers:
        """Each branch's sums: for classes, the weight of each."""
        known, branches = self._known, len(self.question.categories) if isinstance(self.question, Which) else 2
        return self.rows.target.sums(known, self.rows.weights[known], self.branch_of_row[known], branches)

    @property
    def sizes(self) -> Numbers:
        return self.rows.target.weight(self.counts)

    @cached_property
    def means(self) -> Floats:
        """Each branch's, of a quantity; NaN for an empty one."""
        centre = np.average(self.rows.y[self._known], weights=self.rows.weights[self._known])
        return np.asarray(centre + self.counts[:, 1] / np.where(self.sizes > 0, self.sizes, np.nan))

    @cached_property
    def blank_weight(self) -> float:
        """Of the rows that are shared between the branches."""
        weight: float = self.rows.weights[self.branch_of_row == NO_BRANCH].sum().item()
        return weight

    @property
    def known_share(self) -> float:
        return float(self.rows.weights[self._known].sum() / self.rows.weights.sum()) if self.blank_weight else 1.0

    @property
    def sizes_with_blanks(self) -> Numbers:
        """For split information, shared blanks are one more branch."""
        return np.append(self.sizes, self.blank_weight) if self.blank_weight else self.sizes

    @property
    def separates(self) -> bool:
        return self.known_share > 0 and len(self.sizes) > 1 and bool(self.sizes.all())

    @cached_property
    def _known(self) -> Ints:
        return np.flatnonzero(self.branch_of_row != NO_BRANCH)
