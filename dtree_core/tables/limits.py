"""The largest table that is taken."""

from dtree_core.common.errors import InputError

ROWS = 1_000_000
COLUMNS = 1_000
CLASSES = 100
MEGABYTES = 50
BYTES = MEGABYTES * 2**20
SPARE = 50  # rows and columns allowed past the limits, for titles and margins


def check_bytes(size: int) -> None:
    if size > BYTES:
        raise InputError(f"The file holds more than {MEGABYTES} MB (unpacked), which is the limit.")


def check_shape(rows: int, columns: int) -> None:
    if rows > ROWS:
        raise InputError(f"The table has more than {ROWS:,} rows, which is the limit.")
    if columns > COLUMNS:
        raise InputError(f"The table has more than {COLUMNS:,} columns, which is the limit.")


def check_classes(target: str, classes: int, all_numbers: bool) -> None:
    if classes > CLASSES:
        hint = "It looks like a quantity, not a class. Have it read as one, or choose" if all_numbers else "Choose"
        raise InputError(
            f"“{target}” has {classes:,} different values, and the limit is {CLASSES} classes. "
            f"{hint} another column as the target."
        )
