"""Gradient boosting's working: a book's figures, and each printed sum worked out again."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from any_tree import trees_at_any_scale
from calculator import evaluate, with_parts
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from dtree_core import grow
from dtree_core.analysis import gradient as analysis
from dtree_core.explain import gradient
from dtree_core.explain.gradient import rounds, story, sums
from dtree_core.explain.steps import Grid, Step
from dtree_core.learn.gradient import gradient_boost
from dtree_core.model.plan import Plan
from dtree_core.model.settings import Settings
from dtree_core.render import html, text

BOOK = Path(__file__).parents[1] / "cases" / "textbook" / "boosting_tree.csv"


def boosted(frame, trees, rate, depth=1):
    return gradient_boost(grow(frame).table, Settings(max_depth=depth), Plan("gradient", trees, rate))


@pytest.fixture(scope="module")
def book():
    return boosted(pd.read_csv(BOOK), 6, 1)


def test_the_books_cuts_and_errors(book):
    summary = gradient.working(book)[-1]
    assert [row[1] for row in summary.rows[1:]] == [f"x ≤ {cut}" for cut in (6.5, 3.5, 6.5, 4.5, 6.5, 2.5)]
    assert [row[3] for row in summary.rows[1:]] == ["1.930", "0.801", "0.478", "0.306", "0.229", "0.172"]


def test_a_book_that_starts_at_zero_differs_only_in_its_first_tree(book):
    first, second = (analysis.round_of(book, number) for number in (1, 2))
    assert [sums.leaf_from_zero(first, leaf).result for leaf in (1, 2)] == ["6.237", "8.913"]
    assert [sums.leaf_from_zero(second, leaf).result for leaf in (1, 2)] == ["−0.513", "0.22"]


def test_leaves_from_zero_at_another_rate_are_those_of_boosting_from_zero():
    frame = pd.read_csv(BOOK)
    model, predicted = boosted(frame, 3, 0.3), np.zeros(len(frame))
    for number in (1, 2, 3):
        tree = grow(frame.assign(y=frame.y - predicted), max_depth=1)
        one = analysis.round_of(model, number)
        assert [sums.leaf_from_zero(one, leaf).value for leaf in (1, 2)] == approx(tree.predictions[1:])
        predicted += 0.3 * tree.predictions[tree.own_leaves]


def test_two_classes_by_hand():
    one = analysis.round_of(boosted(pd.DataFrame({"x": [1, 2, 3], "y": ["a", "b", "b"]}), 1, 0.5), 1)
    assert text.step(gradient.start(one.model)).endswith("ln(2 ÷ 1) = 0.693")
    assert text.step(gradient.residual(one, 0)).endswith("0 − 0.667 = −0.667")
    assert [gradient.leaf(one, leaf).result for leaf in (1, 2)] == ["−3.000", "1.500"]
    assert text.step(gradient.updated(one, 0)).endswith("0.693 + 0.5 × (−3.000) = −0.807")


def test_a_case_of_many_rounds_adds_up_to_the_models_answer():
    model = boosted(pd.read_csv(BOOK), 30, 0.1)
    blocks = gradient.case(model, {"x": 7.0})
    answer = f"{model.totals(model.table.columns, 10)[6, 0]:.3f}"
    collected = next(block for block in blocks if isinstance(block, Grid))
    assert (collected.rows[-1][0], collected.rows[-1][-1]) == ("11 to 30", answer)
    assert blocks[-1] == f"Gradient boosting predicts y = {answer}."


@settings(max_examples=60)
@given(trees_at_any_scale, st.sampled_from([0.1, 1, 2]), st.sampled_from([1, 3, 14]))
def test_each_printed_sum_comes_to_its_printed_result(tree, rate, trees):
    table = tree.table
    model = gradient_boost(table, tree.settings, Plan("gradient", trees, rate))
    row = int(table.counted_rows[0])
    blocks = [*gradient.working(model), *gradient.case(model, table.case(row))]
    if len(table.classes) != 1:
        last = analysis.round_of(model, trees)
        blocks += [*rounds.the_tree(last), *rounds.the_update(last, row), gradient.error(model, last.totals_after)]
        blocks += [*story.why_gradient(last), *story.other_books(model, trees)]
        assert last.after[row] == approx(last.before[row] + rate * last.steps[row])
    assert html.blocks(blocks, table)
    for step in with_parts(blocks):
        if "…" in step.numbers:
            continue
        try:
            worked = evaluate(step.numbers)
        except (OverflowError, ValueError):  # at a rate of 2, scores can outgrow a calculator
            assert rate >= 1 and "exp" in step.numbers
            continue
        result, last_place = evaluate(step.result), 10.0**-step.places
        slack = 1e-13 * max(abs(result), np.abs(table.y).max()) / last_place
        error = abs(worked - result) / last_place
        assert error <= 0.501 + slack if step.relation == "=" else error >= 0.499 - slack, text.step(step)
        assert abs(worked - result) <= 0.03 * max(abs(result), 1000 * last_place), text.step(step)


@pytest.mark.parametrize("y", [[3.5, 1.0, 8.0, 6.5], list("abba"), list("abca")])
def test_the_slope_of_a_rows_loss_is_minus_its_residual(y):
    one = analysis.round_of(boosted(pd.DataFrame({"x": [1, 2, 3, 4], "y": y}), 2, 0.5), 2)
    assert [sums.slope(one, row).value for row in range(4)] == approx(-one.residuals, abs=1e-4)


def test_the_figure_that_opens_is_the_leaf_and_not_a_digit_of_another(book):
    step = Step("F", "", "15 + 0.5 × 5", 17.5, parts=(Step("Leaf", "", "10 ÷ 2", 5, places=0),))
    assert '0.5 × <label class="opens"' in html.step(step, book.table)
