"""Lessons are kept in the learner's own browser, so that a reload or another server finds them again."""

from dataclasses import replace

import streamlit as st

from dtree_core.classroom import saving
from dtree_core.classroom.lesson import Lesson
from dtree_core.classroom.library import library
from pages.ui import state, widgets

MOST_CELLS, MOST_CHARACTERS = 20_000, 150_000

_storage = st.components.v2.component("storage", js=widgets.asset("storage.js"))


def packed(lesson: Lesson) -> str | None:
    """The lesson as text, unless it is too large to keep."""
    if lesson.sheet.grid.size > MOST_CELLS:
        return None
    text = saving.to_link(lesson)
    return text if len(text) <= MOST_CHARACTERS else None


def _kept() -> dict[str, tuple[Lesson | None, str | None]]:
    kept: dict[str, tuple[Lesson | None, str | None]] = state.session().shelf.setdefault("kept", {})
    return kept


def keep_lessons() -> None:
    """Send each lesson's text. "" tells the browser to forget one, and None to leave it as it is."""
    session, kept = state.session(), _kept()
    for name, work in session.works.items():
        if kept.get(name, (None,))[0] is not work.lesson:
            is_untouched = work.lesson == library().lessons.get(name)
            kept[name] = work.lesson, "" if is_untouched else packed(work.lesson)
    lessons = {name: text if name in session.works else "" for name, (_, text) in kept.items()}
    # Until the browser has answered, a changing `run` makes it answer again: an answer can be lost.
    run = session.shelf["run"] = None if session.restored else session.shelf.get("run", 0) + 1
    with st.container(key="unseen"):
        _storage(
            key="storage",
            data={"lessons": lessons, "run": run, "failed": session.shelf.get("storage-failed")},
            on_stored_change=_restore,
            on_failed_change=_give_up,
            on_reconnected_change=lambda: None,
        )


def _restore() -> None:
    session, stored = state.session(), state.widget_value("storage").get("stored")
    if session.restored or not isinstance(stored, dict):
        return
    just_opened = {text for _, text in _kept().values()}
    for name, text in list(stored.items())[: 2 * state.MOST_OWN + len(library().lessons)]:
        ours = library().lessons.get(name)
        if name in session.works and (session.works[name].undos or not ours):
            continue
        if not ours and text in just_opened:  # the same link, opened again
            _kept()[name] = None, ""
            continue
        with state.reporting():
            lesson = saving.from_link(str(text))
            lesson = replace(lesson, story=ours.story) if ours else lesson
            session.works[name] = state.Work(ours or lesson, lesson)
    session.restored, session.address = True, {}  # so that the address is read again


def _give_up() -> None:
    state.session().shelf["storage-failed"] = True


def not_kept() -> list[str]:
    session = state.session()
    if session.shelf.get("storage-failed"):
        return ["This browser is not keeping your work, so a reload would lose it. Save it under Share."]
    if _kept().get(session.current, (None, ""))[1] is None:
        return ["This table is too large for the browser to keep, so a reload would lose it. Save it under Share."]
    return []
