"""What a dot stands for, where it is not simply one row."""

from collections.abc import Iterator

from dtree_core.common.arrays import Ints
from dtree_core.common.phrases import count
from dtree_core.learn.working import Working

UNDRAWN = "This branch has rows of these classes too, but none of them is among the dots."


def sample(drawn: int, rows: int) -> str:
    return f"{drawn} of the {rows:,} rows are drawn. The figures count them all." if drawn < rows else ""


def weights(working: Working, drawn: Ints) -> Iterator[str]:
    here = working.table.weights[drawn]
    if here.max() > 1:
        heaviest = working.table.row_name(drawn[here.argmax()])
        yield f"A stacked dot stands for more than one row: row {heaviest} counts as {count(here.max(), 'row')}."
    if (here < working.whole.weights[working.rows[drawn]]).any():
        yield "A row that had a blank further up was shared between the branches, so only a piece of it is here."
    elif here.min() < 1:
        yield "A dot that is only partly filled counts as less than one row."
