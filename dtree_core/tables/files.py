"""Telling what kind of file this is, and handing it to the reader for that kind."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from dtree_core.common.errors import InputError
from dtree_core.tables import declared, limits, separators
from dtree_core.tables.notes import Note
from dtree_core.tables.source import Source

ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how such files begin
# What spreadsheets save in. A short file gives the detector little to go on, and more choices mislead it.
LIKELY_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874", "mac-roman"),
    *("koi8-r", "gb18030", "big5hkscs", "cp932", "euc-jp", "cp949"),
)
_NOT_TABLES = {
    "JSON": re.compile(r'\s*(\[\s*[\[{]|\[\s*$|\[\s*\n|\{\s*")'),
    "a web page or XML": re.compile(r"\s*<(!doctype|html|table|\?xml)", re.I),
    "a PDF": re.compile("%PDF-"),
}


def load(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(limits.BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def source_of(
    content: bytes | str, encoding: str | None = None, worksheet: str | None = None, known_names: Iterable[str] = ()
) -> Source:
    """From a file's bytes, or from pasted text."""
    limits.check_bytes(len(content))
    if isinstance(content, bytes) and content.startswith((ZIP, XLS)):
        from dtree_core.tables import workbooks

        return workbooks.read(content, worksheet)
    if worksheet is not None:
        raise InputError(f"This is not a workbook, so it has no sheet “{worksheet}”.")
    if isinstance(content, str):
        return _from_text(content, known_names)
    taken = encoding or _guess_encoding(content)
    source = _from_text(_decoded(content, taken), known_names)
    if codecs.lookup(taken).name.startswith(("utf", "ascii")):
        return source
    said = f"The file is not Unicode, and was read as {taken}. If letters look wrong, you can name another encoding."
    return replace(source, encoding=taken, notes=() if encoding else (Note(said, "encoding", "NAME"),))


def _guess_encoding(content: bytes) -> str:
    import chardet

    # By default it would read only the beginning, and miss an accent further down.
    found = chardet.detect(content, max_bytes=limits.BYTES, compat_names=False, include_encodings=LIKELY_ENCODINGS)
    if not found["encoding"]:
        raise InputError("This is not a CSV, TSV, ARFF, xlsx, xls or ods file. Save the table as one of those.")
    return found["encoding"]


def _decoded(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except LookupError:
        raise InputError(f"There is no encoding “{encoding}”. Common ones are utf-8, cp1252 and gb18030.") from None
    except ValueError:
        raise InputError(f"The file cannot be read as {encoding}. Name another encoding.") from None


def _from_text(text: str, known_names: Iterable[str]) -> Source:
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    for kind, beginning in _NOT_TABLES.items():
        if beginning.match(text[:1000]):
            raise InputError(f"This is {kind}, not a table of rows and columns. Save the table as CSV.")
    if re.search(r"(?im)^[ \t]*@attribute\s", text[: separators.SAMPLE_CHARACTERS]):
        return declared.arff(text)
    return declared.orange(separators.split(text, known_names))
