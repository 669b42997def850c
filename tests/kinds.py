"""A tree of any kind: every criterion, kind of split, rule for blanks, weighting and scale."""

import warnings

import naive
import numpy as np
from hypothesis import strategies as st
from support import CRITERIA, WEIGHTS, grown, small_tables, weighted_case

SCALES = [(1, 0), (1, 0), (1, -3), (1 / 3, -1), (1e-9, 0), (1e8, 1e9), (1, 1e9)]  # what y is multiplied by, and added


def _tree(table, criterion, pool, seed, scale, sums_to_one, **options):
    columns, y, weight = weighted_case(table, criterion, pool, seed)
    if criterion in naive.FOR_A_QUANTITY:
        y = [value * scale[0] + scale[1] for value in y]
    if sums_to_one:
        weight = np.array(weight) / sum(weight)
    with warnings.catch_warnings(action="ignore"):
        return grown(columns, y, target="y", criterion=criterion, weight=list(weight), **options)


any_tree = st.builds(
    _tree,
    small_tables,
    st.sampled_from(CRITERIA),
    st.sampled_from(WEIGHTS),
    st.integers(0, 10**6),
    st.sampled_from(SCALES),
    st.sampled_from([False, False, True]),
    splits=st.sampled_from(["binary", "multiway", "subsets"]),
    blanks=st.sampled_from(["together", "shared"]),
    max_depth=st.sampled_from([None, None, 1]),
    min_leaf=st.sampled_from([1, 1, 1, 2]),
)
