"""Ways to bring in a table of one's own. One that cannot be used never displaces the table in use."""

import re
from collections.abc import Callable
from pathlib import PurePath

import streamlit as st

from dtree_core import saving
from dtree_core.lesson import Lesson, Story
from dtree_core.model import InputError
from dtree_core.reading import read_sheet
from dtree_core.sheet import Sheet, to_csv
from pages.ui import state, widgets


def upload() -> None:
    shelf = state.session().shelf
    file = st.file_uploader("A CSV, TSV, xlsx or ARFF file, or a saved lesson", key=f"upload-{shelf.get('uploads', 0)}")
    if file:
        content = file.getvalue()
        is_lesson = content.startswith(saving.MAGIC) or file.name.endswith(".dtree")
        _attempt(
            lambda: saving.from_bytes(content) if is_lesson else _lesson(PurePath(file.name).stem, read_sheet(content))
        )


def paste() -> None:
    with st.form("paste", border=False):
        text = st.text_area("Rows copied from a spreadsheet, a web page or a PDF", height=130)
        if st.form_submit_button("Use this table", type="primary"):
            _attempt(lambda: _lesson("Pasted table", read_sheet(text)))


def blank_grid() -> None:
    with st.form("blank", border=False):
        typed = st.text_input(
            "Column names, with commas between them and the class last", placeholder="Outlook, Wind, Play"
        )
        if st.form_submit_button("Start a blank grid", type="primary"):
            names = [name for name in re.split(r"[,;\t]", typed) if name.strip()]
            _attempt(lambda: _lesson("My table", Sheet.blank(names)), may_be_empty=True)


def _lesson(title: str, sheet: Sheet) -> Lesson:
    return Lesson(Story(title[:60]), sheet)


def _attempt(read: Callable[[], Lesson], may_be_empty: bool = False) -> None:
    shelf, lesson = state.session().shelf, None
    try:
        with st.spinner("Reading the table…", show_time=True):
            lesson = read()
            if not may_be_empty:
                _ = lesson.sheet.table
        state.open_own(lesson)
        shelf.pop("refused", None)
    except InputError as problem:
        shelf["refused"] = str(problem), lesson
    shelf["uploads"] = shelf.get("uploads", 0) + 1  # a new key empties the uploader, and frees the file
    st.rerun()


def outcome() -> None:
    """Why the last table was refused, if it was; then what can be done with the current one."""
    shelf, lesson = state.session().shelf, state.lesson()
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
