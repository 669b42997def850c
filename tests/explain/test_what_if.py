"""The wording of the smallest change."""

import pandas as pd
import pytest

from dtree_core import grow
from dtree_core.analysis.what_if import what_if
from dtree_core.explain.what_if import smallest_change


@pytest.mark.parametrize(
    ("x", "y", "value", "said"),
    [
        ([1, 3], "ab", 1.0, "x more than 2 would make it b"),
        ([1, 3], "ab", 3.0, "x 2 or less would make it a"),
        ([1, 3, 5], "aba", 1.0, "x more than 2 (up to 4) would"),
        ([1, 3, 5], "aba", 5.0, "x 4 or less (but more than 2) would"),
        ([1, 1, None], "aab", 1.0, "x blank would make it b"),
        ([1, 1, None], "aab", None, "x filled in, as 1 say would make it a"),
        (["p", "p", "(blank)", None], "aabb", "p", "x (blank) or blank would make it b"),
    ],
)
def test_the_change_is_said_in_full(x, y, value, said):
    assert said in smallest_change(what_if(grow(pd.DataFrame({"x": x, "y": list(y)})), {"x": value}))
