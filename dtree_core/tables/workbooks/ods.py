"""OpenDocument's .ods, as LibreOffice saves it."""

from functools import partial
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from dtree_core.tables.workbooks.sheet_rows import SheetRows, Workbook, shown

TABLE, OFFICE, TEXT, STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text", "style")
)


def opened(xml: bytes) -> Workbook:
    document = ElementTree.fromstring(xml)
    hidden = {
        style.get(f"{STYLE}name")
        for style in document.iter(f"{STYLE}style")
        if style.find(f"*[@{TABLE}display='false']") is not None
    }
    tabs = document.findall(f"{OFFICE}body/{OFFICE}spreadsheet/{TABLE}table")
    return {
        tab.attrib[f"{TABLE}name"]: partial(_fill, tab) for tab in tabs if tab.get(f"{TABLE}style-name") not in hidden
    }


def _fill(tab: Element, sheet: SheetRows) -> None:
    top = 0
    merges = []
    for row in tab.iter(f"{TABLE}table-row"):
        left = 0
        height = _number_of(row, "rows-repeated")
        for cell in row:
            width = _number_of(cell, "columns-repeated")
            sheet.put(top, left, _text(cell), height, width)
            span = _number_of(cell, "rows-spanned"), _number_of(cell, "columns-spanned")
            if span != (1, 1):
                merges.append((top, left, *span))
            left += width
        top += height
    for merge in merges:
        sheet.merge(*merge)


def _number_of(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{TABLE}number-{what}", 1)))


def _text(cell: Element) -> str:
    match cell.get(f"{OFFICE}value-type"):
        case "float" | "currency":
            return shown(float(cell.attrib[f"{OFFICE}value"]))
        case "percentage":
            return shown(float(cell.attrib[f"{OFFICE}value"]) * 100) + "%"
        case "boolean":
            return cell.attrib[f"{OFFICE}boolean-value"].upper()
        case "date":
            return cell.attrib[f"{OFFICE}date-value"].replace("T", " ").removesuffix(" 00:00:00")
    for space in cell.iter(f"{TEXT}s"):
        space.text = " "
    return "\n".join("".join(paragraph.itertext()) for paragraph in cell.findall(f"{TEXT}p"))
