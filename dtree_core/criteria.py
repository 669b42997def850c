"""How mixed a node is, and how much a question unmixes it. Classes lie along the last axis."""

import numpy as np

from dtree_core.model import Criterion, Floats, Ints


def impurity(counts: Ints, criterion: Criterion) -> Floats:
    shares = counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1)
    if criterion == "gini":
        return np.asarray((shares * (1 - shares)).sum(axis=-1))
    return np.asarray(0.0 - (shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=-1))


def gain(branch_counts: Ints, criterion: Criterion) -> Floats:
    """The parent's impurity less the size-weighted mean of its branches' (the last axis but one)."""
    sizes = branch_counts.sum(axis=-1)
    left = (sizes * impurity(branch_counts, criterion)).sum(axis=-1) / sizes.sum(axis=-1)
    return np.asarray(np.maximum(impurity(branch_counts.sum(axis=-2), criterion) - left, 0.0))


def split_information(branch_counts: Ints) -> Floats:
    """The entropy of the branch sizes: what gain ratio divides by."""
    return impurity(branch_counts.sum(axis=-1), "entropy")
