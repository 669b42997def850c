"""A whole class, marked: the marks, what needs the lecturer's eye, and what to teach again."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import mean
from typing import NamedTuple

from dtree_core.classroom.marks.scripts import Answer, Script, Verdict, mark_script
from dtree_core.classroom.marks.submissions import read_submissions
from dtree_core.classroom.sets import Question, SetSheet
from dtree_core.classroom.slips import Slip
from dtree_core.common.lazy import cached_property
from dtree_core.common.phrases import listing
from dtree_core.tables.cells import fold
from dtree_core.tables.grids import text_grid, to_csv

ENOUGH_FIGURES, TOO_FEW_RIGHT = 20, 0.2  # past these, the answers are probably to another set


class CommonSlip(NamedTuple):
    """To teach from, so it names no one."""

    slip: Slip
    students: int
    example: Answer
    sheet: SetSheet  # of the example


@dataclass(frozen=True)
class Results:
    questions: Sequence[Question]  # of one sheet; the others' are of the same kinds
    scripts: Sequence[Script]
    notes: Sequence[str]  # on the file as a whole

    @cached_property
    def marked(self) -> list[Script]:
        return [script for script in self.scripts if script.sheet]

    @property
    def out_of(self) -> int:
        return sum(question.exercise is not None for question in self.questions)

    @property
    def mean_score(self) -> float:
        return mean(script.score for script in self.marked)

    @property
    def scores(self) -> Counter[int]:
        return Counter(script.score for script in self.marked)

    def verdicts(self, at: int) -> Counter[Verdict]:
        """For the question at this position."""
        return Counter(script.answers[at].verdict for script in self.marked)

    def share_with_the_mark(self, at: int) -> float:
        return mean(script.answers[at].verdict.earns_the_mark for script in self.marked)

    @cached_property
    def common_slips(self) -> list[CommonSlip]:
        """As in Practice, a figure that several slips would give counts for none of them."""
        made: dict[Slip, list[tuple[Answer, SetSheet]]] = defaultdict(list)
        for script in self.marked:
            assert script.sheet
            firsts = {answer.slips[0]: answer for answer in reversed(script.answers) if len(answer.slips) == 1}
            for slip, answer in firsts.items():
                made[slip].append((answer, script.sheet))
        found = [CommonSlip(slip, len(made[slip]), *made[slip][0]) for slip in Slip if slip in made]
        return sorted(found, key=lambda one: -one.students)

    @cached_property
    def problems(self) -> list[str]:
        """Each names the student and the row, so that it can be mended."""
        found = [*self.notes, *_another_set(self.marked), *_repeats(self.scripts)]
        return found + [problem for script in self.scripts for problem in _problems(script)]

    def csv(self) -> str:
        header = ["student", "sheet", "score", "out_of", *(f"Q{question.number}" for question in self.questions)]
        return to_csv(text_grid(map(self._line, self.scripts), header))

    def _line(self, script: Script) -> list[str]:
        student = script.submission.student
        if not script.sheet:  # no score, which is not the same as 0
            return [student, script.submission.sheet, "", "", *("not marked" for _ in self.questions)]
        return [student, *map(str, (script.sheet.number, script.score, script.out_of)), *map(in_brief, script.answers)]


def in_brief(answer: Answer) -> str:
    slips = ", or ".join(slip.value for slip in answer.slips)
    return f"{answer.verdict}: {slips}" if slips else str(answer.verdict)


def mark_class(sheets: Mapping[int, SetSheet], content: bytes | str) -> Results:
    questions = next(iter(sheets.values())).questions
    marked = [question.number for question in questions if question.exercise]
    submissions, notes = read_submissions(content, marked, [one.number for one in questions if not one.exercise])
    scripts = []
    for submission in submissions:
        sheet = sheets.get(submission.sheet_number or 0)
        scripts.append(mark_script(submission, sheet) if sheet and not submission.is_shifted else Script(submission))
    return Results(questions, scripts, notes)


def _problems(script: Script) -> Iterator[str]:
    submission = script.submission
    who = f"Row {submission.row} ({submission.student or 'no name'})"
    if submission.is_shifted:
        yield f"{who} is not marked: it has more cells than there are headings. Put quotes around a figure like 0,25."
    elif not submission.sheet:
        yield f"{who} is not marked: it does not say which sheet it answers."
    elif not script.sheet:
        yield f"{who} is not marked: this set has no sheet “{submission.sheet[:40]}”."
    elif not submission.student:
        yield f"Row {submission.row} has answers but no name. It is marked all the same."
    if unread := [answer for answer in script.answers if answer.verdict is Verdict.UNREADABLE]:
        quoted = listing([f"“{answer.written[:40]}” for Q{answer.question.number}" for answer in unread])
        yield f"{who}: {quoted} could not be read, and got no mark."


def _repeats(scripts: Sequence[Script]) -> Iterator[str]:
    """A second try, or two people of one name. Only the lecturer can tell."""
    by_name = defaultdict(list)
    for script in scripts:
        by_name[fold(script.submission.student)].append(script.submission)
    for name, same in by_name.items():
        if name and len(same) > 1:
            rows = listing([str(one.row) for one in same])
            yield f"{same[0].student} is repeated, in rows {rows}. Each row has its own mark: keep the one that counts."


def _another_set(scripts: Sequence[Script]) -> Iterator[str]:
    figures = [
        answer.verdict is Verdict.RIGHT
        for script in scripts
        for answer in script.answers
        if answer.written and answer.question.exercise and answer.question.exercise.sum
    ]
    if len(figures) >= ENOUGH_FIGURES and mean(figures) < TOO_FEW_RIGHT:
        yield "Very few of the figures are right. Check that this is the set that the class was given."
