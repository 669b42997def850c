"""A lesson as bytes for a file, or as text for a link. Whatever is opened is checked: it may be from anyone.

The format is described in docs/lessons.md. Links that people hold must open for ever, so a change to it
needs a new `VERSION` and a migration from the old.
"""

import base64
import gzip
import io
import json
import math
import zlib
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, TypeVar, get_args

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from dtree_core.classroom.lesson import Challenge, Lesson, Story, Unit
from dtree_core.common.errors import InputError
from dtree_core.model.questions import NO_BRANCH, AtMost, Equals, Question, Trail, Which
from dtree_core.model.settings import Settings
from dtree_core.render.json import question_to_dict
from dtree_core.tables import limits
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.guess import Kind
from dtree_core.tables.sheet import Sheet, text_grid

VERSION = 1
MAGIC = b"\x1f\x8b"  # gzip's
MOST_LINK = 6_000  # characters; proxies commonly refuse an address past 8,000
MOST_HEAD = 2**20
DAMAGED = "This lesson is damaged or was cut short, so it cannot be opened. Ask for it again, whole."

T = TypeVar("T")


def to_bytes(lesson: Lesson) -> bytes:
    sheet = lesson.sheet
    head = {
        "version": VERSION,
        **{name: value for name, value in asdict(lesson.story).items() if value and name != "shelf"},
        "columns": sheet.names,
        "kinds": dict(sheet.kinds),
        "target": sheet.target,
        "decimal": sheet.decimal,
        "header": sheet.had_header,
        "settings": asdict(lesson.settings),
        "node": lesson.node,
        "case": dict(lesson.case),
        **{
            name: [{"node": trail, **question_to_dict(question)} for trail, question in questions.items()]
            for name, questions in (("picks", lesson.picks), ("built", lesson.built))
        },
    }
    body = io.BytesIO()
    # In one chunk: given an empty first chunk, pyarrow writes out memory that is not the table's.
    cells = pa.Table.from_pandas(sheet.grid, preserve_index=False).combine_chunks()
    pyarrow.csv.write_csv(cells, body, pyarrow.csv.WriteOptions(include_header=False))
    text = json.dumps(head, ensure_ascii=False, separators=(",", ":")).encode() + b"\n" + body.getvalue()
    return gzip.compress(text, 9 if len(text) < MOST_HEAD else 1, mtime=0)


def to_link(lesson: Lesson) -> str:
    return base64.urlsafe_b64encode(to_bytes(lesson)).decode().rstrip("=")


def from_link(link: str) -> Lesson:
    if len(link) > MOST_HEAD:
        raise InputError("This link is too long to be a lesson.")
    try:
        data = base64.urlsafe_b64decode(link + "==")
    except ValueError:
        raise InputError(DAMAGED) from None
    return from_bytes(data, most=4 * MOST_HEAD)


def from_bytes(data: bytes, most: int = 3 * limits.BYTES) -> Lesson:
    """Quotes around the cells can make a table three times as large as its CSV file."""
    try:
        with gzip.open(io.BytesIO(data)) as file:
            head, body = file.readline(MOST_HEAD), file.read(most + 1)
        if len(body) > most:
            raise InputError(f"This lesson unpacks to more than {most // 2**20} MB, which is the limit.")
        fields = json.loads(head)
        if field(fields, "version", int) != VERSION:
            raise InputError("This lesson was saved by a newer Decision Tree Tutor. Upgrade to open it.")
        return lesson_from(fields, _sheet(fields, body))
    except InputError:
        raise
    except (OSError, EOFError, ValueError, RecursionError, zlib.error):
        raise InputError(DAMAGED) from None


def field(fields: object, name: str, kind: type[T], default: T | None = None) -> T:
    """One entry of a lesson's JSON or TOML, of the kind that it should be."""
    if not isinstance(fields, Mapping):
        raise InputError(f"The lesson has no “{name}” where one is needed.")
    return _checked(fields.get(name, default), kind, name)


