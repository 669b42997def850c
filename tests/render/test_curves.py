"""The figures along a curve."""

import pytest
from hypothesis import given
from support import frame_of, options, tables

from dtree_core import grow
from dtree_core.learn.working import Working
from dtree_core.render import curves


@given(tables, options)
def test_the_gain_curve_shows_the_scorers_figures(table, options):
    working = Working.of(grow(frame_of(*table), **options).root)
    for column in working.table.features:
        curve, questions = (column.is_number and curves.gain_curve(working, column.name, 0.75)) or (None, [])
        for at, question in enumerate(questions):
            shown = float(curve.stops[at].caption.partition("gain ")[2].split()[0])
            assert shown == pytest.approx(working.ask(question).gain, abs=5.001e-4)
