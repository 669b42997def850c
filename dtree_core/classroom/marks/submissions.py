"""The students' answers, as a form or a spreadsheet exports them.

A table to learn from is refused if one line is faulty. Here that line is set aside, and the rest are read.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from dtree_core.common.errors import InputError
from dtree_core.common.phrases import listing
from dtree_core.tables import limits
from dtree_core.tables.cells import fold
from dtree_core.tables.files import source_of
from dtree_core.tables.grids import FORMULA_START

MOST_STUDENTS = 2_000
MOST_LINES = 10 * MOST_STUDENTS  # empty ones too
MOST_WRITTEN = 200  # characters of a cell that are read

_ASKING = r"(?:(?:what is|what's|enter|write|type) )?(?:your |the )?"
_SHEET = re.compile(rf"{_ASKING}(?:which )?(?:work ?)?sheet(?:\b.*|no|number)")
_GIVEN_NAME = re.compile(rf"{_ASKING}(?:first|given|fore) ?names?")
_FAMILY_NAME = re.compile(rf"{_ASKING}(?:last|family|sur) ?name")
_NAMES = [  # the likeliest first
    re.compile(r"students?"),
    re.compile(rf"{_ASKING}(?:students?(?:'s)? ?)?(?:full ?)?name(?: ?\d| of .*| and .*| \(.*)?"),
]
_OTHER_NAMES = [
    re.compile(rf"{_ASKING}(?:student|roll|candidate|matriculation|id) ?(?:id|no|number)"),
    re.compile(rf"{_ASKING}(?:e-?mail(?: address)?|user ?name)"),
    re.compile(r"id"),  # a form may number its own rows so
]
_QUESTION = re.compile(r"(?P<word>q|question|answer|response|no)?[.#( ]*(?P<number>\d{1,3})(?:(?:\.0)?$|[.): -](?!\d))")
_FORMS_OWN = re.compile(r"\[(?:score|feedback)\]$")


@dataclass(frozen=True)
class Submission:
    row: int  # as a spreadsheet numbers them
    student: str
    sheet: str  # as it was written
    answers: Mapping[int, str]  # by the question's number
    is_shifted: bool = False  # it has a cell too many, so no one can tell which answer is which

    @property
    def sheet_number(self) -> int | None:
        """From `7`, `007`, `Sheet 7` or the sheet's whole title."""
        written = fold(self.sheet)
        found = re.fullmatch(r"(?:no|s)?[.# ]*(\d+)(?:[.,]0+)?", written) or re.search(r"sheet\D{0,9}(\d+)", written)
        return int(found[1]) if found else None


class Submissions(NamedTuple):
    rows: list[Submission]
    notes: list[str]


def read_submissions(content: bytes | str, marked: Collection[int], drawn: Collection[int] = ()) -> Submissions:
    """`marked` and `drawn` are the numbers of the set's questions."""
    source = source_of(content)
    lines = _lines(list(islice(source.rows, MOST_LINES + 1)))
    top = _header_row(lines)
    header = lines.pop(top)
    titles = [_plain(title) for title in header]
    lines = {row: cells for row, cells in lines.items() if row > top and cells != header}
    if len(lines) > MOST_STUDENTS:
        raise InputError(f"There are more than {MOST_STUDENTS:,} students, which is the limit. Mark them in parts.")

    sheet = next(at for at, title in enumerate(titles) if _SHEET.fullmatch(title))
    names = _name_columns(titles)
    questions, notes = _question_columns(header, marked, drawn)
    rows = []
    for row, written in lines.items():
        cells = written + [""] * (len(header) - len(written))
        student = next(filter(None, (_name(cells, columns) for columns in names)), "")
        answers = {number: cells[at] for number, at in questions.items()}
        if student or any(answers.values()):  # the blank answers sheet has rows with only a sheet's number
            is_shifted = source.separator is not None and _is_shifted(written, len(header))
            rows.append(Submission(row, student, cells[sheet], answers, is_shifted))
    if not rows:
        raise InputError("There are no answers under the headings. Fill in a row for each student.")
    # What the reader would offer instead, another encoding or worksheet, cannot be chosen here.
    if source.encoding:
        notes.append(f"The file was read as {source.encoding}. If names look wrong, save it as CSV UTF-8 or xlsx.")
    if len(source.worksheets) > 1:
        notes.append(f"The workbook has {len(source.worksheets)} sheets, and only “{source.worksheet}” was read.")
    return Submissions(rows, notes)


