"""A made-up class, to show what marking does. Its answers are written here, and marked like anyone's."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dtree_core.classroom.generate import Request, choose_papers
from dtree_core.classroom.longhand import Score, Sum
from dtree_core.classroom.marks.results import Results, mark_class
from dtree_core.classroom.sets import SetSheet
from dtree_core.classroom.slips import Slip
from dtree_core.explain.figures import fixed
from dtree_core.tables.grids import text_grid, to_csv


class Habit(NamedTuple):
    slip: Slip | None = None  # made wherever it can be
    miscopies: float = 0.0  # by how much the first figure is out; the gains are then worked from it
    answered: int | None = None  # how many questions, before the time ran out


HABITS = [
    *(Habit(miscopies=0.02), Habit(), Habit(Slip.UNWEIGHTED), Habit(Slip.LN), Habit(), Habit(Slip.NOT_SUBTRACTED)),
    *(Habit(Slip.UNWEIGHTED), Habit(answered=4), Habit(), Habit(Slip.LN, answered=6), Habit(Slip.UNWEIGHTED), Habit()),
]


@cache
def example() -> tuple[str, Results]:
    """The answers as a CSV file, and what they come to."""
    sheets = {
        number: SetSheet(number, f"A made-up set: sheet {number}", paper.lesson, paper.questions)
        for number, paper in enumerate(choose_papers(Request(count=len(HABITS))).papers, start=1)
    }
    header = ["student", "sheet", *(f"Q{question.number}" for question in sheets[1].questions)]
    rows = []
    for (number, sheet), habit in zip(sheets.items(), HABITS, strict=True):
        answers = list(_answers(sheet, habit))[: habit.answered]
        rows.append([f"Student {number}", str(number), *answers, *[""] * (len(sheet.questions) - len(answers))])
    content = to_csv(text_grid(rows, header))
    return content, mark_class(sheets, content)


def _answers(sheet: SetSheet, habit: Habit) -> Iterator[str]:
    scores: dict[str, float] = {}
    for question in sheet.questions:
        exercise = question.exercise
        if not exercise:
            yield ""
        elif exercise.sum:
            figure = _figure(exercise.sum, habit, is_first=question.number == 1)
            scores[exercise.offer] = figure
            yield fixed(figure, 3)
        else:
            offers = [choice for choice in exercise.choices if choice in scores]
            yield max(offers, key=scores.__getitem__, default=exercise.answer)


def _figure(task: Sum, habit: Habit, is_first: bool) -> float:
    figure = task.results(habit.slip if habit.slip in task.own_slips else None)[0]
    return figure + habit.miscopies if is_first or isinstance(task, Score) else figure
