"""A grid is a DataFrame in which every cell is text. Making one, naming its columns, and writing it as CSV."""

import csv
from collections.abc import Iterable, Sequence

import pandas as pd

from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.names import column_names

FORMULA_START = r"'*[=+\-@]"


def text_grid(rows: Iterable[Sequence[str]], names: Sequence[str]) -> pd.DataFrame:
    return pd.DataFrame([*rows], columns=[*names], dtype="str")


def headed(grid: pd.DataFrame, has_header: bool) -> pd.DataFrame:
    names = column_names(grid.iloc[0].tolist() if has_header else [""] * grid.shape[1])
    rows = grid.iloc[1:] if has_header else grid
    return rows.set_axis(names, axis=1).reset_index(drop=True)


def to_csv(grid: pd.DataFrame, decimal: DecimalMark = ".") -> str:
    """An apostrophe goes before any text that a spreadsheet would run. Reading the file takes it off again."""

    def inert(column: pd.Series) -> pd.Series:
        risky = column.str.match(FORMULA_START) & ~column.str.fullmatch(r"[-+]([\d.,]*\d([eE][-+]?\d+)?%?)?")
        return column.mask(risky, "'" + column) if risky.any() else column

    header = inert(pd.Series(grid.columns, dtype="str")).tolist()
    safe = pd.DataFrame({at: inert(grid.iloc[:, at]) for at in range(grid.shape[1])})
    # Quotes stop a separator inside a cell from starting a new one, whichever the spreadsheet expects.
    ambiguous = any(column.str.contains(r"[;\t|]").any() for column in (pd.Series(header), *(safe[at] for at in safe)))
    return safe.to_csv(
        header=header,
        index=False,
        sep=";" if decimal == "," else ",",
        lineterminator="\n",
        quoting=csv.QUOTE_ALL if ambiguous else csv.QUOTE_MINIMAL,
    )
