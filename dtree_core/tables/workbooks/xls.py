"""Excel's old .xls.

calamine unpacks every sheet as it opens a file, and ends the whole process if memory runs out. So it is given a
process of its own, with little memory. Where the system sets no such limit, as on Windows, only that process ends.
"""

import json
import subprocess
import sys
from functools import partial

from dtree_core.tables import limits
from dtree_core.tables.workbooks import xls_process
from dtree_core.tables.workbooks.sheet_rows import SheetRows, Workbook, shown


def opened(content: bytes) -> Workbook:
    run = subprocess.run([sys.executable, "-P", xls_process.__file__], input=content, capture_output=True, check=False)
    if b"memory" in run.stderr.lower():
        limits.check_bytes(xls_process.MEMORY)
    run.check_returncode()
    return {name: partial(_fill, rows, merges) for name, rows, merges in json.loads(run.stdout)}


def _fill(rows: list[list[object]], merges: list[list[list[int]]], sheet: SheetRows) -> None:
    for top, row in enumerate(rows):
        for left, value in enumerate(row):
            sheet.put(top, left, shown(value))
    for (top, left), (bottom, right) in merges:
        sheet.merge(top, left, bottom - top + 1, right - left + 1)
