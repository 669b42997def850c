"""A program that turns an .xls file on standard input into JSON. It imports nothing of ours, to start quickly."""

import io
import json
import sys
from contextlib import suppress

MEMORY = 500 * 2**20


def main() -> None:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # not every system takes the limit
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    names = [tab.name for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible]
    tabs = [book.get_sheet_by_name(name, load_merged_cells=True) for name in names]
    sheets = [(tab.name, tab.to_python(skip_empty_area=False), tab.merged_cell_ranges) for tab in tabs]
    print(json.dumps(sheets, default=str))


if __name__ == "__main__":
    main()
