"""How mixed a node is, and how much a question unmixes it.

Both impurities are a sum of one `term` for each class. Classes lie along the last axis of `counts`.
"""

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.model.settings import Criterion


def term(share: Floats | Ints, criterion: Criterion) -> Floats:
    if criterion == "gini":
        return np.asarray(share * (1.0 - share))
    return np.asarray(0.0 - share * np.log2(np.where(share > 0, share, 1.0)))


def impurity(counts: Ints, criterion: Criterion) -> Floats:
    shares = counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1)
    return np.asarray(term(shares, criterion).sum(axis=-1))


def gain(branch_counts: Ints, criterion: Criterion) -> Floats:
    """The parent's impurity less the size-weighted mean of its branches' (the last axis but one)."""
    sizes = branch_counts.sum(axis=-1)
    remaining = (sizes * impurity(branch_counts, criterion)).sum(axis=-1) / sizes.sum(axis=-1)
    return np.asarray(np.maximum(impurity(branch_counts.sum(axis=-2), criterion) - remaining, 0.0))


def split_information(branch_counts: Ints) -> Floats:
    """The entropy of the branch sizes: what gain ratio divides by."""
    return impurity(branch_counts.sum(axis=-1), "entropy")


class Scorer:
    """The same terms, looked up by count instead of worked out from shares, for the search's inner loop.

    Multiplying out gives: size × impurity = (Σ term(count) − term(size)) × rate(size).
    """

    def __init__(self, criterion: Criterion, most_rows: int) -> None:
        counts = np.arange(most_rows + 1)
        self.term = term(counts, criterion)
        self.rate = 1 / np.maximum(counts, 1) if criterion == "gini" else np.ones(most_rows + 1)

    def mass(self, term_sums: Floats, sizes: Ints) -> Floats:
        """Size × impurity."""
        return (term_sums - self.term.take(sizes)) * self.rate.take(sizes)


TIE = 1e-12  # scores this close are equal
