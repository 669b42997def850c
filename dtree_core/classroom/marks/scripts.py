"""A student's script: each answer with its verdict, by the rules of Practice, and with credit for what follows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from dtree_core.classroom.marking import Exercise, slipped
from dtree_core.classroom.marks.choices import chosen
from dtree_core.classroom.marks.following import Following, Written, follow, follow_choice
from dtree_core.classroom.marks.submissions import Submission
from dtree_core.classroom.sets import Question, SetSheet
from dtree_core.classroom.slips import Slip
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import listing
from dtree_core.tables.cells import NUMERIC_BLANKS


class Verdict(StrEnum):
    RIGHT = "right"
    FOLLOWS = "follows"  # not the true answer, but right for the student's own earlier figures
    WRONG = "wrong"
    UNREADABLE = "unreadable"
    BLANK = "blank"
    DRAWN = "by hand"  # left to the lecturer

    @property
    def earns_the_mark(self) -> bool:
        return self in (Verdict.RIGHT, Verdict.FOLLOWS)


@dataclass(frozen=True)
class Answer:
    question: Question
    written: str
    verdict: Verdict
    remark: str = ""  # to the student
    slips: Sequence[Slip] = ()  # each one that would give it


@dataclass(frozen=True)
class Script:
    submission: Submission
    sheet: SetSheet | None = None  # None if it could not be marked
    answers: Sequence[Answer] = ()

    @property
    def score(self) -> int:
        return sum(answer.verdict.earns_the_mark for answer in self.answers)

    @property
    def out_of(self) -> int:
        return sum(answer.verdict is not Verdict.DRAWN for answer in self.answers)

    @property
    def name(self) -> str:
        return self.submission.student or f"No name (row {self.submission.row})"


def mark_script(submission: Submission, sheet: SetSheet) -> Script:
    marker = _Marker(sheet)
    answers = [marker.mark(question, submission.answers.get(question.number, "")) for question in sheet.questions]
    return Script(submission, sheet, answers)


class _Marker:
    """Goes down one sheet, and remembers the student's figures."""

    def __init__(self, sheet: SetSheet) -> None:
        self.table = sheet.lesson.sheet.table
        self.figures: list[Written] = []
        self.scores: dict[str, Written | None] = {}  # of the questions that compete for the node

    def mark(self, question: Question, written: str) -> Answer:
        exercise = question.exercise
        if not exercise:
            return Answer(question, "", Verdict.DRAWN)
        if exercise.offer:
            self.scores[exercise.offer] = None
        if written.lower() in NUMERIC_BLANKS and written not in exercise.choices:
            return Answer(question, "", Verdict.BLANK)
        try:
            return (self._figure if exercise.sum else self._choice)(question, exercise, written)
        except InputError as problem:
            return Answer(question, written, Verdict.UNREADABLE, str(problem).partition(" Type ")[0])

    def _figure(self, question: Question, exercise: Exercise, written: str) -> Answer:
        assert exercise.sum
        typed = re.split("[=≈]", written)[-1]  # after any working: H = 0.971
        mark = exercise.mark(typed)
        figure = Written(question.number, exercise.sum, exercise.read(typed), mark, mark.is_right or bool(mark.slips))
        following = Following() if mark.is_right else follow(figure, self.figures)
        self.figures.append(figure._replace(is_explained=figure.is_explained or any(following)))
        if exercise.offer:
            self.scores[exercise.offer] = self.figures[-1]
        if following.sources:
            return _followed(question, written, following)
        if following.slips and not mark.slips:
            mark = slipped(*following.slips)
        return Answer(question, written, Verdict.RIGHT if mark.is_right else Verdict.WRONG, mark.remark, mark.slips)

    def _choice(self, question: Question, exercise: Exercise, written: str) -> Answer:
        choice = chosen(written, question, self.table)
        if choice is None:
            return Answer(question, written, Verdict.WRONG, "Not quite. That question is not among the best on offer.")
        mark = exercise.mark(choice)
        if not mark.is_right and (following := follow_choice(choice, exercise, self.scores)).sources:
            return _followed(question, written, following)
        return Answer(question, written, Verdict.RIGHT if mark.is_right else Verdict.WRONG, mark.remark, mark.slips)


def _followed(question: Question, written: str, following: Following) -> Answer:
    sources = listing([f"question {number}" for number in following.sources])
    remark = f"This follows rightly from what you found in {sources}, so you get the mark."
    return Answer(question, written, Verdict.FOLLOWS, remark)
