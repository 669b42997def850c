"""Random trees of every kind: any criterion, splits, rule for blanks, weights and limits."""

import warnings

import naive
import numpy as np
from hypothesis import strategies as st
from support import CRITERIA, WEIGHTS, grown, small_tables, weighted_case

from dtree_core.model.records import Role

SCALES = [(1, 0), (1, 0), (1, -3), (1 / 3, -1), (1e-9, 0), (1e8, 1e9), (1, 1e9)]  # what y is multiplied by, and added
OPTIONS = {
    "criterion": CRITERIA,
    "splits": ["binary", "multiway", "subsets"],
    "blanks": ["together", "shared"],
    "max_depth": [None, None, None, None, 0, 1, 2],
    "min_leaf": [1, 1, 1, 1, 2, 3],
    "min_gain": [0.0, 0.0, 0.0, 0.1],
}


@st.composite
def cases(draw, tables, any_scale=False):
    """Columns, a target and options: all that a tree is grown from."""
    options = {name: draw(st.sampled_from(choices)) for name, choices in OPTIONS.items()}
    pool, seed = draw(st.sampled_from(WEIGHTS)), draw(st.integers(0, 10**6))
    columns, y, weight = weighted_case(draw(tables), options["criterion"], pool, seed)
    if any_scale and options["criterion"] in naive.FOR_A_QUANTITY:
        times, added = draw(st.sampled_from(SCALES))
        y = [value * times + added for value in y]
    if any_scale and draw(st.sampled_from([False, False, True])):
        weight = list(np.array(weight) / sum(weight))
    return columns, y, options | {"weight": weight}


@st.composite
def whole_trees(draw, tables, any_scale=False):
    columns, y, options = draw(cases(tables, any_scale))
    with warnings.catch_warnings(action="ignore"):
        return grown(columns, y, target="y", **options)


@st.composite
def trees(draw, tables):
    """One in three is cut back at random."""
    tree, seed = draw(whole_trees(tables)), draw(st.integers(0, 999))
    if seed % 3 < 2:
        return tree
    return tree.keeping(np.random.default_rng(seed).random(len(tree)) < 0.8, Role.PRUNED)


trees_at_any_scale = whole_trees(small_tables, any_scale=True)
