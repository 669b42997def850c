"""The film of gradient boosting's rounds."""

import re

import numpy as np
from any_tree import trees_at_any_scale
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from dtree_core.analysis import gradient
from dtree_core.analysis.gradient_lineup import Lineup
from dtree_core.analysis.gradient_trial import trial
from dtree_core.learn.gradient import boosted_totals, gradient_boost
from dtree_core.model.plan import Plan
from dtree_core.model.settings import Settings
from dtree_core.model.table import Column, Table
from dtree_core.model.target import Quantity
from dtree_core.render.gradient import curves, film


def test_the_line_of_steps_changes_height_at_the_threshold():
    table = Table.of([Column("x", np.array([9.0, 1, 2, 2]))], Quantity("y", np.array([8.0, 0, 0, 0])))
    lineup = Lineup.of(gradient_boost(table, Settings(max_depth=1), Plan("gradient", 1, 0.5)), 0)
    assert lineup.predicted.tolist() == [[2, 2, 2, 2], [1, 1, 1, 5]]
    assert lineup.stretches()[0][-1] == approx(lineup.ruler.place(5.5))


@settings(max_examples=30)
@given(trees_at_any_scale, st.sampled_from([0.1, 1, 2]))
def test_every_frame_draws_its_own_round_inside_the_chart(tree, rate):
    model = gradient_boost(tree.table, tree.settings, Plan("gradient", 8, rate))
    total = boosted_totals(model.table)[-1]
    lineup, last = Lineup.of(model, total), gradient.round_of(model, 8, total)
    assert lineup.predicted[8] == approx(last.predicted_after[lineup.rows])
    assert lineup.residuals(8) == approx(last.residuals[lineup.rows], abs=1e-5)
    assert all(np.abs(lineup.residuals(number)).max() <= reach for number, reach in enumerate(lineup.reaches()))
    drawn = str(film(model, total).data) + curves(trial(model, model.table), model.table)
    assert not re.search(r"\b(nan|inf)\b", drawn)
