"""Asking what the tree should predict and what counts the rows, and telling the guesses made as a table was read."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from dtree_core.common.phrases import listing, numbered
from dtree_core.tables.notes import Note
from dtree_core.tables.sheet import Sheet
from pages.ui import state, widgets

Change = Callable[[Callable[[Sheet], Sheet]], None]  # carries out a change to the sheet in question

TARGET_KINDS = {False: "Classes", True: "A quantity"}
ENCODINGS = {
    "utf-8": "Unicode",
    "cp1252": "Western European",
    "mac-roman": "Western European, old Mac",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}


def ask_target(sheet: Sheet, change: Change, key: str) -> None:
    """And, if it could be either, whether it is classes or a quantity."""
    options = [name for name in sheet.names if name not in sheet.counts]
    shown = sheet.target
    if sheet.counts_classes:
        shown = numbered(listing(sheet.counts, 4, last="or"), options)
        options.append(shown)

    def store(name: str) -> None:
        change(lambda old: old.with_target(name) if name in old.names else old)

    # Not `widgets.choose`: a screen reader would say the backslash that it puts before the question mark.
    st.selectbox(
        "What should the tree predict?", options, options.index(shown), key=state.watch(f"{key}-target", shown, store)
    )
    if sheet.could_be_quantity:
        widgets.choose(
            "Read it as",
            list(TARGET_KINDS),
            sheet.is_quantity,
            lambda new: change(lambda old: old.with_quantity(new)),
            f"{key}-quantity",
            TARGET_KINDS.__getitem__,
            st.segmented_control,
        )


def counts_matter(sheet: Sheet) -> bool:
    return bool(sheet.counts) or any(note.option == "weight" for note in sheet.told)


def ask_counts(sheet: Sheet, change: Change, key: str) -> None:
    options = [name for name in sheet.names if name in sheet.counts or sheet.kind_of(name) in ("number", None)]
    if options:
        st.multiselect(
            "What counts the rows?",
            options,
            key=state.watch(f"{key}-counts", list(sheet.counts), lambda new: change(lambda old: old.with_counts(new))),
            placeholder="No column: each row counts once",
            help="Choose one column if it says how many times each row was seen. "
            "Choose several if each of them counts one class.",
        )


def ask_worksheet(sheet: Sheet, store: Callable[[str], None], key: str) -> None:
    if sheet.worksheet and len(sheet.worksheets) > 1:
        widgets.choose("Sheet", sheet.worksheets, sheet.worksheet, store, f"{key}-worksheet")


def ask_encoding(taken: str | None, store: Callable[[str], None], key: str) -> None:
    """One of the common ones, or any other that is typed."""
    labels = {name: f"{script} ({name})" for name, script in ENCODINGS.items()}
    if taken:
        labels.setdefault(taken, taken)
    names = {label: name for name, label in labels.items()}
    shown = labels[taken] if taken else None
    key = state.watch(f"{key}-encoding", shown, lambda label: store(names.get(label, label.strip())) if label else None)
    at = list(labels).index(taken) if taken else None
    st.selectbox("Encoding", list(names), at, key=key, accept_new_options=True, placeholder="Choose or type one")


def tell(sheet: Sheet, change: Change, key: str) -> None:
    """Each note on the reading, with a button for the other way where no list above offers it."""
    offers = {note.text: offer for note in sheet.told if (offer := _other_way(note))}
    for text in sheet.notes:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            widgets.say(text, kind="note")
            if text in offers:
                label, how = offers[text]
                st.button(widgets.literal(label), key=f"{key}-{label}", on_click=change, args=(how,))


def _other_way(note: Note) -> tuple[str, Callable[[Sheet], Sheet]] | None:
    if note.option == "header":
        label = "Use it as the column names" if note.value else "Use it as an ordinary row"
        return label, partial(Sheet.with_header, has_header=bool(note.value))
    if note.option == "text":
        return f"Use “{note.value}”", partial(Sheet.with_kind, name=str(note.value), kind="text")
    if note.option == "weight":
        if isinstance(note.value, bool):
            return "Count each row once", partial(Sheet.with_counts, names=())
        names = [note.value] if isinstance(note.value, str) else note.value
        return "Use the counts", partial(Sheet.with_counts, names=names)
    return None
