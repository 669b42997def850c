"""Files that declare their columns: Weka's ARFF, and Orange's .tab."""

import io
import re
from dataclasses import replace
from itertools import chain, islice, repeat, zip_longest

from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count
from dtree_core.tables import limits
from dtree_core.tables.source import Declared, Rows, Source

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"(?im)^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S+)")
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^%])*+")
_WEIGHT = re.compile(r"\{([^{}'\"]*)\}$")
_BETWEEN_COMMAS = re.compile(rf"(?:^|,)\s*+({_QUOTED}|[^,]*)")
_BETWEEN_SPACES = re.compile(rf"{_QUOTED}|[^,\s]+")

_ORANGE_TEXT = {"d", "discrete", "s", "string", "text"}
_ORANGE_UNUSED = {"m", "meta", "i", "ignore", "w", "weight"}
_ORANGE_TYPES = {*_ORANGE_TEXT, "c", "continuous", "n", "numeric", "t", "time"}
_ORANGE_CLASS = {"c", "class"}


def arff(text: str) -> Source:
    head, *body = re.split(r"(?im)^[ \t]*@data\b.*", text, maxsplit=1)
    attributes = [(_unquoted(name), kind.lower()) for name, kind in _ATTRIBUTE.findall(head)]
    if not body or not attributes:
        raise InputError("This ARFF file needs @attribute lines and then a @data line.")
    header = [name for name, _ in attributes]
    rows = chain(repeat([], head.count("\n") - 1), [header], _arff_rows(body[0], head.count("\n") + 1, len(header)))
    words = tuple(name for name, kind in attributes if not kind.startswith(("numeric", "real", "integer")))
    return Source(rows, declared=Declared(text=words))


def _arff_rows(body: str, first_line: int, width: int) -> Rows:
    """A row of weight 3 is written out three times, which gives the same tree."""
    size = 0
    for number, whole_line in enumerate(io.StringIO(body), first_line):
        line = _BEFORE_COMMENT.findall(whole_line)[0].strip()
        if line.startswith("{"):
            raise InputError("This ARFF file is in the sparse form. Save it in the ordinary form.")
        if not line:
            continue
        copies = 1
        if weight := _WEIGHT.search(line):
            if not (whole := re.fullmatch(r"(\d{1,9})(\.0*)?", weight[1].strip())):
                raise InputError(f"Line {number} has the weight “{weight[1][:20]}”. Only whole weights can be read.")
            line = line[: weight.start()].rstrip(", \t")
            copies = int(whole[1])
        values = _BETWEEN_COMMAS.findall(line)
        if len(values) != width:
            values = _BETWEEN_SPACES.findall(line)
        if len(values) != width:
            raise InputError(
                f"Line {number} has {count(len(values), 'value')}, but the file declares {count(width, 'attribute')}."
            )
        size += copies * len(line)
        limits.check_bytes(size)
        yield from repeat([_unquoted(value.strip()) for value in values], copies)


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
    )
    return replace(source, rows=chain([top[0], [], []], source.rows), declared=declared)


def _is_orange(names: list[str], types: list[str], roles: list[str]) -> bool:
    kinds = {cell.strip() for cell in types} - {""}
    words = {word for cell in roles for word in cell.split() if "=" not in word}
    return (
        # In place of a type there may be a list of the column's values, with spaces between.
        all(kind in _ORANGE_TYPES or " " in kind for kind in kinds)
        and words <= _ORANGE_CLASS | _ORANGE_UNUSED
        and bool(kinds & _ORANGE_TYPES or "class" in words)
        and sum(map(bool, roles)) < len(names)  # a feature has no role, so a full row of letters is data
    )
