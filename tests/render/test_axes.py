"""A feature as an axis."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from dtree_core.model.table import Column
from dtree_core.render.axes import Axis


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=4))
def test_a_click_can_land_on_any_axis(x):
    axis = Axis.of(Column("x", np.array(x)))
    places = [axis.value_at(share) for share in (0, 0.3, 1)]
    assert np.isfinite(places).all()
