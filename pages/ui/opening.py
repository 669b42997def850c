"""Ways to bring in a table of one's own. One that cannot be used never displaces the table in use."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePath

import streamlit as st

from dtree_core.classroom import saving
from dtree_core.classroom.lesson import Lesson
from dtree_core.classroom.own_tables import TableFile, holds_work, own_lesson, with_choices
from dtree_core.common.errors import InputError
from dtree_core.tables.sheet import Sheet
from pages.ui import editor, guesses, state, widgets


@dataclass(frozen=True)
class Refusal:
    """Why a table was not opened, and as much of it as could be read."""

    reason: str
    file: TableFile | None = None
    lesson: Lesson | None = None


@dataclass
class Door:
    queued: Callable[[], None] | None = None  # reading is left to the page, where its spinner can be seen
    refusal: Refusal | None = None
    files: dict[str, TableFile] = field(default_factory=dict)  # by lesson: those that could be read another way
    tries: int = 0  # in the uploader's key, since a new key empties it
    opened: int = 0  # in the keys of the fold and its boxes, which shut and empty as a table opens


def _door() -> Door:
    return state.part(Door)


def _queue(action: Callable[..., None], *arguments: object) -> None:
    _door().queued = partial(action, *arguments)


def ways_in() -> None:
    door = _door()
    with st.expander("Use your own table", key=f"ways-in-{door.opened}"):
        upload, paste, blank = st.tabs(["Upload a file", "Paste", "Blank grid"])
        label = "A CSV or Excel file works well. So do .tsv, .ods, Weka and Orange files, and saved lessons."
        if file := upload.file_uploader(label, key=f"upload-{door.tries}"):
            _queue(_from_file, file.name, file.getvalue())
        with paste.form("paste", border=False):
            key = f"pasted-{door.opened}"
            st.text_area("Rows copied from a spreadsheet, a web page or a PDF can be pasted here.", height=130, key=key)
            st.form_submit_button("Use this table", type="primary", on_click=_submit, args=(_from_paste, "pasted"))
        with blank.form("blank", border=False):
            key = f"names-{door.opened}"
            label = "Column names, with commas between them. Put the one to predict last."
            st.text_input(label, placeholder="Outlook, Wind, Play", key=key)
            st.form_submit_button("Start a blank grid", type="primary", on_click=_submit, args=(_from_names, "names"))
    _run_queued()


def _submit(action: Callable[[str], None], box: str) -> None:
    """A second click, once the table is open, finds the box empty."""
    if typed := state.widget_value(f"{box}-{_door().opened}"):
        _queue(action, typed)


def _run_queued() -> None:
    door = _door()
    door.files = {name: file for name, file in door.files.items() if name in state.lessons()}
    if not door.queued:
        return
    with st.spinner("Reading the table…", show_time=True):
        try:
            door.queued()
        except InputError as problem:
            door.refusal = Refusal(str(problem))
        finally:
            door.queued = None
            door.tries += 1
    st.rerun()


def _from_file(name: str, content: bytes) -> None:
    if content.startswith(saving.MAGIC) or name.lower().endswith(".dtree"):
        _open_if_usable(saving.from_bytes(content), None)
    else:
        _read(TableFile(PurePath(name).stem[:60], content))


def _from_paste(text: str) -> None:
    _read(TableFile("Pasted table", text))


def _from_names(typed: str) -> None:
    sheet = Sheet.blank([name for name in re.split(r"[,;\t]", typed) if name.strip()])
    _open(own_lesson("My table", sheet, state.lesson().settings), None)


def _read(file: TableFile) -> None:
    try:
        sheet = file.read()
    except InputError as problem:
        _door().refusal = Refusal(str(problem), file)
    else:
        _open_if_usable(own_lesson(file.title, sheet, state.lesson().settings), file)


def _open_if_usable(lesson: Lesson, file: TableFile | None) -> None:
    try:
        _ = lesson.sheet.table
    except InputError as problem:
        _door().refusal = Refusal(str(problem), file, lesson)
    else:
        _open(lesson, file)


def _open(lesson: Lesson, file: TableFile | None) -> None:
    door = _door()
    state.open_own(lesson)
    door.refusal = None
    door.opened += 1
    if file and (file.encoding or lesson.sheet.encoding or len(lesson.sheet.worksheets) > 1):
        door.files[state.session().current] = file


def questions() -> None:
    """About the table that has just been refused; or else about the learner's own, if it is the one in use."""
    if refused := _door().refusal:
        _ask_of_refused(refused)
    elif state.lesson().story.shelf == "own":
        _ask_of_own()


