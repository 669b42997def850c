"""Changing how the table is read, and adding, renaming and removing columns."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

import streamlit as st

from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.guess import KINDS
from pages.ui import editor, state, widgets

T = TypeVar("T")
MARKS: dict[DecimalMark, str] = {".": "1,234.5", ",": "1.234,5"}


def draw() -> None:
    sheet = state.lesson().sheet
    with st.container(horizontal=True):
        widgets.choose(
            "Target",
            sheet.names,
            sheet.target,
            lambda new: editor.change(lambda old: replace(old, target=new)),
            "target",
        )
        first_row = {True: "Column names", False: "Data"}
        widgets.choose(
            "The first row holds",
            [True, False],
            sheet.had_header,
            lambda new: editor.change(lambda old: old.with_header(new)),
            "header",
            first_row.__getitem__,
        )
        widgets.choose(
            "Numbers look like",
            list(MARKS),
            sheet.decimal,
            lambda new: editor.change(lambda old: replace(old, decimal=new)),
            "decimal",
            MARKS.__getitem__,
        )

    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = widgets.control("Column", sheet.names, sheet.names[0], "column")
        st.text_input("Its name", name, key=state.watch("rename", name, lambda new: _rename(name, new)))
        kind = sheet.kinds.get(name, "ignore")
        widgets.choose(
            "It holds",
            list(KINDS),
            kind,
            lambda new: editor.change(lambda old: old.with_kind(name, new)),
            "kind",
            KINDS.__getitem__,
            disabled=name == sheet.target,
        )
        st.button(
            "Remove",
            on_click=editor.change,
            args=(lambda old: old.without_column(name),),
            disabled=name == sheet.target,
        )
    st.text_input(
        "Add a column",
        placeholder="Its name, then Enter",
        key=state.watch("add-column", "", lambda new: editor.change(lambda old: old.with_column(new))),
    )


def _rename(old: str, new: str) -> None:
    editor.take_edits()
    lesson, new = state.lesson(), new.strip()

    def rekeyed(by_name: Mapping[str, T]) -> dict[str, T]:
        return {new if name == old else name: value for name, value in by_name.items()}

    questions = {
        part: {at: replace(q, feature=new) if q.feature == old else q for at, q in getattr(lesson, part).items()}
        for part in ("picks", "built")
    }
    story = replace(lesson.story, units=rekeyed(lesson.story.units), first_guesses=rekeyed(lesson.story.first_guesses))
    state.edit(None, sheet=lesson.sheet.renamed(old, new), case=rekeyed(lesson.case), story=story, **questions)
    state.work().controls["column"] = new
