"""Each printed formula, worked out again."""

import re

import numpy as np
import pytest
from any_tree import trees_at_any_scale
from calculator import evaluate, with_parts
from hypothesis import given, settings
from markupsafe import Markup
from pytest import approx
from support import frame_of, methods, options, tables

from dtree_core import grow
from dtree_core.explain import formulas, solution
from dtree_core.explain.steps import Step
from dtree_core.learn.working import Working
from dtree_core.model.questions import AtMost
from dtree_core.model.settings import SCORINGS
from dtree_core.render import handout, html, text


@given(tables, options)
def test_each_printed_formula_comes_to_its_printed_result(table, options):
    tree = grow(frame_of(*table), **options)
    steps = [block for block in solution.node_by_node(tree) if isinstance(block, Step)]
    steps += formulas.shares(tree.root.counts, tree.table)
    for step in with_parts(steps):
        if "…" in step.numbers:
            continue
        error = abs(evaluate(step.terms or step.numbers) - evaluate(step.result)) * 10**step.places
        assert error <= 0.5001 if step.relation == "=" else 0.4999 <= error < 10
        assert not step.result.startswith("−") or step.name == "log₂(p)"
        if step.terms:
            assert evaluate(step.numbers) == approx(step.value, abs=1e-9)


@settings(max_examples=150)
@given(trees_at_any_scale)
def test_each_formula_of_any_tree_comes_to_its_printed_result(tree):
    steps = [block for block in solution.node_by_node(tree) if isinstance(block, Step)]
    for step in with_parts(steps + formulas.shares(tree.root.counts, tree.table)):
        if "…" in step.numbers:
            continue
        result, last_place = evaluate(step.result), 10.0**-step.places
        error = abs(evaluate(step.terms or step.numbers) - result) / last_place
        assert error <= 0.501 if step.relation == "=" else error >= 0.499, text.step(step)
        scale = max(abs(result), 1000 * last_place)
        for line in step.numbers, step.terms or step.numbers:
            assert abs(evaluate(line) - result) <= 0.02 * scale, text.step(step)


@given(trees_at_any_scale)
def test_every_part_of_any_score_can_be_opened_where_it_stands(tree):
    for split in Working.of(tree.root).candidates:
        for step in with_parts(formulas.score(split, tree.settings.scoring, rows=tree.root.rows)):
            if step.terms or step.symbols or any(part.parts for part in step.parts):
                page = html.step(step, tree.table)
                figures = [part.result if step.terms else part.written or part.result for part in step.parts]
                opened = iter(Markup(figure).striptags() for figure in re.findall(r'"checkbox">(.*?)</label>', page))
                assert all(figure in opened for figure in figures), text.step(step)


def test_a_standard_deviation_opens_down_to_each_distance_and_the_mean():
    tree = grow(frame_of({"x": [1, 2, 3]}, [-1.5, 2.0, 4.0]), criterion="sd")
    deviation = formulas.impurity(formulas.Group.of(tree.root), tree.settings.scoring, symbols=False)
    assert [text.step(step) for step in with_parts([deviation])][:6] == [
        "Standard deviation = √(15.5 ÷ 3) = √5.167 = 2.273",
        "Variance = 15.5 ÷ 3 = 5.167",
        "Sum of squares = Σ (yᵢ − mean)² = (−1.5 − 1.5)² + (2 − 1.5)² + (4 − 1.5)² = 9 + 0.25 + 6.25 = 15.5",
        "distance² = (−3)² = 9",
        "mean = (−1.5 + 2 + 4) ÷ 3 = 4.5 ÷ 3 = 1.5",
        "distance = −1.5 − 1.5 = −3",
    ]


@pytest.mark.parametrize(("y", "criterion", "nothing"), [(list("aab"), "error", "0.000"), ([1.0, 2.0, 6.0], "sd", "0")])
def test_a_cut_past_every_row_leaves_an_empty_branch_and_gains_nothing(y, criterion, nothing):
    tree = grow(frame_of({"x": [1, 2, 3]}, y), criterion=criterion)
    split = Working.of(tree.root).ask(AtMost("x", 9))
    step = formulas.gain(split, tree.settings.scoring, rows=tree.root.rows)
    assert step.numbers.endswith(f" + 0/3 × {nothing})")
    assert step.result == nothing
    assert "No row goes this way." in html.step(step, tree.table)


