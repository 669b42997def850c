"""What is said of an experiment with held-out rows."""

import numpy as np
import pandas as pd

from dtree_core import grow
from dtree_core.analysis.overfitting import Experiment
from dtree_core.explain import overfitting


def test_a_tree_with_one_mistake_is_not_said_to_be_always_right():
    tree = grow(pd.DataFrame({"x": [1, 2, 2], "y": list("aba")}), "y", weight=[5000, 4999, 1])
    said, _ = overfitting.at_depth(Experiment(tree, tree.table.take(np.array([0]))), 1)
    assert "right on 99.99% of its 10,000 training rows, and on 100.0% of the 5,000 held-out rows" in said