def _ask_of_own() -> None:
    name, sheet = state.session().current, state.lesson().sheet
    with st.container(key="card-guesses"):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            guesses.ask_target(sheet, editor.change, "own")
            if guesses.counts_matter(sheet):
                guesses.ask_counts(sheet, editor.change, "own")
            if file := _door().files.get(name):
                _ask_of_file(file, sheet, partial(_queue, _reopen, name), "own")
        guesses.tell(sheet, editor.change, "own")


def _ask_of_file(file: TableFile, sheet: Sheet, read: Callable[[TableFile], None], key: str) -> None:
    guesses.ask_worksheet(sheet, lambda chosen: read(replace(file, worksheet=chosen)), key)
    if taken := file.encoding or sheet.encoding:
        guesses.ask_encoding(taken, lambda chosen: read(replace(file, encoding=chosen)), key)


def _reopen(name: str, file: TableFile) -> None:
    """In the old one's place; or beside it, if it holds work that would be lost."""
    if name not in _door().files:
        return
    old, first = state.work(name).lesson, _door().files[name].read()
    with state.reporting():
        _open(Lesson(old.story, with_choices(file.read(), first, old.sheet), old.settings), file)
        if holds_work(old, first):
            state.session().notices.append(f"Your work on “{old.story.title}” is kept. You will find it under Lesson.")
        else:
            state.close_own(name)
            state.rename_own(state.session().current, old.story.title)


def _ask_of_refused(refused: Refusal) -> None:
    """Why it was refused, and the choices that may let it open."""
    file, lesson = refused.file, refused.lesson
    with st.container(key="card-refusal"):
        subject = f"“{lesson.story.title}”" if lesson else "Your table"
        widgets.say(
            f"{subject} is not open yet. {refused.reason}", "The table that you were using is safe.", kind="warning"
        )
        if lesson:

            def change(how: Callable[[Sheet], Sheet]) -> None:
                with state.reporting():
                    _queue(_open_if_usable, replace(lesson, sheet=how(lesson.sheet)), file)

            with st.container(horizontal=True, vertical_alignment="bottom"):
                guesses.ask_target(lesson.sheet, change, "refused")
                if guesses.counts_matter(lesson.sheet):
                    guesses.ask_counts(lesson.sheet, change, "refused")
                if file:
                    _ask_of_file(file, lesson.sheet, partial(_queue, _reread_refused, lesson, file), "refused")
            guesses.tell(lesson.sheet, change, "refused")
        with st.container(horizontal=True, vertical_alignment="center"):
            if lesson:
                st.button("Open it anyway, and mend it here", on_click=_queue, args=(_open_anyway, refused))
            elif file and file.depends_on_encoding:
                with st.popover("Say which alphabet it uses"):
                    guesses.ask_encoding(None, lambda chosen: _queue(_read, replace(file, encoding=chosen)), "refused")
            st.button("Dismiss", on_click=_dismiss, type="tertiary")


def _reread_refused(lesson: Lesson, old: TableFile, file: TableFile) -> None:
    with state.reporting():
        _open_if_usable(replace(lesson, sheet=with_choices(file.read(), old.read(), lesson.sheet)), file)


def _open_anyway(refused: Refusal) -> None:
    if refused is _door().refusal and refused.lesson:  # not on a second click
        _open(refused.lesson, refused.file)


def _dismiss() -> None:
    _door().refusal = None
