"""Excel's .xlsx."""

import io
import re
import warnings
from functools import partial
from typing import Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell

# The public readers either drop merged cells or make an object for every empty cell up to the last styled one.
# So we use the parser behind them, and requirements.txt holds openpyxl to one minor version.
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from dtree_core.tables.workbooks.sheet_rows import SheetRows, Workbook, shown

_LITERAL = re.compile(r'"[^"]*"|[\\_*].')  # the parts of a number format that are only printed


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell = super().parse_cell(element)
        # A formula whose value is empty text is saved with the type `str`.
        if cell["value"] is None and element.get("t") != "str" and element.find(FORMULA_TAG) is not None:
            cell["data_type"] = "f"
        return cell


def opened(content: bytes) -> Workbook:
    warnings.filterwarnings("ignore", module="openpyxl")  # they are about styles and extensions, which we do not read
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    return {tab.title: partial(_fill, tab) for tab in book.worksheets if tab.sheet_state == "visible"}


def _fill(tab: Any, sheet: SheetRows) -> None:
    book = tab.parent
    with tab._get_source() as xml:
        parser = _Parser(xml, tab._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats)
        for _, row in parser.parse():
            for parsed in row:
                cell = ReadOnlyCell(tab, **parsed)
                if parsed["data_type"] == "f":
                    sheet.unsaved_formula = sheet.unsaved_formula or cell.coordinate
                    text = "="  # so that the sheet is still seen to hold a table
                else:
                    text = _text(cell)
                sheet.put(parsed["row"] - 1, parsed["column"] - 1, text)
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        sheet.merge(merged.min_row - 1, merged.min_col - 1, merged.size["rows"], merged.size["columns"])


def _text(cell: Any) -> str:
    if cell.value is None or cell.data_type != "n" or "%" not in (cell.number_format or ""):
        return shown(cell.value)
    is_fraction = "%" in _LITERAL.sub("", cell.number_format)
    return shown(cell.value * 100 if is_fraction else cell.value) + "%"