def _lines(rows: Sequence[list[str]]) -> dict[int, list[str]]:
    """Those that are not empty, by their numbers."""
    if len(rows) > MOST_LINES:
        raise InputError(f"There are more than {MOST_LINES:,} lines, and the limit is {MOST_STUDENTS:,} students.")
    limits.check_shape(0, max(map(len, rows), default=0))
    tidied = ([cell and _tidy(cell) for cell in cells] for cells in rows)
    return {number: cells for number, cells in enumerate(tidied, start=1) if any(cells)}


def _tidy(cell: str) -> str:
    """On one line, and without the apostrophe that keeps a spreadsheet from running it."""
    words = re.sub(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]", " ", cell[:MOST_WRITTEN]).split()
    return re.sub(f"^'(?={FORMULA_START})", "", " ".join(words))


def _plain(title: str) -> str:
    return fold(title.replace("_", " ").replace("’", "'")).strip(" *:?")


def _header_row(lines: Mapping[int, list[str]]) -> int:
    for row, cells in islice(lines.items(), limits.SPARE):
        titles = [_plain(cell) for cell in cells]
        if any(map(_SHEET.fullmatch, titles)) and any(map(_QUESTION.match, titles)) and _name_columns(titles):
            return row
    raise InputError(
        "The answers need a row of headings: student, sheet, and then each question's number, as 1 or Q1. "
        "The set's blank-answers.csv has them."
    )


def _name_columns(titles: Sequence[str]) -> list[list[int]]:
    """Each way to name a student, the best first."""

    def matching(*patterns: re.Pattern[str]) -> list[int]:
        return [at for pattern in patterns for at, title in enumerate(titles) if pattern.fullmatch(title)]

    given, family, whole = matching(_GIVEN_NAME), matching(_FAMILY_NAME), matching(*_NAMES)
    ways = [[at] for at in [*whole, *given, *family, *matching(*_OTHER_NAMES)]]
    if family and (given or whole):
        ways.insert(0, [(given or whole)[0], family[0]])
    return ways


def _name(cells: Sequence[str], columns: Sequence[int]) -> str:
    return " ".join(cells[at] for at in columns).strip()


def _question_columns(
    header: Sequence[str], marked: Collection[int], drawn: Collection[int]
) -> tuple[dict[int, int], list[str]]:
    """The column of each question, and notes on any that is missing or is not wanted."""
    found = {
        at: match
        for at, title in enumerate(map(_plain, header))
        if (match := _QUESTION.match(title)) and not _FORMS_OWN.search(title)
    }
    # A quiz may export each question's wording under “Question 1”, beside “Response 1”.
    found = {at: match for at, match in found.items() if match["word"] in ("answer", "response")} or found
    numbers = {at: int(match["number"]) for at, match in found.items()}
    for number, times in Counter(numbers.values()).items():
        if times > 1 and number in marked:
            rivals = [f"“{header[at][:40]}”" for at in numbers if numbers[at] == number]
            raise InputError(f"Question {number} has more than one column: {listing(rivals)}. Keep just one.")
    columns = {number: at for at, number in numbers.items() if number in marked}
    notes = []
    if missing := [f"Q{number}" for number in marked if number not in columns]:
        notes.append(f"There is no column for {listing(missing)}, so those answers count as blank.")
    if extra := [f"“{header[at][:40]}”" for at, number in numbers.items() if number not in (*marked, *drawn)]:
        notes.append(f"The sheets have no question for the column {listing(extra)}. Check that this is the right set.")
    return columns, notes


def _is_shifted(cells: Sequence[str], width: int) -> bool:
    """As when 0,971 is typed into a file with commas between its cells. The cell that is pushed out may be empty."""
    is_cut = any(whole == "0" and re.fullmatch(r"\d{2,}", rest) for whole, rest in pairwise(cells))
    return any(cells[width:]) or (len(cells) > width and is_cut)
