"""Cutting lines of text into cells: CSV and its kin, Markdown, and columns lined up with spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, filterfalse

from dtree_core.common.errors import InputError
from dtree_core.tables.cells import fold
from dtree_core.tables.source import Rows, Source

SAMPLE_CHARACTERS = 200_000  # characters looked at to find the separator
SPACES = ("  ", " ")
END = "\udfff"  # in no text. Put after the last line: if it lands inside a cell, a quote was left open


def split(text: str, known_names: Iterable[str] = ()) -> Source:
    """A first line that is one of the known names heads a single column, whatever spaces and commas follow."""
    if hint := re.match(r'"?sep=(.)"?.*\n', text):  # Excel's way to name the separator
        text = text[hint.end() :]
    sample = [line for line in text[:SAMPLE_CHARACTERS].split("\n")[:200] if line.strip()]
    if sample and fold(sample[0].strip('"')) in map(fold, known_names):
        separator = "\t"
    else:
        separator = max(_SPLITTERS, key=lambda name: _regularity(name, sample))
    return Source(_SPLITTERS[separator](io.StringIO(text)), separator)


def _regularity(separator: str, lines: list[str]) -> float:
    """The share of lines that this separator cuts into the same number of cells."""
    try:
        rows = list(_SPLITTERS[separator](lines, check_quotes=False))
    except InputError:
        return 0.0
    is_spaces = separator in SPACES
    if is_spaces and any(cell[-1:] in ",;|" or "\t" in cell for row in rows[-5:] for cell in row):
        return 0.0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0.0
    if is_spaces:  # any sentence has some, so only lines of equal length count
        return 3 * max(widths.values()) / len(rows) - 0.01
    # A real separator is in every line; lines of unequal length are a smaller blemish.
    return (2 * widths.total() + max(widths.values())) / len(rows)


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
