"""One sheet of a workbook, as rows of text.

Each format has its own reader. calamine opens all three, but it gives no percentages, no formulas and no merged
cells of an ods file, and it lays a whole sheet out in memory before any limit can be checked.
"""

import io
import zipfile
from collections.abc import Iterable

from dtree_core.common.errors import InputError
from dtree_core.tables import limits
from dtree_core.tables.names import find_name
from dtree_core.tables.notes import Note
from dtree_core.tables.source import Source
from dtree_core.tables.workbooks.sheet_rows import SheetRows, Workbook


def read(content: bytes, wanted: str | None) -> Source:
    # A damaged workbook can fail in the zip, the XML or the reader, each with errors of its own.
    try:
        book = _opened(content)
        names = tuple(book)
        if wanted is None:
            name, sheet = _first_table(book)
        else:
            name = find_name(wanted, names, "sheet")
            sheet = SheetRows()
            book[name](sheet)
    except InputError:
        raise
    except Exception:
        raise InputError(
            "This is not an xlsx, xls or ods workbook, or it is damaged or has a password. Save the table as CSV."
        ) from None
    if sheet.unsaved_formula:
        raise InputError(
            f"Cell {sheet.unsaved_formula} of sheet “{name}” holds a formula with no saved value. "
            "Open the workbook in a spreadsheet program, and save it again."
        )
    notes = _choice(name, names) if wanted is None else ()
    return Source(iter(sheet.rows), worksheets=names, worksheet=name, notes=notes)


def _opened(content: bytes) -> Workbook:
    if not content.startswith(b"PK"):
        from dtree_core.tables.workbooks import xls

        return xls.opened(content)
    archive = zipfile.ZipFile(io.BytesIO(content))
    limits.check_bytes(sum(part.file_size for part in archive.infolist()))
    if "content.xml" in archive.namelist():
        from dtree_core.tables.workbooks import ods

        return ods.opened(archive.read("content.xml"))
    from dtree_core.tables.workbooks import xlsx

    return xlsx.opened(content)


def _first_table(book: Workbook) -> tuple[str, SheetRows]:
    """The first sheet with three rows of several cells; failing that, the nearest to it."""
    seen: dict[str, SheetRows] = {}
    size = 0
    for name, fill in book.items():
        sheet = seen[name] = SheetRows(size=size)
        fill(sheet)
        if _wide_rows(sheet.rows) >= 3:
            return name, sheet
        size = sheet.size
    return max(seen.items(), key=lambda named: (_wide_rows(named[1].rows), bool(named[1].rows)))


def _wide_rows(rows: Iterable[list[str]]) -> int:
    return sum(len(row) - row.count("") > 1 for row in rows)


def _choice(name: str, names: tuple[str, ...]) -> tuple[Note, ...]:
    if not (others := [other for other in names if other != name]):
        return ()
    said = (
        f"The workbook has {len(names)} sheets, and “{name}” was read. You can choose another, such as “{others[0]}”."
    )
    return (Note(said, "sheet", others[0]),)
