"""Changing how the table is read, and adding, renaming and removing columns."""

from dataclasses import replace

import streamlit as st

from dtree_core.classroom.renaming import with_column_renamed
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.guess import KINDS
from dtree_core.tables.sheet import Sheet
from pages.ui import editor, state, widgets

FIRST_ROW = {True: "Column names", False: "An example, like the other rows"}
MARKS: dict[DecimalMark, str] = {".": "1,234.5", ",": "1.234,5"}
NO_COLUMN = ""  # no column has this name


def draw() -> None:
    sheet = state.lesson().sheet
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _one_column(sheet)
    with st.container(horizontal=True):
        st.text_input(
            "Add a column",
            placeholder="Type a name, then press Enter",
            key=state.watch("add-column", "", lambda new: editor.change(lambda old: old.with_column(new))),
        )
        widgets.choose(
            "The first row holds",
            list(FIRST_ROW),
            sheet.had_header,
            lambda new: editor.change(lambda old: old.with_header(new)),
            "header",
            FIRST_ROW.__getitem__,
        )
        widgets.choose(
            "Numbers are written like this",
            list(MARKS),
            sheet.decimal,
            lambda new: editor.change(lambda old: replace(old, decimal=new)),
            "decimal",
            MARKS.__getitem__,
        )


def _one_column(sheet: Sheet) -> None:
    """Once a column is removed none is chosen, so that a second click finds nothing to remove."""
    name = widgets.control(
        "Column", [NO_COLUMN, *sheet.names], NO_COLUMN, "column", shown=lambda one: one or "Choose one to change"
    )
    is_fixed = name in (NO_COLUMN, sheet.target, *sheet.counts)
    st.text_input(
        "Its name", name, key=state.watch("rename", name, lambda new: _rename(name, new)), disabled=name == NO_COLUMN
    )
    widgets.choose(
        "It holds",
        list(KINDS),
        sheet.kind_of(name) or "ignore",
        lambda new: editor.change(lambda old: old.with_kind(name, new)),
        "kind",
        KINDS.__getitem__,
        disabled=is_fixed,
    )
    lesson = state.session().current
    must_stay = is_fixed and name not in sheet.counts
    st.button("Remove", key=f"remove-{lesson}-{name}", on_click=_remove, args=(lesson, name), disabled=must_stay)


def _remove(lesson: str, name: str) -> None:
    if lesson == state.session().current and name in state.lesson().sheet.names:
        editor.change(lambda old: old.without_column(name))


def _rename(old: str, typed: str) -> None:
    editor.take_edits()
    lesson = state.lesson()
    if old in lesson.sheet.names:
        renamed = with_column_renamed(lesson, old, typed)
        state.edit(None, **vars(renamed))
        state.work().controls["column"] = renamed.sheet.names[lesson.sheet.names.index(old)]
