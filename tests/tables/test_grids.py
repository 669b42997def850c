"""Writing a grid as CSV."""

import io

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD_TEXT

from dtree_core.tables.grids import text_grid, to_csv
from dtree_core.tables.reading import read_sheet


@given(
    st.lists(
        st.sampled_from([*AWKWARD_TEXT, "-5", "+A1", "@x", "'=x", "-", "a;=b", "a\nb", "1,5", ""]),
        min_size=3,
        max_size=9,
    )
)
def test_a_download_runs_no_formula_and_opens_unchanged(texts):
    grid = text_grid([[text, "1", "a"] for text in texts], ["=name", "n", "y"])
    saved = to_csv(grid)
    written = pd.read_csv(io.StringIO(saved), header=None, dtype=str, na_filter=False)[0]
    assert not any(cell.startswith(("=", "+", "@", "-")) and cell not in ("-5", "-") for cell in written)
    assert read_sheet(saved.encode("utf-8-sig")).grid.equals(grid)
