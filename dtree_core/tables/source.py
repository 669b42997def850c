"""What every kind of file is first turned into: rows of text, and whatever the file says about them."""

from collections.abc import Iterator
from dataclasses import dataclass

from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.notes import Note

Rows = Iterator[list[str]]


@dataclass(frozen=True)
class Declared:
    """What an ARFF or Orange file says of its columns, by their names."""

    targets: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()
    weights: tuple[str, ...] = ()


@dataclass(frozen=True)
class Source:
    rows: Rows
    separator: str | None = None  # None where cells have places of their own, as in a workbook
    declared: Declared | None = None  # if so, the first row is a header
    encoding: str | None = None  # None for Unicode
    worksheets: tuple[str, ...] = ()
    worksheet: str | None = None
    notes: tuple[Note, ...] = ()

    @property
    def decimal(self) -> DecimalMark:
        """The mark that is usual in this kind of file."""
        return "," if self.separator == ";" else "."
