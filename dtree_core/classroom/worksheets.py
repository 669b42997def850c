"""A set of worksheets as files: the sheets, short and worked keys, the answers, and what marking needs."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from dtree_core.classroom import sets
from dtree_core.classroom.generate import choose_papers
from dtree_core.classroom.request import Request
from dtree_core.classroom.topics import TOPICS, Paper, Question
from dtree_core.common.errors import InputError
from dtree_core.common.lazy import cached_property
from dtree_core.common.phrases import count, listing
from dtree_core.common.progress import Progress, untold
from dtree_core.explain import solution
from dtree_core.explain.steps import Block, Grid, Heading
from dtree_core.learn.grower import grow_tree
from dtree_core.render import handout, html, worksheet
from dtree_core.tables.grids import text_grid, to_csv

HOW_TO_ANSWER = (
    "Write one answer on each line, and keep your working apart from it. Give a figure as a plain number, to three "
    "decimals{}, with no unit. If you hand your answers in on a form, give your sheet's number too."
)


@dataclass(frozen=True)
class Worksheet:
    request: Request
    number: int
    paper: Paper
    student: str = ""

    @property
    def title(self) -> str:
        return f"Decision trees: sheet {self.number} (set {self.request.seed})"

    @property
    def answers(self) -> list[list[str]]:
        return [[str(question.number), question.prompt, question.answer] for question in self.paper.questions]

    @cached_property
    def sheet(self) -> Markup:
        paper, table = self.paper, self.paper.lesson.sheet.table
        blocks: list[Block] = [
            Heading(self.title, level=1),
            f"Name: {self.student or '_' * 36}",
            *self._setting,
            HOW_TO_ANSWER.format("" if table.classes else " and at least three significant digits"),
            *(worksheet.task(one.number, one.prompt, _wanted(one), one.letters) for one in paper.questions),
        ]
        lines = len(table) + min(len(paper.given or ()), worksheet.MOST_LINES + 4)
        return worksheet.sheet(html.printed(blocks, table), lines, len(paper.questions))

    @cached_property
    def key(self) -> Markup:
        blocks: list[Block] = [
            Heading(f"{self.title}, key", level=1),
            Grid(["No.", "Question", "Answer"], self.answers),
            *self._setting,
            handout.ROUNDING,
            *TOPICS[self.request.topic].working(self.paper),
        ]
        return html.printed(blocks, self.paper.lesson.sheet.table)

    @property
    def short_key(self) -> Markup:
        questions = self.paper.questions
        title = f"Sheet {self.number} (set {self.request.seed}){f': {self.student}' if self.student else ''}"
        drawing = next((question.drawing for question in questions if question.drawing), None)
        return worksheet.short_key(title, map(_in_short, questions), drawing)

    @cached_property
    def _setting(self) -> list[Block]:
        """All that the questions are asked about."""
        lesson, given = self.paper.lesson, self.paper.given
        blocks: list[Block] = [
            " ".join([*self.paper.instructions, lesson.story.source]).strip(),
            *solution.table_grid(grow_tree(lesson.sheet.table, lesson.settings)),
        ]
        if given:
            blocks += ["This tree was grown from the table. Each arrow ends in a leaf.", worksheet.outline(given)]
        return blocks


def _wanted(question: Question) -> str:
    if not question.exercise:
        return ""
    if question.exercise.sum:
        return "a figure"
    choices = [*(question.letters or question.exercise.choices)]
    return listing(choices, len(choices), "or")


def _in_short(question: Question) -> list[str]:
    if not question.exercise:
        return [str(question.number), "The drawing", "See the tree"]
    letter = "".join(f"{letter}: " for letter, choice in question.letters.items() if choice == question.answer)
    return [str(question.number), question.exercise.title, letter + question.answer]


class WorksheetSet:
    """The names go on the first sheets, in order. Any other sheets are spare."""

    def __init__(self, request: Request, names: Sequence[str] = (), progress: Progress = untold) -> None:
        if len(names) > request.count:
            raise InputError(
                f"The class list has {len(names)} names, which is more than the {count(request.count, 'sheet')}. "
                f"Ask for at least {len(names)}."
            )
        papers, shortfalls = choose_papers(request, progress)
        students = [*names, *[""] * (request.count - len(names))]
        self.sheets = [Worksheet(request, at + 1, paper, students[at]) for at, paper in enumerate(papers)]
        self.notes = [*request.source.notes, *shortfalls]

    def files(self, progress: Progress = untold) -> dict[str, str]:
        """By name."""
        sheets = self.sheets
        each = {}
        for one in sheets:
            each[f"sheet-{one.number:03}.html"] = _document(one.title, one.sheet)
            each[f"key-{one.number:03}.html"] = _document(f"{one.title}, key", one.key)
            each[f"table-{one.number:03}.csv"] = to_csv(one.paper.lesson.sheet.grid)
            progress(one.number, len(sheets))
        answers = [[str(one.number), *answer] for one in sheets for answer in one.answers]
        return {
            "all-sheets.html": _document("Decision trees: worksheets", *(one.sheet for one in sheets)),
            "short-keys.html": _document("Decision trees: short keys", html.concat(one.short_key for one in sheets)),
            "all-keys.html": _document("Decision trees: keys", *(one.key for one in sheets)),
            "answers.csv": to_csv(text_grid(answers, ["sheet", "number", "question", "answer"])),
            "blank-answers.csv": self._blank_answers(),
            sets.SET_FILE: sets.to_json([_kept(one) for one in sheets]),
            **each,
        }

    def _blank_answers(self) -> str:
        headings = [f"Q{question.number}" for question in self.sheets[0].paper.questions]
        rows = [[one.student, str(one.number), *[""] * len(headings)] for one in self.sheets]
        return to_csv(text_grid(rows, ["student", "sheet", *headings]))


def _kept(one: Worksheet) -> sets.SetSheet:
    return sets.SetSheet(one.number, one.title, one.paper.lesson, one.paper.questions, one.request.topic)


def _document(title: str, *sections: Markup) -> str:
    return handout.document(title, *sections, style=worksheet.STYLE)


def worksheets(request: Request) -> dict[str, str]:
    """The files of a set that has no names."""
    return WorksheetSet(request).files()


def preview(request: Request, student: str = "") -> Markup:
    """The first sheet of a set, whatever its size."""
    return WorksheetSet(replace(request, count=1), [student]).sheets[0].sheet


def encoded(name: str, content: str) -> bytes:
    """Excel needs a byte-order mark to read a CSV file as UTF-8."""
    return content.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")


def zipped(files: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), encoded(name, content), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
