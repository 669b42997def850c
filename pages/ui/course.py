"""Running a page inside the shell, and what a page asks of the shell: its heading, its room and its links."""

from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlencode

import streamlit as st
from streamlit.navigation.page import Page

from dtree_core.common.errors import InputError
from dtree_core.render.html import markup
from pages.ui import address, assets, signposts, state, widgets
from pages.ui.contents import HOME, PAGES, Entry

_in_shell = ContextVar("in_shell", default=False)


@dataclass
class Journey:
    last_on_road: Entry = HOME  # where Back leads from a page beyond the steps


@cache
def _pages() -> list[Page]:
    return [st.Page(entry.file, title=entry.title, default=entry == HOME) for entry in PAGES.values()]


def navigate() -> Page:
    """Making a page searches the disk, so it is done once. Streamlit marks the one that it runs, so it gets copies."""
    return st.navigation([copy(page) for page in _pages()], position="hidden")


def show_the_way(page: Page) -> None:
    """Every link of both bars, as one element."""
    here, journey = PAGES.get(page.url_path, HOME), state.part(Journey)
    if here in signposts.ROAD:
        journey.last_on_road = here
    is_quantity = state.lesson().sheet.is_quantity
    assets.component("shell")(
        key="shell",
        data={
            "page": here.path,
            "query": urlencode(address.query()),
            "top": signposts.top(here, state.is_presenting(), is_quantity),
            "bottom": signposts.bottom(here, journey.last_on_road, is_quantity),
        },
    )


def run(page: Page) -> None:
    entered = _in_shell.set(True)
    try:
        page.run()
    except InputError as problem:
        widgets.explain_problem(problem)
    finally:
        _in_shell.reset(entered)


def begin(question: str = "", lead: str = "", wide: bool = False) -> None:
    """The first call of every page. A `wide` one has the table put away until the learner asks for it."""
    if not _in_shell.get():
        # Until app.py has run once, Streamlit answers a deep link with the page alone. This starts the shell.
        navigate()
        st.rerun()
    if wide:
        st.html('<div class="wide-page"></div>')
    if question:
        heading(question, lead)


def heading(question: str, lead: str = "") -> None:
    widgets.html(markup('<h1>{}</h1><p class="lead">{}</p>', question, lead), "heading")


def link(path: str, label: str, icon: str | None = None, **changes: str) -> None:
    st.page_link(PAGES[path].file, label=widgets.literal(label), icon=icon, query_params=address.query(**changes))