def _checked(value: Any, kind: type[T], name: str) -> T:
    if kind is float and type(value) is int and abs(value) < 2**63:
        value = float(value)
    if type(value) is not kind or (isinstance(value, float) and not math.isfinite(value)):
        wanted = {str: "text", int: "a whole number", float: "a number", bool: "true or false", list: "a list"}
        raise InputError(f"The lesson's “{name}” should be {wanted.get(kind, 'a table of entries')}.")
    if isinstance(value, str):
        value.encode()  # half of a surrogate pair could not be shown
    checked: T = value
    return checked


def _list(fields: object, name: str, kind: type[T]) -> list[T]:
    return [_checked(value, kind, name) for value in field(fields, name, list, [])]


def entries(fields: object, name: str, kind: type[T]) -> dict[str, T]:
    return {
        _checked(key, str, name): _checked(value, kind, key) for key, value in field(fields, name, dict, {}).items()
    }


def lesson_from(fields: Mapping[str, Any], sheet: Sheet) -> Lesson:
    goal, chosen = field(fields, "challenge", dict, {}), field(fields, "settings", dict, {})
    story = Story(
        title=field(fields, "title", str, "Your table"),
        about=field(fields, "about", str, ""),
        source=field(fields, "source", str, ""),
        noun=field(fields, "noun", str, "case"),
        units={
            name: Unit(field(unit, "prefix", str, ""), field(unit, "suffix", str, ""), field(unit, "scale", float, 1.0))
            for name, unit in entries(fields, "units", dict).items()
        },
        first_guesses=entries(fields, "first_guesses", float),
        challenge=Challenge(field(goal, "text", str), field(goal, "most_leaves", int), tuple(_list(goal, "avoid", str)))
        if goal
        else None,
    )
    if unknown := set(chosen) - set(asdict(Settings())):
        raise InputError(f"The lesson has a setting “{min(unknown)}”, which does not exist.")
    picks, built = ({_trail(one): _question(one) for one in _list(fields, name, dict)} for name in ("picks", "built"))
    return Lesson(story, sheet, Settings(**chosen), _trail(fields), entries(fields, "case", str), picks, built)


def _trail(fields: object) -> Trail:
    return tuple(_list(fields, "node", int))


def _question(fields: dict[str, Any]) -> Question:
    def category(value: object) -> str | None:
        return None if value is None else _checked(value, str, "category")

    feature = field(fields, "feature", str)
    if "threshold" in fields:
        blanks = {"yes": 0, "no": 1}.get(field(fields, "blanks", str, ""), NO_BRANCH)
        return AtMost(feature, field(fields, "threshold", float), blanks)
    if "categories" in fields:
        return Which(feature, tuple(map(category, field(fields, "categories", list))))
    return Equals(feature, category(fields.get("category")))


def kinds_from(fields: object, names: list[str]) -> dict[str, Kind]:
    kinds: dict[str, Any] = entries(fields, "kinds", str)
    for name, kind in kinds.items():
        if name not in names or kind not in get_args(Kind):
            raise InputError(
                f"The lesson's “kinds” must give a column one of {', '.join(get_args(Kind))}; see “{name}”."
            )
    return kinds


def _sheet(fields: object, body: bytes) -> Sheet:
    names, target = _list(fields, "columns", str), field(fields, "target", str)
    if target not in names or len(set(names)) < len(names) or "" in names:
        raise InputError(DAMAGED)
    limits.check_shape(0, len(names))
    grid, batches = text_grid([], names), []
    if body:
        for batch in pyarrow.csv.open_csv(
            io.BytesIO(body),
            pyarrow.csv.ReadOptions(column_names=names, block_size=4 * MOST_HEAD),
            pyarrow.csv.ParseOptions(newlines_in_values=True),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        ):
            batches.append(batch)
            limits.check_shape(sum(map(len, batches)), 0)
        grid = pd.DataFrame(pa.Table.from_batches(batches).to_pandas()) if batches else grid
    decimal: DecimalMark = "," if field(fields, "decimal", str, ".") == "," else "."
    return Sheet(grid, target, kinds_from(fields, names), decimal, field(fields, "header", bool, True))
