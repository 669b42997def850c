"""xlsx, ods and xls."""

import io
import zipfile

import openpyxl
import pytest
from support import CASES

from dtree_core import InputError
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.workbooks import ods

XLS = (CASES / "awkward" / "other_workbook.xls").read_bytes()


def xlsx(rows, merges=(), formats=None):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    for address, number_format in (formats or {}).items():
        book.active[address].number_format = number_format
    book.save(saved)
    return saved.getvalue()


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def ods_of(**sheets):
    prefixes = {"office": ods.OFFICE, "table": ods.TABLE, "text": ods.TEXT}
    spaces = " ".join(f'xmlns:{prefix}="{name.strip("{}")}"' for prefix, name in prefixes.items())
    tabs = "".join(f'<table:table table:name="{name}">{"".join(rows)}</table:table>' for name, rows in sheets.items())
    body = f"<office:body><office:spreadsheet>{tabs}</office:spreadsheet></office:body>"
    return zipped({"content.xml": f"<office:document-content {spaces}>{body}</office:document-content>"})


def row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def cell(text="", attributes=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def cells_of(content, **options):
    sheet = read_sheet(content, **options)
    return [sheet.names, *sheet.grid.to_numpy().tolist()]


def test_an_ods_file():
    margin = cell(attributes='table:number-columns-repeated="16000"')
    share = cell("65%", 'office:value-type="percentage" office:value="0.654"')
    days = [
        row(cell("Sky"), cell("Wet<text:s/>air"), cell("Play"), margin),
        row(cell("Sun", 'table:number-rows-spanned="3"'), share, cell("yes")),
        row(
            "<table:covered-table-cell/>", cell("7", 'office:value-type="float" office:value="7"'), cell("no"), times=2
        ),
        row(margin, times=1_048_000),
    ]
    content = ods_of(Cover=[row(cell("Week 3"))], Days=days)
    assert cells_of(content) == [["Sky", "Wet air", "Play"], ["Sun", "65.4%", "yes"], *[["Sun", "7", "no"]] * 2]
    assert read_sheet(content).worksheets == ("Cover", "Days")


def test_merged_cells_repeat_their_value_but_a_title_does_not():
    rows = [["Week 3"], ["a", "b", "y"], ["p", None, "yes"], ["q", "r", "no"], [None, "r", "no"]]
    content = xlsx(rows, ["A1:C1", "A3:B3", "A4:A5"])
    assert cells_of(content) == [["a", "b", "y"], ["p", "p", "yes"], ["q", "r", "no"], ["q", "r", "no"]]


def test_a_header_of_two_rows_with_merged_cells():
    rows = [["Day", "Weather", None, "Play"], [None, "Wind", "Heat", None], [1, 5, 7, "no"], [2, 6, 7, "yes"]]
    assert read_sheet(xlsx(rows, ["A1:A2", "B1:C1", "D1:D2"])).names == ["Day", "Wind", "Heat", "Play"]


def test_percentages_read_as_they_are_shown():
    content = xlsx([["x", "y"], [0.65, "a"], [65, "a"], [65, "b"]], formats={"A2": "0%", "A3": '0"%"', "A4": r"0\%"})
    assert read_sheet(content).grid["x"].tolist() == ["65%"] * 3


def test_empty_cells_far_to_the_right_are_passed_over():
    rows = [["x", "y"], *[[1, "a"], [2, "b"]] * 50]
    assert cells_of(xlsx(rows, formats={f"XFD{at}": "0.0" for at in range(1, 102)})) == cells_of(xlsx(rows))


def one_long_string_in_every_row():
    book = zipfile.ZipFile(io.BytesIO(xlsx([])))
    parts = {name: book.read(name).decode() for name in book.namelist()}
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    rows = '<row><c t="s"><v>0</v></c><c><v>1</v></c></row>' * 20_000
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet {space}><sheetData>{rows}</sheetData></worksheet>"
    parts["xl/sharedStrings.xml"] = f"<sst {space}><si><t>{'x' * 30_000}</t></si></sst>"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    return zipped(parts | {"[Content_Types].xml": parts["[Content_Types].xml"].replace("</Types>", listed)})


REFUSALS = {
    "more than 50 MB": one_long_string_in_every_row,
    "50 MB": lambda: ods_of(A=[row(cell("x" * 100), cell("y"), times=900_000)]),
    "1,000 columns": lambda: ods_of(A=[row(cell("x", 'table:number-columns-repeated="999999999"'))]),
    "1,000,000 rows": lambda: ods_of(A=[row(cell("x"), times=10**12)]),
    "Cell B3 of sheet “Sheet” holds a formula with no saved value": lambda: xlsx([["x", "y"], [1, 2], [2, "=A3*2"]]),
    "damaged": lambda: XLS[:2000],
    "not an xlsx, xls or ods workbook": lambda: zipped({"essay.txt": "words"}),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_the_cause(cause):
    with pytest.raises(InputError, match=cause):
        read_sheet(REFUSALS[cause]())


@pytest.mark.parametrize(
    ("content", "cause"),
    [(XLS, "no sheet “Data”. The sheets are “plants”"), ("x,y", "not a workbook")],
    ids=["xls", "csv"],
)
def test_a_sheet_that_is_not_there(content, cause):
    with pytest.raises(InputError, match=cause):
        read_sheet(content, worksheet="Data")
