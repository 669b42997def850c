"""The learner's held-out rows: bringing them in, and what a tree makes of them."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from dtree_core.analysis.testing import Results, results
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count
from dtree_core.explain import testing as explain
from dtree_core.explain.pruning import outcome
from dtree_core.explain.testing.parts import MOST_ROWS
from dtree_core.model.predictor import Model
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree
from dtree_core.render import testing as render
from dtree_core.render import tree_films
from dtree_core.render.film import Film
from dtree_core.tables import cases
from dtree_core.tables.grids import to_csv
from dtree_core.tables.held_out import HeldOut
from dtree_core.tables.matching import Matched
from pages.ui import course, films, pictures, state, widgets

MOST_TYPED_CELLS = 3_000  # more than these are not put back in the box, to be edited there
MOST_FOLLOWED = 100  # rows that can be chosen, to see their way down the tree


@dataclass
class Door:
    waiting: bytes | str | None = None  # reading is left to the page, where its spinner can be seen
    refusal: str = ""
    refused_for: str = ""  # the lesson
    tries: int = 0  # in the uploader's key, since a new key empties it
    taken: int = 0  # in the keys of the box and its popover, which shuts as rows are taken


def rows(tree: Model | None = None) -> Table | None:
    """Coded as the tree's own table is. None if there are none, or if they no longer fit it; `ask` then says why."""
    matched = _matched(tree or state.tree())
    return matched.table if isinstance(matched, Matched) else None


def _matched(tree: Model) -> Matched | InputError | None:
    lesson = state.lesson()
    if not (held_out := lesson.held_out):
        return None
    try:
        return state.remember(HeldOut.matched, held_out, tree, lesson.sheet)
    except InputError as problem:
        return problem


def ask(tree: Model | None = None, noun: str = "test row") -> None:
    """A way to bring rows; or, once there are some, one line to change or remove them. At most once on a page."""
    tree = tree or state.tree()
    door = state.part(Door)
    held_out = state.lesson().held_out
    if held_out:
        with st.container(horizontal=True, vertical_alignment="center", key="held-out"):
            widgets.say(f"You have {count(len(held_out.grid), noun)}.")
            with st.popover("See or change them", key=f"held-out-box-{door.taken}"):
                _ways_in(held_out, noun)
            st.button("Remove them", on_click=_remove, type="tertiary")
    else:
        _ways_in(None, noun)
    _take_waiting(tree)
    with st.empty():
        if door.refusal and door.refused_for == state.session().current:
            kept = "The rows that you had are still in use." if held_out else ""
            widgets.say(f"Those rows cannot be used yet. {door.refusal} {kept}", kind="warning")
    with st.empty():
        matched = _matched(tree)
        if isinstance(matched, InputError):
            widgets.say(
                f"Your {noun}s are safe, but they do not fit the table as it is now. {matched}",
                "Change the rows, or undo your last change to the table, and they will be used again.",
                kind="warning",
            )
        elif matched:
            widgets.say(*map(explain.on_a_page, matched.notes), kind="note")


def _ways_in(held_out: HeldOut | None, noun: str) -> None:
    door = state.part(Door)
    sheet = state.lesson().sheet
    is_small = held_out and held_out.grid.size <= MOST_TYPED_CELLS
    typed = to_csv(held_out.grid, held_out.decimal) if held_out and is_small else ""
    key = f"held-out-{door.taken}-{state.session().current}-{zlib.crc32(typed.encode(errors='replace'))}"
    paste, upload = st.tabs(["Type or paste", "Upload a file"])
    with paste.form("held-out-form", border=False):
        example = to_csv(sheet.grid.iloc[:1, :30], sheet.decimal)[:600]
        label = f"One {noun} on each line, with the same columns as the table. The line of names can be left out."
        st.text_area(label, typed, height=150, placeholder=example, key=key)
        st.form_submit_button("Use these rows", type="primary", on_click=_submit, args=(key,))
    label = f"A file of {noun}s, with the same columns as the table"
    if file := upload.file_uploader(label, key=f"held-out-upload-{door.tries}"):
        door.waiting = file.getvalue()


def _submit(key: str) -> None:
    """A second click, once the rows are taken, finds no box."""
    state.part(Door).waiting = state.widget_value(key)


