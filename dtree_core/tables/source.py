"""What every kind of file is first turned into: rows of text, and whatever the file says about them."""

from collections.abc import Collection, Iterator
from dataclasses import astuple, dataclass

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

    def among(self, names: Collection[str]) -> "Declared":
        """By the names that the columns were given, without those that were left out for being empty."""

        def present(declared: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(name for written in declared if (name := " ".join(written.split())) in names)

        return Declared(*map(present, astuple(self)))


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
