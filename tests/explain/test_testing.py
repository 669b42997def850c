"""A test table's figures, checked by other means, and each printed sum worked out again."""

import re

import numpy as np
import pandas as pd
import pytest
from calculator import evaluate
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics
from support import frame_of, random_columns, weighted_case

from dtree_core import grow
from dtree_core.analysis.testing import results
from dtree_core.explain import testing
from dtree_core.explain.steps import Grid, Step
from dtree_core.model.settings import SCORINGS
from dtree_core.render import html, text
from dtree_core.render import testing as render
from dtree_core.tables.held_out import of_frame


def marked(table, rows, counts=(), **options):
    tree = grow(pd.DataFrame(table), "y", **options)
    return results(tree, of_frame(tree, pd.DataFrame(rows), counts).table)


def printed(found):
    return "\n".join(text.lines(testing.working(found), found.tree.table))


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(
    st.integers(0, 10**6),
    st.integers(2, 50),
    st.sampled_from(list(SCORINGS)),
    st.sampled_from(["binary", "multiway", "subsets"]),
    st.sampled_from(["together", "shared"]),
    st.sampled_from([[1], [0, 1, 30], [0.25, 1.5]]),
)
def test_the_figures_are_scikit_learn_s_and_each_sum_adds_up(seed, size, criterion, splits, blanks, pool):
    columns, y, weight = weighted_case(random_columns(seed, size, 3, 3), criterion, pool, seed)
    half = size // 2
    first = {name: column[:half] for name, column in columns.items()}
    worded = [name for name, column in columns.items() if any(isinstance(x, str) for x in column)]
    options = {"criterion": criterion, "splits": splits, "blanks": blanks}
    tree = grow(frame_of(first, y[:half]), text=worded, weight=weight[:half], **options)
    frame = frame_of(columns, y).assign(n=weight)
    said = tree.predict(frame)
    found = results(tree, of_frame(tree, frame, ["n"]).table)
    truly = frame[tree.table.target.name]
    if tree.table.classes:
        assert found.score == approx(metrics.accuracy_score(truly, said, sample_weight=weight))
        labels = list(tree.table.target.answers(np.arange(len(tree.table.classes))))
        assert found.confusion[:-1] == approx(
            metrics.confusion_matrix(truly, said, labels=labels, sample_weight=weight)
        )
        assert found.right + found.wrong == approx(found.confusion.sum()) == sum(weight)
    else:
        assert found.mean_squared_error == approx(metrics.mean_squared_error(truly, said, sample_weight=weight))
        assert found.mean_absolute_error == approx(metrics.mean_absolute_error(truly, said, sample_weight=weight))
        if found.squared_error_of_mean:
            assert found.score == approx(metrics.r2_score(truly, said, sample_weight=weight))
        assert not re.search("class|vote|mix|entropy|accura", printed(found), re.I)
    assert [found.route(row).leaf.index for row in range(len(found.rows))] == found.leaves.tolist()
    for step in testing.working(found):
        if isinstance(step, Step) and "…" not in step.numbers:
            assert evaluate(step.numbers) == approx(step.value, rel=0.01, abs=0.01)
            if step.relation == "=":
                assert abs(evaluate(step.terms or step.numbers) - evaluate(step.result)) * 10**step.places <= 0.5001
    assert render.picture(found)
    assert all(render.part(part, tree.table) for part in testing.parts(found))


def test_a_quantity_by_hand():
    table = {"x": [1, 2, 3, 4], "y": [10, 12, 20, 24]}
    found = marked(table, {"x": [1, 2, 9], "y": [14, 10, 24]}, criterion="variance", max_depth=1)
    said = printed(found)
    assert "Squared error = Σ error² = (3)² + (−1)² + (2)² = 14" in said
    assert "14 ÷ 3 = 4.667" in said
    assert "is its true y, minus what the tree says." in " ".join(said.split())
    assert "√4.667 = 2.160" in said
    assert "(3 + 1 + 2) ÷ 3 = 6 ÷ 3 = 2" in said
    assert "1 − 14 ÷ 104 = 0.865" in said
    assert re.search(r"3 +24 +22 +2 +x > 2.5", said)


@pytest.mark.parametrize("scale", [1e-9, 1e9])
def test_errors_are_printed_at_the_quantity_s_own_scale(scale):
    table = {"x": [1, 2], "y": [10 * scale, 20 * scale]}
    found = marked(table, {"x": [1, 2], "y": [13 * scale, 17 * scale]}, criterion="variance")
    steps = {step.name: step for step in testing.working(found) if isinstance(step, Step)}
    assert evaluate(steps["Root mean squared error"].result) == approx(3 * scale)
    assert steps["R²"].result == "−1.250"


def test_one_row_has_no_r_squared():
    found = marked({"x": [1, 2], "y": [0.5, 1.5]}, {"x": [1], "y": [1.0]}, criterion="variance")
    assert testing.in_brief(found) == (
        "On 1 test row, the tree's root mean squared error is 0.5, which is the size of a typical miss."
    )
    assert "R² needs at least two test rows" in printed(found)


def test_the_matrix_and_the_mistakes_of_a_small_test():
    table = {"sky": ["sun", "sun", "rain", "rain"], "y": ["go", "go", "stay", "stay"]}
    rows = {"sky": ["sun", "sun", "rain", "fog", None], "y": ["go", "stay", "<b>", "stay", "go"]}
    found = marked(table, rows, splits="multiway")
    matrix, mistakes = (block for block in testing.working(found) if isinstance(block, Grid))
    assert [row[1:] for row in matrix.rows] == [["1", "1", "2"], ["2", "0", "2"], ["0", "1", "1"]]
    assert [row[-1] for row in mistakes.rows] == [
        "sky = sun",
        "sky = rain",
        "sky = fog, which has no branch",
        "sky is blank, so the heaviest branch",
    ]
    assert testing.in_brief(found) == "The tree gets 1 of 5 test rows right: an accuracy of 20%."
    assert "the tree answered go 2 times when the truth was stay" in printed(found)
    for shown in render.matrix(matrix, found.tree.table), html.printed(testing.working(found), found.tree.table):
        assert "&lt;b&gt;" in shown


def test_every_mistake_can_be_had_as_a_table():
    table = {"x": [1, 2, 3], "y": ["a", "b", "c"]}
    found = marked(table, {"x": [1, 3, 1], "y": ["a", "z", "b"]})
    assert testing.every_mistake(found).to_numpy().tolist() == [
        ["2", "z", "c", "x > 1.5 → x > 2.5"],
        ["3", "b", "a", "x ≤ 1.5"],
    ]
    found = marked({"x": [1, 2], "y": [0.5, 1.25]}, {"x": [1, 2], "y": [1, 4]}, criterion="variance")
    assert testing.every_mistake(found, ",").iloc[0].tolist() == ["2", "4", "1,25", "x > 1.5"]


def test_a_large_test_is_summed_up_and_one_mistake_is_not_100_percent():
    table = {"x": range(40), "y": [f"c{x % 20}" for x in range(40)]}
    rows = pd.concat([pd.DataFrame(table)] * 500)
    found = marked(table, rows.assign(y=["c1", *rows.y[1:]]))
    assert testing.in_brief(found).endswith("19,999 of 20,000 test rows right: an accuracy of 99.995%.")
    found = marked(table, rows.assign(y="c0"))
    assert found.confusion_of(12)[1].sum() == 20_000
    assert "There are 19,000 in all" in printed(found)
    assert len(printed(found).splitlines()) < 100
