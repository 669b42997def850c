"""The names in a class list: one to a line, all on one line, or in the columns of a register."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from dtree_core.classroom.request import RANGES
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import listing, numbered
from dtree_core.tables import files

MOST_NAMES, MOST_LETTERS = RANGES["count"][1], 100
MOST_TITLE_LINES = 5  # above a header
TOO_MANY = f"The class list has more than {MOST_NAMES} names, which is the limit for one set."
NAME_HEADING = re.compile(
    r"((student|pupil|participant|learner)('?s)?[ _]?)?((full|first|last|given|family|middle|sur|fore)[ _-]?)?"
    r"(names?|name\(s\))?( of( the)? students?)?:?|class list"
    r"|(vor|nach)name|(pré)?nom|nombres?|apellidos?|(cog)?nome|姓名",
    re.IGNORECASE,
)
NUMBER_HEADING = re.compile(r"(student )?(id|number|no\.)|e-?mail( address)?|user ?name", re.IGNORECASE)
LIST_MARK = re.compile(r"^(\d+[.)](?!\d)\s*|[-*•–]\s+)")  # 21.1045 is a student's number
ADDRESS = re.compile(r"<[^<>\s]+@[^<>\s]+>")  # as a mail program puts it after a name


class ClassList(NamedTuple):
    names: list[str]  # no two alike
    notes: list[str]


def read_names(content: bytes | str, encoding: str | None = None) -> ClassList:
    source = files.source_of(content, encoding)
    rows = []
    for row in source.rows:
        cells = [_tidy(cell) for cell in ([" ".join(row)] if source.separator == " " else row)]
        if any(cells):
            rows.append(cells)
        if len(rows) > MOST_NAMES + MOST_TITLE_LINES + 1:
            raise InputError(TOO_MANY)
    notes = [note.text for note in source.notes]
    if header := _header(rows):
        at, columns = header
        names = [_joined([row[place] for place in columns if place < len(row)]) for row in rows[at + 1 :]]
        if at:
            notes.append(f"The names were read from under “{rows[at][columns[0]]}”. What is above that was left out.")
    else:
        names = _without_header(rows, ", " if source.separator == "," else " ")
    names = [name for name in names if name]
    if not names:
        raise InputError("The class list has no names. Put one on each line.")
    if len(names) > MOST_NAMES:
        raise InputError(TOO_MANY)
    if max(map(len, names)) > MOST_LETTERS:
        raise InputError(f"A name in the class list has more than {MOST_LETTERS} letters. Put one name on each line.")
    different, about_repeats = _told_apart(names)
    return ClassList(different, [*notes, *about_repeats])


def as_lines(names: list[str]) -> str:
    """Text that is read as just these names again."""
    plain = "\n".join(names)
    with suppress(InputError):
        if read_names(plain).names == names:
            return plain
    return "\n".join(["Name", *('"{}"'.format(name.replace('"', '""')) for name in names)])


def _tidy(cell: str) -> str:
    return LIST_MARK.sub("", " ".join(ADDRESS.sub("", unicodedata.normalize("NFC", cell)).split()))


def _header(rows: list[list[str]]) -> tuple[int, list[int]] | None:
    """Its line, and the columns of the names; or else one that tells the students apart."""
    for heading, most in (NAME_HEADING, None), (NUMBER_HEADING, 1):
        for at, row in enumerate(rows[: MOST_TITLE_LINES + 1]):
            if columns := [place for place, cell in enumerate(row) if cell and heading.fullmatch(cell)]:
                return at, columns[:most]
    return None


def _without_header(rows: list[list[str]], comma: str) -> list[str]:
    if len(rows) == 1:
        return rows[0]
    wordy = [[cell for cell in row if _could_be_name(cell)] or [*filter(None, row)][:1] for row in rows]
    if any(len(cells) > 2 for cells in wordy):
        raise InputError(
            "It is not clear which parts of the class list are names. "
            "Put one name on each line, or write “Name” at the top of their column."
        )
    return [comma.join(cells) for cells in wordy]


def _could_be_name(cell: str) -> bool:
    """An address or a student's number is used only where there is nothing else."""
    return any(not re.search(r"[@\d]", word) for word in cell.split())


def _joined(cells: list[str]) -> str:
    """A register may give the whole name beside its parts."""
    whole = max(cells, key=len, default="")
    if len(cells) > 2 and all(cell in whole for cell in cells):
        return whole
    return " ".join(filter(None, cells))


def _told_apart(names: list[str]) -> tuple[list[str], list[str]]:
    taken: set[str] = set()
    different = []
    for name in names:
        free = numbered(name.casefold(), taken)
        taken.add(free)
        different.append(name + free.removeprefix(name.casefold()))
    renamed = [f"“{new}”" for old, new in zip(names, different, strict=True) if new != old]
    if not renamed:
        return different, []
    return different, [f"The class list repeats a name. Each repeat has a sheet of its own, as {listing(renamed)}."]