def _remove() -> None:
    state.part(Door).refusal = ""
    state.update(held_out=None)


def _take_waiting(tree: Model) -> None:
    """Rows that cannot be used never displace those in use."""
    door = state.part(Door)
    if door.waiting is None:
        return
    sheet = state.lesson().sheet
    with st.spinner("Reading the rows…", show_time=True):
        try:
            held_out = HeldOut.read(door.waiting, sheet)
            state.session().check_room(held_out.grid.size)
            state.remember(HeldOut.matched, held_out, tree, sheet)
        except InputError as problem:
            door.refusal = str(problem)
            door.refused_for = state.session().current
        else:
            state.update(held_out=held_out)
            door.refusal = ""
            door.taken += 1
        door.waiting = None
        door.tries += 1
    st.rerun()


def section(tree: Tree) -> None:
    """One quiet line, which opens to the whole test."""
    if part := widgets.section("Test the tree on rows of your own"):
        with part:
            if not state.lesson().held_out:
                widgets.say(explain.invitation())
            ask(tree)
            results_of(tree)
            if rows(tree) and tree.depth:
                course.link("Pruning", "Has it learned accidents? Pruning can tell", ":material/content_cut:")


def results_of(tree: Tree) -> None:
    """Nothing, while there are no rows that fit."""
    if not (table := rows(tree)):
        return
    found = state.remember(results, tree, table)
    widgets.say(explain.in_brief(found), kind="key")
    films.play(Film(render.picture(found)), "test")
    if tree.settings.prune == "reduced-error":
        widgets.say(outcome.FLATTERED, kind="note")
    parts = {part.title: part for part in state.remember(explain.parts, found)}
    titles = list(parts)
    first = "Confusion matrix" if "Confusion matrix" in parts else titles[0]  # the score is told above
    part = parts[widgets.control("What to look at", titles, first, "test-part", widget=st.segmented_control)]
    widgets.html(render.part(part, tree.table))
    if part.lists_rows:
        _offer_every_mistake(found)
        _follow_a_row(found)


def _offer_every_mistake(found: Results) -> None:
    if len(found.wrong_rows) > MOST_ROWS:
        decimal = state.lesson().sheet.decimal
        st.download_button(
            f"Download all {len(found.wrong_rows):,} of them",
            lambda: to_csv(explain.every_mistake(found, decimal), decimal).encode("utf-8-sig"),
            "mistakes.csv",
            "text/csv",
            on_click="ignore",
        )


def _follow_a_row(found: Results) -> None:
    wrong = found.wrong_rows[:MOST_FOLLOWED].tolist()
    if not wrong or not found.tree.depth:
        return
    label = "Follow one of them down the tree"
    row = widgets.control(label, wrong, wrong[0], "test-row", shown=lambda at: f"Row {found.rows.row_name(at)}")
    route = found.route(row)
    pictures.tree_film(lambda: tree_films.travelling(found.tree, route, "test row"), "test-path")


def file_of_cases(tree: Tree) -> None:
    """A fold that predicts for a whole file, and scores the tree if the file has the answers."""
    with st.expander(cases_title(tree)):
        predict_for_a_file(tree, state.remember)


def cases_title(model: Model) -> str:
    return "Classify a file of cases" if model.table.classes else "Predict for a file of cases"


def predict_for_a_file(model: Model, remember: Callable[..., Any]) -> None:
    if not (file := st.file_uploader("Cases, with their columns named as in the table", key="cases")):
        return
    try:
        classified = remember(cases.classify_cases, model, state.lesson().sheet, file.getvalue())
    except InputError as problem:
        widgets.say(str(problem), kind="warning")
        return
    widgets.say(*classified.notes, kind="warning")
    widgets.code("\n".join(classified.csv[:4000].splitlines()[:8]))
    if classified.labelled:
        score = explain.in_brief(remember(results, model, classified.labelled), "case")
        widgets.say(f"This file has the right answers too. {score}", kind="key")
    st.download_button(
        "Download all the predictions",
        lambda: classified.csv.encode("utf-8-sig"),
        "predictions.csv",
        "text/csv",
        on_click="ignore",
    )
