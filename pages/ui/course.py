"""The pages in order, and the links between them."""

from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

import streamlit as st
from streamlit.navigation.page import Page

from dtree_core.common.errors import InputError
from dtree_core.render.html import markup
from pages.ui import address, widgets

_in_shell = ContextVar("in_shell", default=False)


class Stage(NamedTuple):
    script: str
    short: str
    title: str

    @property
    def path(self) -> str:
        return self.script.partition("_")[2]


STEPS = 8  # after Home; the rest are extras
COURSE = [
    Stage("0_Home", "Home", "Decision Tree Tutor"),
    Stage("1_Dataset", "Table", "The table"),
    Stage("2_Parent_entropy", "Entropy", "Parent entropy"),
    Stage("3_Best_feature", "Best feature", "Best feature"),
    Stage("4_Root_node", "Root", "Root node"),
    Stage("5_Child_entropy", "Gain", "Child entropy and gain"),
    Stage("6_Whole_tree", "Whole tree", "Whole tree"),
    Stage("7_Classify", "Classify", "Classify"),
    Stage("8_Tree_vs_network", "Network", "Tree vs network"),
    Stage("9_Build_your_own", "Build your own", "Build your own"),
    Stage("10_Overfitting", "Overfitting", "Overfitting"),
    Stage("11_Code", "Code", "Code"),
    Stage("12_Practice", "Practice", "Practice"),
    Stage("13_Worksheets", "Worksheets", "Worksheets"),
]


def script(path: str) -> Path:
    return Path(__file__).parent.parent / f"{next(stage.script for stage in COURSE if stage.path == path)}.py"


def navigate() -> tuple[list[Page], Page]:
    pages = [st.Page(script(stage.path), title=stage.title, default=stage is COURSE[0]) for stage in COURSE]
    return pages, st.navigation(pages, position="hidden")


def run(page: Page) -> None:
    entered = _in_shell.set(True)
    try:
        page.run()
    except InputError as problem:
        widgets.explain_problem(problem)
    finally:
        _in_shell.reset(entered)


def begin(title: str = "", lead: str = "") -> None:
    """The first call of every page."""
    if not _in_shell.get():
        # Until app.py has run once, Streamlit answers a deep link with the page alone. This starts the shell.
        navigate()
        st.rerun()
    if title:
        heading(title, lead)


def heading(title: str, lead: str) -> None:
    widgets.html(markup('<h1>{}</h1><p class="lead">{}</p>', title, lead))


def link(path: str, label: str, icon: str | None = None, **changes: str) -> None:
    st.page_link(script(path), label=widgets.literal(label), icon=icon, query_params=address.query(**changes))


def top_links(pages: list[Page], current: Page) -> None:
    query = address.query()
    with st.container(key="course", horizontal=True, gap=None, vertical_alignment="center"):
        for at, (stage, page) in enumerate(zip(COURSE, pages, strict=True)):
            label = f"`{at}` {stage.short}" if 1 <= at <= STEPS else stage.short
            st.page_link(page, label=f"**{label}**" if page is current else label, query_params=query)


def back_and_next(pages: list[Page], current: Page) -> None:
    at, query = pages.index(current), address.query()
    with st.container(key="footer", horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        st.page_link(
            pages[max(at - 1, 0)], label="Back", icon=":material/arrow_back:", query_params=query, disabled=not at
        )
        place = f"Step {at} of {STEPS}" if 1 <= at <= STEPS else "Going further" if at else f"{STEPS} short steps"
        done = min(at, STEPS) / STEPS
        st.html(
            markup('<div class="tutor place">{}<span><i style="width:{:.0%}"></i></span></div>', place, done),
            width="content",
        )
        onward = (at + 1) % len(pages)
        st.page_link(
            pages[onward],
            label=f"Next: {COURSE[onward].short}",
            icon=":material/arrow_forward:",
            icon_position="right",
            query_params=query,
        )
