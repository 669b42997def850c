"""The figures along a curve."""

import numpy as np
import pytest

from dtree_core.analysis import curves
from dtree_core.model.impurity import GINI


def test_the_entropy_curve_passes_through_the_nodes_own_mix():
    assert curves.mixed(np.array([4, 2, 2]), 0, 4).tolist() == [4, 2, 2]
    assert curves.mixed(np.array([3, 3]), 0, 1).tolist() == [1, 5]
    assert curves.mixed(np.array([3]), 0, 1).tolist() == [1, 2]


def test_the_gini_of_two_classes_is_a_parabola():
    counts = np.array([1, 3])
    rows, smooth = curves.stops(counts, 0, 100), curves.smooth(counts, 0, GINI)
    at_rows = curves.impurities(counts, 0, GINI, rows)
    shares = np.linspace(0, 1, len(smooth))
    assert rows.tolist() == [0, 1, 2, 3, 4]
    assert at_rows == pytest.approx([0, 0.375, 0.5, 0.375, 0])
    assert smooth == pytest.approx(2 * shares * (1 - shares))
