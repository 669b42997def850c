"""Files that declare their columns: Weka's ARFF, and Orange's .tab."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, repeat, zip_longest

from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count, numbered
from dtree_core.tables import limits
from dtree_core.tables.source import Declared, Rows, Source

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"(?im)^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S+)")
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^%])*+")
_WEIGHT = re.compile(r"\{([^{}'\"]*)\}$")
_WHOLE = re.compile(r"\d{1,9}(\.0*)?")
_FROM_ZERO = re.compile(r"(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
_BETWEEN_COMMAS = re.compile(rf"(?:^|,)\s*+({_QUOTED}|[^,]*)")
_BETWEEN_SPACES = re.compile(rf"{_QUOTED}|[^,\s]+")

_ORANGE_TEXT = {"d", "discrete", "s", "string", "text"}
_ORANGE_UNUSED = {"m", "meta", "i", "ignore"}
_ORANGE_WEIGHT = {"w", "weight"}
_ORANGE_TYPES = {*_ORANGE_TEXT, "c", "continuous", "n", "numeric", "t", "time"}
_ORANGE_CLASS = {"c", "class"}


def arff(text: str) -> Source:
    head, *body = re.split(r"(?im)^[ \t]*@data\b.*", text, maxsplit=1)
    attributes = [(_unquoted(name), kind.lower()) for name, kind in _ATTRIBUTE.findall(head)]
    if not body or not attributes:
        raise InputError("This ARFF file needs @attribute lines and then a @data line.")
    header = [name for name, _ in attributes]
    words = tuple(name for name, kind in attributes if not kind.startswith(("numeric", "real", "integer")))
    weighed_rows = _arff_rows(body[0], head.count("\n") + 1, len(header))
    weights: tuple[str, ...] = ()
    if "{" not in body[0] or all(_WHOLE.fullmatch(weight) for _, weight in _arff_lines(body[0])):
        rows = _written_out(weighed_rows)
    else:
        weights = (numbered("weight", header),)
        rows = ([*values, weight] for values, weight in weighed_rows)
    above: Rows = repeat([], head.count("\n") - 1)
    return Source(chain(above, [[*header, *weights]], rows), declared=Declared(text=words, weights=weights))


def _arff_lines(body: str) -> Iterator[tuple[str, str]]:
    """Each line without its comment, and the weight that it ends with."""
    for whole_line in io.StringIO(body):
        line = _BEFORE_COMMENT.findall(whole_line)[0].strip()
        if line.startswith("{"):
            raise InputError("This ARFF file is in the sparse form. Save it in the ordinary form.")
        weight = _WEIGHT.search(line)
        yield (line[: weight.start()].rstrip(", \t"), weight[1].strip()) if weight else (line, "1")


def _arff_rows(body: str, first_line: int, width: int) -> Iterator[tuple[list[str], str]]:
    for number, (line, weight) in enumerate(_arff_lines(body), first_line):
        if not line:
            continue
        if not _FROM_ZERO.fullmatch(weight):
            raise InputError(f"Line {number} has the weight “{weight[:20]}”. A weight must be a number from 0 up.")
        values = _BETWEEN_COMMAS.findall(line)
        if len(values) != width:
            values = _BETWEEN_SPACES.findall(line)
        if len(values) != width:
            raise InputError(
                f"Line {number} has {count(len(values), 'value')}, but the file declares {count(width, 'attribute')}."
            )
        yield [_unquoted(value.strip()) for value in values], weight


def _written_out(weighed_rows: Iterator[tuple[list[str], str]]) -> Rows:
    """A row of weight 3 comes three times, which gives the same tree and needs no column."""
    size = 0
    for values, weight in weighed_rows:
        copies = int(float(weight))
        size += copies * sum(len(value) + 1 for value in values)
        limits.check_bytes(size)
        yield from repeat(values, copies)


def _unquoted(cell: str) -> str:
    return re.sub(r"\\(.)", r"\1", cell[1:-1]) if re.fullmatch(_QUOTED, cell) else cell


def orange(source: Source) -> Source:
    """Takes out the lines of types and roles that Orange puts under the header, if they are there."""
    top = list(islice(source.rows, 3))
    if len(top) < 3 or not _is_orange(*top):
        return replace(source, rows=chain(top, source.rows))
    columns = [
        (name, kind.strip(), set(roles.split())) for name, kind, roles in zip_longest(*top, fillvalue="") if name
    ]
    declared = Declared(
        targets=tuple(name for name, _, roles in columns if roles & _ORANGE_CLASS),
        text=tuple(name for name, kind, _ in columns if kind in _ORANGE_TEXT or " " in kind),
        unused=tuple(name for name, _, roles in columns if roles & _ORANGE_UNUSED),
        weights=tuple(name for name, _, roles in columns if roles & _ORANGE_WEIGHT)[:1],
    )
    return replace(source, rows=chain([top[0], [], []], source.rows), declared=declared)


def _is_orange(names: list[str], types: list[str], roles: list[str]) -> bool:
    kinds = {cell.strip() for cell in types} - {""}
    words = {word for cell in roles for word in cell.split() if "=" not in word}
    return (
        # In place of a type there may be a list of the column's values, with spaces between.
        all(kind in _ORANGE_TYPES or " " in kind for kind in kinds)
        and words <= _ORANGE_CLASS | _ORANGE_UNUSED | _ORANGE_WEIGHT
        and bool(kinds & _ORANGE_TYPES or "class" in words)
        and sum(map(bool, roles)) < len(names)  # a feature has no role, so a full row of letters is data
    )