def test_a_fractional_share_is_stacked_whole_and_a_distance_is_not_broken():
    assert "<span>0.4667</span><i>/</i><span>7.933</span>" in html.arithmetic("0.4667/7.933 × 1.000")
    assert html.arithmetic("(2 − 1.5)² + (4 − (−1.5))²").count('class="term"') == 2


@given(tables, methods)
def test_each_figure_of_a_gain_opens_to_its_own_working(table, method):
    tree = grow(frame_of(*table), **method)
    for split in Working.of(tree.root).candidates:
        for step in with_parts(formulas.score(split, tree.settings.scoring)):
            if step.terms or step.symbols:
                figures = re.findall(r"\d+[./]\d+", step.terms or step.numbers)
                assert [part.result if step.terms else part.written or part.result for part in step.parts] == figures
                opened = re.findall(r'"checkbox">(.*?)</label>', html.step(step, tree.table))
                assert set(figures) <= {Markup(figure).striptags() for figure in opened}


def test_a_term_opens_to_its_p_its_logarithm_and_their_product():
    term = formulas.impurity(np.array([1, 3]), SCORINGS["entropy"]).parts[1]
    assert [text.step(step) for step in (*term.parts, term)] == [
        "p = 3/4 = 0.750",
        "log₂(p) = log₂(3/4) = −0.415",
        "−p × log₂(p) = −0.750 × (−0.415) = 0.311",
    ]


def test_figures_light_their_own_rows():
    tree = grow(frame_of({"x": [1, 2, 3, 4, 5]}, list("aabab")), max_depth=1)
    step = formulas.gain(Working.of(tree.root).winner, tree.settings.scoring, rows=tree.root.rows)
    lit = re.findall(r'class="opens" data-rows="([^"]*)"', html.step(step, tree.table))
    assert lit == ["0 1 2 3 4", "0 1 3", "2 4", "0 1", "0 1", "0 1", "2 3 4", "2 3 4", "3", "2 4"]


def test_a_sum_stays_small_on_many_classes_and_branches():
    random = np.random.default_rng(0)
    for branches in 10, 20_000:
        values = [f"v{n % branches}" for n in range(60_000)]
        tree = grow(frame_of({"x": values}, [f"c{n}" for n in random.integers(100, size=60_000)]), splits="multiway")
        step = formulas.gain(Working.of(tree.root).winner, tree.settings.scoring, rows=tree.root.rows)
        assert len(html.step(step, tree.table)) < 60_000


def test_the_worked_answer_has_each_branchs_own_sum_and_nothing_to_open():
    tree = grow(frame_of({"x": [1, 2, 3, 4, 5]}, list("aabab")), max_depth=1)
    said = "H(NO) = −1/3 × log₂(1/3) − 2/3 × log₂(2/3) = 0.528 + 0.390 = 0.918"
    assert f"  {said}" in text.lines(solution.node_by_node(tree), tree.table)
    page = handout.worked(tree, "Title")
    assert said in page
    assert "<input" not in page
    assert "<button" not in page


def test_a_long_sum_is_cut_short_and_says_so():
    assert formulas.impurity(np.ones(100, dtype=int), SCORINGS["entropy"]).numbers.endswith("… (92 more)")


def test_typesetting_adds_no_text_to_a_formula():
    assert html.arithmetic("−3/6 × log₂(3/6) − (1/6)²").striptags() == "−3/6 × log2(3/6) − (1/6)2"


def test_a_rare_class_keeps_a_digit_of_its_share():
    entropy = formulas.classes.impurity(np.array([1, 2999]), SCORINGS["entropy"].impurity)
    assert [term.numbers for term in entropy.parts] == ["−0.0003 × (−11.551)", "−1.000 × (0.000)"]
