"""AdaBoost's working: each printed formula, and each claim about other books."""

import math
from dataclasses import replace

import numpy as np
import pytest
from calculator import evaluate, with_parts
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from support import CASES, WEIGHTS, books, grown, options, tables, weighted_case

from dtree_core.analysis.adaboost import (
    change_by_error,
    changes_weights,
    still_wrong,
    tried,
    vote_on_case,
    weights_after,
)
from dtree_core.classroom.library import library
from dtree_core.explain import adaboost as explain
from dtree_core.explain import figures
from dtree_core.explain.adaboost import books as other_books
from dtree_core.explain.adaboost import rounds, story, sums, votes
from dtree_core.explain.steps import Grid, Label
from dtree_core.learn.adaboost import adaboost
from dtree_core.model.plan import Plan
from dtree_core.model.settings import Settings
from dtree_core.render import adaboost as films
from dtree_core.render import text
from dtree_core.tables.reading import read_sheet


def boosted(table, trees=3, **choices):
    return adaboost(table, Settings(**choices), Plan("adaboost", trees))


def li_hang(**choices):
    return boosted(read_sheet((CASES / "textbook" / "adaboost.csv").read_bytes()).table, **choices)


def lesson(name, **choices):
    return boosted(library().lessons[name].sheet.table, **choices)


def printed(blocks, model):
    return "\n".join(text.lines(blocks, model.table))


@st.composite
def models(draw):
    criterion, pool = draw(st.sampled_from(["entropy", "error", "gain-ratio"])), draw(st.sampled_from(WEIGHTS))
    columns, y, weight = weighted_case(draw(tables), criterion, pool, draw(st.integers(0, 99)))
    tree = grown(columns, y, **draw(options) | draw(st.just({}) | books) | {"criterion": criterion, "weight": weight})
    return adaboost(tree.table, tree.settings, Plan("adaboost", draw(st.integers(1, 6))))


@settings(max_examples=60)
@given(models(), st.sampled_from([None, None, 0, 7]))
def test_each_printed_formula_comes_to_its_printed_result(model, decimals):
    with figures.decimals(decimals):
        blocks = [*explain.working(model), *explain.case(model, model.table.case(0))]
        for number, one in enumerate(model.played, 1):
            if changes_weights(one):
                blocks += rounds.judged_in_full(model, number)
    for step in with_parts(blocks):
        if "…" not in step.numbers:
            error = abs(evaluate(step.numbers) - evaluate(step.result)) * 10**step.places
            assert error <= 0.5001 if step.relation == "=" else error >= 0.4999
            assert evaluate(step.numbers) == approx(step.value, rel=0.01, abs=0.003)
        assert all((part.written or part.result) in step.numbers for part in step.parts)


@settings(max_examples=60)
@given(models())
def test_the_weights_shown_are_those_that_the_next_tree_is_grown_on(model):
    classes = np.count_nonzero(model.table.sums(model.table.counted_rows))
    for number, (one, following) in enumerate(zip(tried(model), tried(model)[1:], strict=False), 1):
        assert weights_after(model, number) == approx(following.weights)
        assert sums.new_weight(model, number, 0).value == approx(following.weights[0])
        assert following.weights[one.is_wrong].sum() == approx((classes - 1) / classes)


@settings(max_examples=40)
@given(models())
def test_the_vote_that_is_shown_is_the_models_own(model):
    table = model.table
    predicted = model.predictions(model.totals(table.columns, len(table)))
    assert still_wrong(model)[-1] == approx(table.weights[predicted != table.y].sum())
    assert explain.case(model, table.case(0))[-1].count(f"predicts y = {table.classes[int(predicted[0])]}")
    grid = votes.on_rows(model, model.rounds)[0]
    assert [line[-2] for line in grid.rows] == [Label(int(at)) for at in predicted[table.counted_rows]]


