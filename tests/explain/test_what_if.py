"""The wording of the smallest change."""

import pandas as pd
import pytest

from dtree_core import grow
from dtree_core.analysis.what_if import what_if
from dtree_core.classroom.lesson import Unit
from dtree_core.explain.what_if import smallest_change


@pytest.mark.parametrize(
    ("x", "y", "value", "said"),
    [
        ([1, 3], "ab", 1.0, "If x were more than 2, the tree would say b for this case."),
        ([1, 3], "ab", 3.0, "x were 2 or less, the tree would say a"),
        ([1, 3, 5], "aba", 1.0, "x were more than 2 (up to 4), the"),
        ([1, 3, 5], "aba", 5.0, "x were 4 or less (but more than 2), the"),
        ([1, 1, None], "aab", 1.0, "x were blank, the tree would say b"),
        ([1, 1, None], "aab", None, "x were filled in (as 1, for example), the tree would say a"),
        (["p", "p", "(blank)", None], "aabb", "p", "x were (blank) or blank, the tree would say b"),
    ],
)
def test_the_change_is_said_in_full(x, y, value, said):
    assert said in smallest_change(what_if(grow(pd.DataFrame({"x": x, "y": list(y)})), {"x": value}))


@pytest.mark.parametrize(
    ("name", "unit", "said"),
    [
        ("Salary ₹000", Unit("₹", scale=1000), "If Salary were ₹45,000 or less,"),
        ("Weight g", Unit(suffix=" g"), "If Weight were 45 g or less,"),
        ("Net pay", Unit("$"), "If Net pay were $45 or less,"),
    ],
)
def test_an_amount_has_its_unit_once(name, unit, said):
    nearest = what_if(grow(pd.DataFrame({name: [40, 50], "y": ["a", "b"]})), {name: 50.0})
    assert smallest_change(nearest, "customer", {name: unit.amount}).startswith(said)
