"""Sheets that differ, as marking sees them."""

from collections import Counter

import pytest

from dtree_core.classroom.generate import Request, choose_papers
from dtree_core.classroom.worksheets import WorksheetSet, preview
from dtree_core.model.settings import METHODS, Settings


def most_sheets_that_one_figure_is_right_on(exercises):
    near = [(float(one.answer), one.sum.scale.step) for one in exercises]
    typed = {one.answer for one in exercises}
    typed |= {f"{(round(value / step) + by) * step:.6g}" for value, step in near for by in (-1, 0, 1)}
    return max(
        sum(
            abs(float(figure) - value) < 6 * step and one.mark(figure).is_right
            for one, (value, step) in zip(exercises, near, strict=True)
        )
        for figure in typed
    )


@pytest.mark.parametrize(
    "request_",
    [
        Request(count=60),
        Request("delivery", count=24, settings=Settings("variance")),
        Request(count=24, topic="pruning"),
        Request(count=24, topic="boosting"),
    ],
    ids=["default", "regression", "pruning", "boosting"],
)
def test_no_figure_is_marked_right_on_more_than_a_quarter_of_a_set(request_):
    papers, shortfalls = choose_papers(request_)
    assert shortfalls == []
    for alike in zip(*(paper.questions for paper in papers), strict=True):
        if alike[0].exercise and alike[0].exercise.sum:
            assert most_sheets_that_one_figure_is_right_on([one.exercise for one in alike]) <= request_.count / 4


@pytest.mark.parametrize(
    ("theme", "settings", "most"), [("loans", Settings(), 22), ("seeds", METHODS["C4.5"].settings(), 24)]
)
def test_the_root_and_the_class_are_spread(theme, settings, most):
    papers = choose_papers(Request(theme, count=60, seed=2, settings=settings)).papers
    roots = Counter(paper.questions[-2].drawing.root.question.feature for paper in papers)
    assert len(roots) == 3
    assert max(roots.values()) <= most
    assert max(Counter(paper.questions[-1].answer for paper in papers).values()) <= 36


def test_a_set_that_cannot_be_spread_is_made_and_says_what_falls_short():
    papers, (said,) = choose_papers(Request(count=24, rows=6))  # six rows have only three entropies
    _, times = Counter(paper.questions[0].answer for paper in papers).most_common(1)[0]
    assert (len(papers), 8 <= times <= 9) == (24, True)
    assert f"for question 1 on {times}" in said
    assert "More rows" in said


def test_the_preview_is_the_first_sheet_of_the_set():
    request = Request(count=12, topic="pruning", seed=3)
    assert preview(request) == WorksheetSet(request).sheets[0].sheet
