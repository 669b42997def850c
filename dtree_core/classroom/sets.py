"""set.json: all that it takes to mark a set of worksheets, later and elsewhere. It names no student.

The classes here are the format, version 1. Each sheet has its table, a saved lesson's head (see `schema`), and its
questions as they were printed. Marking works the questions out again from the table, to know their slips, and goes
no further unless that gives the printed answers. So a release that asks other questions needs a new version, and
must still ask these of a set of version 1.
"""

import io
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from dtree_core.classroom import saving, schema
from dtree_core.classroom.lesson import Lesson
from dtree_core.classroom.topics import TOPICS, Question
from dtree_core.common.errors import InputError
from dtree_core.tables import files as table_files
from dtree_core.tables.grids import text_grid

__all__ = ["SET_FILE", "Question", "SetSheet", "files_at", "read_set", "to_json"]

SET_FILE = "set.json"
VERSION = 1
MOST_SHEETS, MOST_ROWS, MOST_COLUMNS = 500, 30, 8
MOST_BYTES = 16 * saving.MEGABYTE
DAMAGED = f"This set's {SET_FILE} is damaged, so the set cannot be marked. Use the file as it was first written."


@dataclass(frozen=True)
class SetSheet:
    number: int
    title: str
    lesson: Lesson
    questions: list[Question]
    topic: str = "tree"


class SavedQuestion(Struct, forbid_unknown_fields=True, omit_defaults=True):
    prompt: str
    answer: str
    letters: dict[str, str] = {}


class SavedSheet(Struct, forbid_unknown_fields=True):
    title: str
    topic: str
    lesson: msgspec.Raw
    rows: Annotated[list[Annotated[list[str], Meta(max_length=MOST_COLUMNS)]], Meta(max_length=MOST_ROWS)]
    questions: list[SavedQuestion]


class SavedSet(schema.Versioned, forbid_unknown_fields=True):
    format: Literal["dtree-worksheets"]
    sheets: Annotated[list[SavedSheet], Meta(min_length=1, max_length=MOST_SHEETS)]  # in order, from number 1


def to_json(sheets: Sequence[SetSheet]) -> str:
    return msgspec.json.encode(SavedSet(VERSION, "dtree-worksheets", [*map(_saved, sheets)])).decode() + "\n"


def _saved(sheet: SetSheet) -> SavedSheet:
    return SavedSheet(
        sheet.title,
        sheet.topic,
        msgspec.Raw(saving.head_to_json(schema.head_of(sheet.lesson))),
        sheet.lesson.sheet.grid.to_numpy().tolist(),
        [SavedQuestion(question.prompt, question.answer, question.letters) for question in sheet.questions],
    )


def files_at(path: Path) -> dict[str, bytes]:
    """What `read_set` needs of a set's folder, its zip, or its set.json."""
    if not path.is_dir():
        return {path.name: table_files.load(path)}
    return {name: table_files.load(path / name) for name in (SET_FILE, "answers.csv") if (path / name).exists()}


def read_set(files: Mapping[str, bytes]) -> dict[int, SetSheet]:
    """Each sheet, by its number. The files are those of the set's folder, or its zip."""
    content = _set_file(files)
    if len(content) > MOST_BYTES:
        raise InputError(DAMAGED)
    try:
        if msgspec.json.decode(content, type=schema.Versioned).version > VERSION:
            raise InputError("This set was made by a newer Decision Tree Tutor. Upgrade to mark it.")
        saved = msgspec.json.decode(content, type=SavedSet)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise InputError(DAMAGED) from None
    if len({len(sheet.questions) for sheet in saved.sheets}) > 1:
        raise InputError(DAMAGED)
    return {number: _opened(number, sheet) for number, sheet in enumerate(saved.sheets, start=1)}


def _opened(number: int, saved: SavedSheet) -> SetSheet:
    head = saving.head_from_json(bytes(saved.lesson))
    if {len(row) for row in saved.rows} != {len(head.columns)} or saved.topic not in TOPICS:
        raise InputError(DAMAGED)
    lesson = schema.lesson_of(head, text_grid(saved.rows, head.columns), None)
    questions = TOPICS[saved.topic].paper(lesson).questions
    if [(one.answer, one.letters) for one in questions] != [(one.answer, one.letters) for one in saved.questions]:
        raise InputError(f"The answers to sheet {number} do not follow from its table. {DAMAGED}")
    printed = [replace(one, prompt=as_saved.prompt) for one, as_saved in zip(questions, saved.questions, strict=True)]
    return SetSheet(number, saved.title, lesson, printed, saved.topic)


def _set_file(files: Mapping[str, bytes]) -> bytes:
    """A file that is given alone may have been renamed, as a second download is."""
    if len(files) == 1 and (alone := next(iter(files))).lower().endswith(".json"):
        return files[alone]
    archive = next((content for content in files.values() if content.startswith(table_files.ZIP)), None)
    if archive is None or _named(SET_FILE, [*files]):
        return files[_the_set_among([*files])]
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as zipped, zipped.open(_the_set_among(zipped.namelist())) as file:
            return file.read(MOST_BYTES + 1)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise InputError(f"This zip file cannot be opened. Unzip it, and give its {SET_FILE}.") from None


def _named(name: str, paths: list[str]) -> list[str]:
    return [path for path in paths if PurePosixPath(path.replace("\\", "/")).name == name]


def _the_set_among(paths: list[str]) -> str:
    found = _named(SET_FILE, paths)
    if len(found) > 1:
        raise InputError(f"There are {len(found)} sets of worksheets here. Give just one.")
    if found:
        return found[0]
    if _named("answers.csv", paths):
        raise InputError(
            f"This set has no {SET_FILE}, which marking needs. Sets that were made before release 2.0.0 have none: "
            "mark those by hand, from answers.csv."
        )
    raise InputError(f"This is not a set of worksheets. Give the folder or zip file that holds {SET_FILE}.")
