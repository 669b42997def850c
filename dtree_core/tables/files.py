"""A file, or pasted text, as rows of text cells: CSV and its kin, Markdown, ARFF and xlsx."""

import csv
import datetime
import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, filterfalse, islice
from pathlib import Path

from dtree_core.common.errors import InputError
from dtree_core.tables import limits
from dtree_core.tables.cells import DecimalMark

Rows = Iterator[list[str]]
SAMPLE = 200_000  # characters looked at to find the separator
END = "\x04"  # put after the last line: if it lands inside a cell, a quote was left open


@dataclass(frozen=True)
class Source:
    rows: Rows
    decimal: DecimalMark = "."  # what is usual in this kind of file
    has_header: bool | None = None
    text_columns: tuple[str, ...] = ()
    spaced: bool = False  # cells are told apart only by spaces, so a short row cannot be mended
    notes: tuple[str, ...] = ()


def load(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(limits.BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def from_bytes(data: bytes) -> Source:
    limits.check_bytes(len(data))
    if data.startswith(b"PK\x03\x04"):
        return _xlsx(data)
    import chardet

    encoding = chardet.detect(data, max_bytes=limits.BYTES)["encoding"]
    if not encoding:
        raise InputError("This is not a CSV, TSV, ARFF or xlsx file. Save the table as one of those.")
    return from_text(data.decode(encoding, errors="replace"))


def from_text(text: str) -> Source:
    limits.check_bytes(len(text))
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if re.search(r"(?im)^[ \t]*@attribute\s", text[:SAMPLE]):
        return _arff(text)
    if hint := re.match(r'"?sep=(.)"?.*\n', text):  # Excel's way to name the separator
        text = text[hint.end() :]
    sample = [line for line in text[:SAMPLE].split("\n")[:200] if line.strip()]
    separator = max(_SPLITTERS, key=lambda name: _regularity(name, sample))
    return Source(
        _SPLITTERS[separator](io.StringIO(text)),
        decimal="," if separator == ";" else ".",
        spaced=separator.isspace() and separator != "\t",
    )


def _regularity(separator: str, lines: list[str]) -> float:
    """The share of lines that this separator cuts into the same number of cells."""
    try:
        rows = list(_SPLITTERS[separator](lines, check_quotes=False))
    except InputError:
        return 0.0
    if separator in (" ", "  ") and any(cell[-1:] in ",;|" or "\t" in cell for row in rows[-5:] for cell in row):
        return 0.0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0.0
    # A real separator is in every line; lines of unequal length are a smaller blemish.
    return (2 * widths.total() + max(widths.values())) / len(rows) - 0.01 * (separator in (" ", "  "))


def _delimited(separator: str, lines: Iterable[str], check_quotes: bool = True) -> Rows:
    reader = csv.reader(chain(lines, [END]), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if row and row[-1].endswith(END):
                if row != [END] and check_quotes:
                    raise InputError(f'A quotation mark (") is opened on line {line} and never closed.')
                return
            yield row
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f'Line {line} has a very long cell, or a quotation mark (") left open.') from None


def _piped(lines: Iterable[str], check_quotes: bool = True) -> Rows:
    """Markdown, with its ruled line and outer pipes; or else a CSV with pipes."""
    lines = list(lines)
    if not any(map(_is_ruled, lines[:10])):
        yield from _delimited("|", lines, check_quotes)
        return
    for line in filterfalse(_is_ruled, lines):
        cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
        yield [re.sub(r"^\*\*(.+)\*\*$", r"\1", cell.strip()).replace("\\|", "|") for cell in cells]


def _is_ruled(line: str) -> bool:
    return not line.strip("|+-=: \n") and bool(re.search(r"--|==|:-|-:|\|-\|", line))


def _aligned(lines: Iterable[str], check_quotes: bool = True) -> Rows:
    return (re.split(r"\s{2,}", line.strip()) for line in lines if line.strip("-= \n"))


def _spaced(lines: Iterable[str], check_quotes: bool = True) -> Rows:
    return _delimited(" ", (" ".join(line.split()) for line in lines if line.strip("-= \n")), check_quotes)


_SPLITTERS: dict[str, Callable[..., Rows]] = {  # on a tie, the earlier wins
    "\t": partial(_delimited, "\t"),
    ";": partial(_delimited, ";"),
    "|": _piped,
    ",": partial(_delimited, ","),
    "  ": _aligned,
    " ": _spaced,
}

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""


def _arff(text: str) -> Source:
    head, *body = re.split(r"(?im)^[ \t]*@data\b.*", text, maxsplit=1)
    attributes = re.findall(rf"(?im)^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S+)", head)
    if not body or not attributes:
        raise InputError("This ARFF file needs @attribute lines and then a @data line.")
    cell = re.compile(rf"(?:^|[,\t])[ ]*({_QUOTED}|[^,\t%]*)[ ]*(?:%.*)?")

    def rows() -> Rows:
        yield [_unquoted(name) for name, _ in attributes]
        for line in map(str.strip, io.StringIO(body[0])):
            if line.startswith("{"):
                raise InputError("This ARFF file is in the sparse form. Save it in the ordinary form.")
            if line and not line.startswith("%"):
                yield [_unquoted(found) for found in cell.findall(re.sub(r",\s+(?=\S)", ", ", line))]

    numeric = ("numeric", "real", "integer")
    text_columns = tuple(_unquoted(name) for name, kind in attributes if not kind.lower().startswith(numeric))
    return Source(rows(), has_header=True, text_columns=text_columns)


def _unquoted(cell: str) -> str:
    return re.sub(r"\\(.)", r"\1", cell[1:-1]) if re.fullmatch(_QUOTED, cell) else cell


def _xlsx(data: bytes) -> Source:
    import openpyxl

    damaged = InputError("This is not an xlsx workbook, or it is damaged. Save the table as xlsx or CSV.")
    # A damaged workbook can fail in the zip, the XML or the reader, each with errors of its own.
    try:
        limits.check_bytes(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()  # the stated size is often wrong
        chosen = max(sheets, key=lambda sheet: min(3, _table_rows(islice(sheet.values, 100))))
    except InputError:
        raise
    except Exception:
        raise damaged from None

    def rows() -> Rows:
        try:
            for row in chosen.iter_rows():
                yield [_shown(cell.value, cell.number_format or "") for cell in row]
        except Exception:
            raise damaged from None

    note = f"The workbook has {len(sheets)} sheets. “{chosen.title}” is the one that was read."
    return Source(rows(), notes=(note,) if len(sheets) > 1 else ())


def _table_rows(rows: Iterable[tuple[object, ...]]) -> int:
    return sum(len(row) - row.count(None) > 1 for row in rows)


def _shown(value: object, number_format: str) -> str:
    """A cell much as the spreadsheet shows it."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return f"{value * 100:.15g}%" if "%" in number_format else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
