"""The Worksheets page, and its sheets on paper."""

import io
import re
import zipfile

from browsing import download, settle, shows

from dtree_core.classroom.generate import Request
from dtree_core.classroom.worksheets import worksheets
from dtree_core.model.settings import METHODS


def test_a_sheet_prints_on_two_pages_and_its_short_key_on_half_of_one(browser):
    largest = {"rows": 30, "features": 6, "depth": 4, "count": 2, "settings": METHODS["ID3"].settings(True)}
    page = browser.new_page()
    for request in Request(count=2), Request("delivery", **largest), Request("delivery", topic="pruning", **largest):
        files = worksheets(request)
        for name, pages in ("all-sheets.html", 4), ("short-keys.html", 1):
            page.set_content(files[name])
            for paper in "A4", "Letter":
                assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == pages, (request, name, paper)
    page.close()


def test_a_class_list_goes_on_the_sheets_and_nowhere_else(visit):
    page = visit("Worksheets?lesson=play_tennis")
    page.get_by_text("Names, other questions, or your own table").click()
    page.get_by_text("Give each sheet some rows").click()
    settle(page)
    register = {"name": "class.csv", "mimeType": "text/csv", "buffer": b"ID,Name\n1,Quilla Zed\n2,Bo\n3,Bo\n"}
    page.get_by_test_id("stFileUploader").filter(has_text="class list").locator("input").set_input_files(register)
    shows(page, "Name: Quilla Zed")
    shows(page, "repeats a name")
    page.get_by_role("button", name="Make 3 sheets").click()
    archive = zipfile.ZipFile(io.BytesIO(download(page, "Download sheets")))
    assert b"\nBo (2),3," in archive.read("blank-answers.csv")
    assert archive.read("table-001.csv").decode("utf-8-sig").startswith("Outlook,")
    assert "Quilla" not in page.url + page.evaluate("JSON.stringify([localStorage, sessionStorage])")
