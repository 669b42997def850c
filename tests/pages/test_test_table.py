"""Testing a tree on rows of one's own, on the page."""

import json
import logging
from dataclasses import replace

import pytest
from browsing import download, settle, show_table, shows, upload
from gridding import type_in_cell
from streamlit.testing.v1 import AppTest
from support import CASES

from dtree_core.classroom import saving
from dtree_core.classroom.library import library
from dtree_core.tables.held_out import HeldOut

ROWS = "G,42,65,620,Rejected\nH,38,55,690,Rejected\nI,44,28,720,Approved"


def open_fold(page):
    page.get_by_text("Test the tree on rows of your own").click()
    settle(page)


def test_rows_are_typed_and_outlive_a_refusal_a_reload_an_edit_and_a_link(visit):
    page = visit("Classify")
    open_fold(page)
    box = page.get_by_role("textbox", name="One test row")
    box.fill(ROWS.replace("690", "69O"))
    page.get_by_role("button", name="Use these rows").click()
    shows(page, "“69O” in column “Credit Score”, row 2, is not a number")
    assert "69O" in box.input_value()
    box.fill(ROWS)
    page.get_by_role("button", name="Use these rows").click()
    shows(page, "The tree gets 2 of 3 test rows right")
    settle(page)
    page.reload()
    settle(page)
    open_fold(page)
    shows(page, "The tree gets 2 of 3 test rows right")

    show_table(page)
    page.get_by_role("button", name="Share").click()
    link = saving.as_link(download(page, "Save as a lesson file"))
    page = visit(f"Classify?shared={link}")
    open_fold(page)
    show_table(page)
    type_in_cell(page, 5, 5, "Undecided")
    shows(page, "You have 3 test rows")
    settle(page)
    page.get_by_role("button", name="Undo").click()
    shows(page, "The tree gets 2 of 3 test rows right")

    page.get_by_text("Classify a file of cases").click()
    upload(page, "cases.csv", b"Credit Score,Decision\n700,Approved\n", label="Cases, with")
    shows(page, "This file has the right answers too. The tree gets 1 of 1 case right")


def test_records_of_format_version_1_come_back_from_indexed_db(visit, address):
    page = visit()
    page.evaluate(
        """(held) => new Promise((done) => {
            indexedDB.open("decision-tree-tutor").onsuccess = ({ target }) => {
                const change = target.result.transaction(["records", "tables", "steps"], "readwrite");
                for (const [name, { table, steps, ...record }] of Object.entries(held)) {
                    change.objectStore("records").put({ name, ...record }, name);
                    change.objectStore("tables").put(table, name);
                    steps.forEach((step, at) => change.objectStore("steps").put(step, [name, at]));
                }
                change.oncomplete = () => done();
            };
        })""",
        json.loads((CASES / "saved" / "e2ff76a" / "indexed-db.json").read_text(encoding="utf-8")),
    )
    page.goto(f"{address}/Parent_entropy?lesson=own-hours")
    settle(page)
    shows(page, "3.379")  # the entropy of eleven classes


def fold_script():
    from pages.ui import state, testing

    testing.ask()
    testing.results_of(state.tree())


def fold_on(name, rows):
    app = AppTest.from_function(fold_script, default_timeout=60).run()
    session = app.session_state.session
    session.switch_to(name)
    work = session.work()
    work.change(replace(work.lesson, held_out=HeldOut.read(rows, library().lessons[name].sheet)))
    return app, work


def said(app):
    assert not app.run().exception
    return " ".join(element.proto.body for element in app.get("html"))


def test_rows_that_no_longer_fit_are_kept_and_never_logged(caplog, capfd):
    caplog.set_level(logging.WARNING)
    app, work = fold_on("credit_card", "Credit Score,Decision\n700,Zebedee")
    assert "0 of 1 test row right" in said(app)
    work.change(replace(work.lesson, sheet=work.lesson.sheet.without_column("Credit Score")))
    assert "Your test rows are safe, but they do not fit" in said(app)
    assert "which these rows do not have" in said(app)
    work.undo()
    assert "0 of 1 test row right" in said(app)
    assert "Zebedee" not in caplog.text + "".join(capfd.readouterr())


@pytest.mark.parametrize(("part", "figure"), [("Row by row", "−3"), ("The average error", "2.121"), ("R²", "0.893")])
def test_each_part_of_a_quantity_s_test_is_shown(part, figure):
    app, work = fold_on("rent", "25,Suburb,8\n70,Centre,21")
    work.controls["test-part"] = part
    assert figure in said(app).partition("R² is 0.893")[2]
