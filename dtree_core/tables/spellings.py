"""The ways in which a column's cells may be written, for an exported program that must read them without us."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from dtree_core.model.table import Column
from dtree_core.tables import cells
from dtree_core.tables.cells import DecimalMark

Marks = dict[str, str]  # what to replace, in this order, to leave a plain number: {"₹": "", ",": ""}

_MEANINGS = {"k": "e3", "(": "-", "−": "-", "–": "-", ",": "."}


def marks(written: Iterable[str], decimal: DecimalMark) -> Marks:
    """For a numeric column with these cells, once they are in lower case."""
    text = "\n".join(cell.lower() for cell in written if cell.lower() not in cells.NUMERIC_BLANKS)
    signs = set(re.findall(r"rs\.|[^\W\d]+|[^\d\n+-]", text)) - {"e"} | {decimal}
    found = {sign: _MEANINGS.get(sign, "") for sign in signs - {"."}}
    group = "," if decimal == "." else "."
    is_used = re.search(rf"\d[{group}]", text)
    if is_used and not re.search(rf"(?<!rs)[{group}](?!(\d\d\d?[{group}])*\d\d\d(?!\d))", text):
        found[group] = ""
    # What is only dropped goes first, and `kg` before `g`.
    return dict(sorted(found.items(), key=lambda mark: (bool(mark[1]), -len(mark[0]), mark[0])))


def code(category: str) -> float | None:
    """The number that pandas, or a database, makes of a code such as `01` or `2.50`."""
    return float(category) if re.fullmatch(r"[-+]?(\d{1,15}\.?\d*|\.\d+)", category, re.ASCII) else None


def lookalikes(column: Column) -> dict[str, list[str]]:
    """For each category, all those that could be taken for it, itself included: `AA` and `Aa`, or `1` and `01`."""
    groups: dict[str | float, list[str]] = defaultdict(list)
    for category in column.codes:
        if category is not None:
            number = code(category.strip())
            groups[cells.fold(unicodedata.normalize("NFKC", category)) if number is None else number].append(category)
    return {category: group for group in groups.values() for category in group}
