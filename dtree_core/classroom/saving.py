"""A lesson as bytes for a file, or as text for a link. Whatever is opened is checked: it may be from anyone.

Whatever is saved is first opened again and compared, so nothing is called saved that would not open as it was.
The format is declared in `schema`, and described in docs/keeping.md.
"""

import base64
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from dtree_core.classroom import migrations, schema
from dtree_core.classroom.lesson import Lesson, check_cells, check_size
from dtree_core.common.errors import InputError
from dtree_core.tables import limits
from dtree_core.tables.grids import text_grid
from dtree_core.tables.held_out import HeldOut

MAGIC = b"\x1f\x8b"  # gzip's
MEGABYTE = 2**20
MOST_LINK = 6_000  # characters; proxies commonly refuse an address past 8,000
MOST_HEAD = 16 * MEGABYTE
MOST_ROW = 4 * MEGABYTE
MOST_BODY = 3 * limits.BYTES  # quotes around the cells can make a table three times as large as its CSV file
DAMAGED = "This lesson is damaged or was cut short, so it cannot be opened. Ask for it again, whole."
NEWER = "This lesson was saved by a newer Decision Tree Tutor. Upgrade to open it."


def to_bytes(lesson: Lesson) -> bytes:
    check_cells(lesson.cells)
    described, last_rows = _held_out_as_csv(lesson.held_out) if lesson.held_out else (None, b"")
    return _packed(head_to_json(schema.head_of(lesson, described)), _to_csv(lesson.sheet.grid) + last_rows)


def from_bytes(data: bytes, most: int = MOST_BODY) -> Lesson:
    with refusing_damage(), gzip.open(io.BytesIO(data)) as file:
        head = head_from_json(file.readline(MOST_HEAD + 1))
        body = _unpacked(file, most)
        if not head.held_out:
            return schema.lesson_of(head, _from_csv(body, head.columns), None)
        held_out = _held_out_from_csv(head.held_out, body[-head.held_out.length :])
        return schema.lesson_of(head, _from_csv(body[: -head.held_out.length], head.columns), held_out)


def to_link(lesson: Lesson) -> str:
    return as_link(to_bytes(lesson))


def as_link(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def from_link(link: str) -> Lesson:
    with refusing_damage():
        return from_bytes(_bytes_of(link))


def held_out_to_link(held_out: HeldOut) -> str:
    """The rows alone, for the browser to keep."""
    described, body = _held_out_as_csv(held_out)
    return as_link(_packed(msgspec.json.encode(described), body))


def held_out_from_link(link: str) -> HeldOut:
    with refusing_damage(), gzip.open(io.BytesIO(_bytes_of(link))) as file:
        described = msgspec.json.decode(file.readline(MOST_HEAD), type=schema.SavedHeldOut)
        return _held_out_from_csv(described, _unpacked(file, MOST_BODY))


def head_to_json(head: schema.Head) -> bytes:
    text = msgspec.json.encode(schema.without_defaults(head), enc_hook=np.generic.item)
    head_from_json(text)
    return text


def head_from_json(text: bytes) -> schema.Head:
    """Of any version so far."""
    check_json(text)
    with refusing_damage():
        return msgspec.convert(migrations.up_to_date(msgspec.json.decode(text)), schema.Head)


def check_json(text: bytes) -> None:
    """That it is not too long, and is of a version that we know."""
    if len(text.removesuffix(b"\n")) >= MOST_HEAD:
        raise InputError(f"This lesson has {MOST_HEAD // MEGABYTE} MB or more besides its cells, which is the limit.")
    with refusing_damage():
        if msgspec.json.decode(text, type=schema.Versioned).version > schema.VERSION:
            raise InputError(NEWER)


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except msgspec.ValidationError as error:
        if "unknown field" in str(error):
            raise InputError(NEWER) from None
        raise InputError(f"This lesson is damaged, so it cannot be opened. {str(error)[:200].rstrip('.')}.") from None
    except (OSError, EOFError, ValueError, RecursionError, zlib.error):
        raise InputError(DAMAGED) from None


def _bytes_of(link: str) -> bytes:
    return base64.urlsafe_b64decode(link + "==")


def _packed(head: bytes, body: bytes) -> bytes:
    _check_unpacked(len(body), MOST_BODY)
    return gzip.compress(head + b"\n" + body, 9 if len(head) + len(body) < MEGABYTE else 1, mtime=0)


def _held_out_as_csv(held_out: HeldOut) -> tuple[schema.SavedHeldOut, bytes]:
    body = _to_csv(held_out.grid)
    return schema.SavedHeldOut(list(held_out.grid.columns), held_out.decimal, len(body)), body


def _held_out_from_csv(described: schema.SavedHeldOut, body: bytes) -> HeldOut:
    if len(body) != described.length:
        raise InputError(DAMAGED)
    return HeldOut(_from_csv(body, described.columns), described.decimal)


def _to_csv(grid: pd.DataFrame) -> bytes:
    check_size(*grid.shape)
    file = io.BytesIO()
    # In one chunk: given an empty first chunk, pyarrow writes out memory that is not the table's.
    cells = pa.Table.from_pandas(grid, preserve_index=False).combine_chunks()
    pyarrow.csv.write_csv(cells, file, pyarrow.csv.WriteOptions(include_header=False))
    body = file.getvalue()
    try:
        is_whole = _from_csv(body, list(grid.columns)).equals(grid)
    except pa.ArrowInvalid:
        raise InputError(f"A row holds more than {MOST_ROW // MEGABYTE} MB, which is the limit for saving.") from None
    if not is_whole:
        raise InputError("This table would not open again exactly as it is, so it has not been saved.")
    return body


def _unpacked(file: gzip.GzipFile, most: int) -> bytes:
    """The commas between cells are counted on the way, to refuse a vast table early."""
    body = io.BytesIO()
    commas = 0
    in_quotes = False
    while piece := file.read(MEGABYTE):
        _check_unpacked(body.tell() + len(piece), most)
        characters = np.frombuffer(piece, np.uint8)
        quoted = np.logical_xor.accumulate(characters == ord('"')) ^ in_quotes
        in_quotes = quoted[-1]
        commas += int(np.count_nonzero((characters == ord(",")) & ~quoted))
        check_cells(commas)
        body.write(piece)
    return body.getvalue()


def _check_unpacked(length: int, most: int) -> None:
    if length > most:
        raise InputError(f"This lesson unpacks to more than {most // MEGABYTE} MB, which is the limit.")


def _from_csv(body: bytes, names: list[str]) -> pd.DataFrame:
    if not body:
        return text_grid([], names)
    reader = pyarrow.csv.open_csv(
        pa.BufferReader(body),
        pyarrow.csv.ReadOptions(column_names=names, block_size=MOST_ROW),
        pyarrow.csv.ParseOptions(newlines_in_values=True),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
    )
    batches = []
    for batch in reader:
        batches.append(batch)
        check_size(sum(map(len, batches)), len(names))
    return pd.DataFrame(pa.Table.from_batches(batches, reader.schema).to_pandas())
