"""Random trees to prune."""

import numpy as np
from hypothesis import strategies as st
from support import CRITERIA, WEIGHTS, grown, tables, weighted_case

from dtree_core.learn.grower import grow_tree


@st.composite
def trees_and_rows(draw, criteria=CRITERIA, pools=WEIGHTS):
    """A tree grown on two rows in every three, and the rest."""
    criterion = draw(st.sampled_from(criteria))
    columns, y, weight = weighted_case(draw(tables), criterion, draw(st.sampled_from(pools)), draw(st.integers(0, 99)))
    splits = draw(st.sampled_from(["binary", "multiway", "subsets"]))
    blanks = draw(st.sampled_from(["together", "shared"]))
    whole = grown(columns, y, weight=weight, criterion=criterion, splits=splits, blanks=blanks)
    is_held = np.arange(len(whole.table)) % 3 == 2
    tree = grow_tree(whole.table.take(np.flatnonzero(~is_held)), whole.settings)
    return tree, whole.table.take(np.flatnonzero(is_held)) if is_held.any() else whole.table
