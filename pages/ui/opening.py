"""Ways to bring in a table of one's own. One that cannot be used never displaces the table in use."""

import re
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from dtree_core.classroom import saving
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.common.errors import InputError
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.sheet import Sheet, to_csv
from pages.ui import state, widgets


def upload() -> None:
    key = f"upload-{state.session().shelf.get('uploads', 0)}"
    label = "A CSV, TSV, xlsx or ARFF file, or a saved lesson"
    if st.file_uploader(label, key=key):
        _queue(_from_file, key)


def paste() -> None:
    with st.form("paste", border=False):
        st.text_area("Rows copied from a spreadsheet, a web page or a PDF", height=130, key="pasted")
        st.form_submit_button("Use this table", type="primary", on_click=_queue, args=(_from_paste, "pasted"))


def blank_grid() -> None:
    with st.form("blank", border=False):
        label = "Column names, with commas between them and the class last"
        st.text_input(label, placeholder="Outlook, Wind, Play", key="names")
        st.form_submit_button("Start a blank grid", type="primary", on_click=_queue, args=(_from_names, "names"))


def _from_file(file: UploadedFile) -> Lesson:
    content = file.getvalue()
    if content.startswith(saving.MAGIC) or file.name.endswith(".dtree"):
        return saving.from_bytes(content)
    return Lesson(Story(PurePath(file.name).stem[:60]), read_sheet(content))


def _from_paste(text: str) -> Lesson:
    return Lesson(Story("Pasted table"), read_sheet(text))


def _from_names(typed: str) -> Lesson:
    return Lesson(Story("My table"), Sheet.blank([name for name in re.split(r"[,;\t]", typed) if name.strip()]))


def _queue(read: Callable[[Any], Lesson], key: str) -> None:
    """The reading is left to the page, where its spinner can be seen."""
    if (given := state.widget_value(key)) is not None:
        state.session().shelf["queued"] = read, given


def _open_queued() -> None:
    shelf, lesson = state.session().shelf, None
    read, given = shelf["queued"]
    with st.spinner("Reading the table…", show_time=True):
        try:
            lesson = read(given)
            if read is not _from_names:
                _ = lesson.sheet.table
            state.open_own(lesson)
            shelf.pop("refused", None)
        except InputError as problem:
            shelf["refused"] = str(problem), lesson
        finally:
            shelf.pop("queued", None)
            shelf["uploads"] = shelf.get("uploads", 0) + 1  # a new key empties the uploader
    st.rerun()


def outcome() -> None:
    """Why the last table was refused, if it was; then what can be done with the current one."""
    shelf, lesson = state.session().shelf, state.lesson()
    if "queued" in shelf:
        _open_queued()
    problem, flawed = shelf.get("refused", ("", None))
    with st.container(key="refusal"):
        if problem:
            widgets.say(f"{problem} The table in use has not changed.", kind="warning")
            with st.container(horizontal=True):
                if flawed:
                    st.button("Open it anyway, to mend it here", on_click=_open_flawed, args=(flawed,))
                st.button("Dismiss", on_click=shelf.pop, args=("refused", None), type="tertiary")
    with st.container(horizontal=True):
        st.download_button(
            "Download this table",
            lambda: to_csv(lesson.sheet.grid, lesson.sheet.decimal).encode("utf-8-sig"),
            "table.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
        )
        if lesson.story.shelf == "own":
            with st.popover("Close this table"):
                st.button("Close it, and remove it from this browser", on_click=state.close_own)


def _open_flawed(lesson: Lesson) -> None:
    with state.reporting():
        state.open_own(lesson)
        state.session().shelf.pop("refused", None)