@settings(max_examples=20)
@given(models())
def test_the_plot_has_a_view_for_each_frame_and_a_size_for_each_dot(model):
    if plot := films.plot(model):
        figure = plot["figure"]
        assert len(figure["views"]) == len(films.film(model).frames)
        assert [*map(len, figure["views"][-1]["sizes"])] == [len(dots["x"]) for dots in figure["data"]]


def test_li_hangs_example():
    model = li_hang(criterion="error")
    said = printed(explain.working(model), model)
    assert "It answers 1 if x ≤ 2.5 and -1 if x > 2.5. It gets rows 7, 8 and 9 wrong." in said
    assert "= 0.1 + 0.1 + 0.1 = 0.3000" in said
    assert "= 1/2 × ln((1 − 0.3) ÷ 0.3) = 0.4236" in said
    assert "= 1/2 × ln((1 − 0.1818) ÷ 0.1818) ≈ 0.7520" in said
    assert said.endswith("The vote of 3 stumps gets no row wrong.")
    assert sums.signed(vote_on_case(model, {"x": 0.0})).result == "0.3213"


def test_a_dots_area_goes_with_its_weight():
    before, after = (sorted({*np.concatenate(view["sizes"])}) for view in films.plot(li_hang())["figure"]["views"][:2])
    assert after[0] < before[0] == before[-1] < after[1]
    assert (after[1] / after[0]) ** 2 == approx(7 / 3, rel=0.05)


def test_other_books_reach_the_same_weights():
    model = lesson("red_green")
    for number, one in enumerate(model.played, 1):
        w, wrong, error = one.weights, one.is_wrong, one.error
        for theirs in np.where(wrong, w * math.exp(2 * one.say), w), np.where(wrong, w, w * error / (1 - error)):
            assert theirs / theirs.sum() == approx(weights_after(model, number))
        assert np.where(wrong, w / (2 * error), w / (2 * (1 - error))) == approx(weights_after(model, number))
    said = printed(other_books.other_formulas(li_hang()), model)
    assert "0.8473 in place of 0.4236" in said
    assert "β is 0.4286" in said


def test_three_classes_have_the_extra_term():
    step = sums.say(lesson("iris"), 1)
    assert text.step(step).endswith("1/2 × (ln((1 − 0.3333) ÷ 0.3333) + ln(3 − 1)) ≈ 0.6931")


def test_the_other_criterion_is_offered_only_if_it_changes_a_tree():
    model = lesson("red_green")
    change = change_by_error(model)
    by_error = adaboost(model.table, replace(model.settings, criterion="error"), model.plan)
    assert change.number == 2
    assert story.asks(by_error.trees[0]) == story.asks(model.trees[0])
    assert f"ask {story.asks(by_error.trees[1])}, and not" in other_books.would_change(model, change)
    assert change_by_error(by_error) is None
    assert change_by_error(lesson("credit_card")) is None


@pytest.mark.parametrize(
    ("name", "depth", "told"),
    [
        ("credit_card", 1, "The very first stump gets every row right"),
        ("xor", 1, "The very first stump is no better than a blind guess"),
        ("xor", 2, "The very first tree gets every row right"),
    ],
)
def test_both_stops_are_told(name, depth, told):
    model = lesson(name, max_depth=depth)
    blocks = explain.working(model)
    assert told in blocks[-1]
    assert not any("Multiplied" in grid.header for grid in blocks if isinstance(grid, Grid))


def test_the_working_of_many_rounds_stays_short():
    model = lesson("iris", trees=300)
    assert model.rounds == 300
    assert len(explain.working(model)) < 200
    assert len(printed(explain.case(model, model.table.case(0)), model)) < 4_000


def test_the_first_rounds_cut_is_on_the_plot():
    first = films.plot(lesson("penguins", trees=10))["figure"]["views"][1]
    assert [label["text"] for label in first["annotations"]] == ["<b>206.5</b>"]


def test_a_stump_with_one_answer_says_why():
    model = lesson("red_green", trees=5)
    assert story.one_sided(model.played[4]) == ["Every branch says Red, its heaviest class. That still tips the vote."]
    assert not story.one_sided(model.played[0])
