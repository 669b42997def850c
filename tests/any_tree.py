"""Random trees of every kind: any criterion, splits, rule for blanks and weights, and sometimes cut back."""

import numpy as np
from hypothesis import strategies as st
from support import CRITERIA, WEIGHTS, grown, weighted_case

from dtree_core.model.records import Role


@st.composite
def trees(draw, tables):
    criterion, seed = draw(st.sampled_from(CRITERIA)), draw(st.integers(0, 999))
    columns, y, weight = weighted_case(draw(tables), criterion, draw(st.sampled_from(WEIGHTS)), seed)
    tree = grown(
        columns,
        y,
        weight=weight,
        criterion=criterion,
        splits=draw(st.sampled_from(["binary", "multiway", "subsets"])),
        blanks=draw(st.sampled_from(["together", "shared"])),
        max_depth=draw(st.sampled_from([None, None, None, 0, 2])),
        min_leaf=draw(st.sampled_from([1, 1, 1, 2])),
    )
    if seed % 4:
        return tree
    return tree.keeping(np.random.default_rng(seed).random(len(tree)) < 0.8, Role.PRUNED)
