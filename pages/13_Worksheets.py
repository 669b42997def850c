from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from dtree_core.classroom.generate import RANGES, Request
from dtree_core.classroom.themes import theme_for, themes
from dtree_core.classroom.worksheets import preview, worksheets, zipped
from dtree_core.common import phrases
from dtree_core.common.errors import InputError
from dtree_core.explain import methods
from pages.ui import course, state, widgets

NUMBERS = {
    "count": "How many sheets?",
    "rows": "Rows in each table",
    "features": "Features",
    "depth": "Depth of the tree",
    "seed": "Set number",
}


@dataclass
class Order:
    """What was asked for and made. It is still here when the lecturer comes back to the page."""

    choices: dict[str, Any] = field(default_factory=lambda: {"count": 30})
    made_for: Request | None = None
    archive: bytes = b""


def number(name: str) -> None:
    value = getattr(request, name)
    key = state.watch(f"sheets-{name}", value, lambda new: order.choices.update({name: new}))
    st.number_input(NUMBERS[name], *RANGES[name], value, key=key)


def theme_title(name: str) -> str:
    return f"{name.capitalize()} (regression)" if themes()[name].is_quantity else name.capitalize()


course.begin(
    "Would you like worksheets for your class?",
    "Each student gets a different table, with one right answer. You get a worked key for every sheet.",
    wide=True,
)
order = state.part(Order)
settings = order.choices.get("settings", state.settings())
theme = theme_for(order.choices["theme"]) if "theme" in order.choices else theme_for(None, settings.criterion)
numbers = {name: value for name, value in order.choices.items() if name in NUMBERS}
request = Request(theme.name, settings=theme.suit(settings), **numbers)
form, paper = st.columns([2, 3], gap="medium")

with form:
    number("count")
    making = st.container()
    widgets.show(widgets.subheading("What should the tables be like?"), kind="spaced")
    widgets.choose(
        "Theme", list(themes()), request.theme, lambda new: order.choices.update(theme=new), "theme", theme_title
    )
    widgets.choose(
        "Method for the sheets",
        methods.on_offer(request.settings),
        request.settings,
        lambda new: order.choices.update(settings=new),
        "sheets-method",
        methods.title,
    )
    for names in ("rows", "features"), ("depth", "seed"):
        for place, name in zip(st.columns(len(names)), names, strict=True):
            with place:
                number(name)
    widgets.say("The same choices always give the same sheets. For new ones, change the set number.", kind="note")

try:
    with paper:
        widgets.html(preview(request), "card paper")
    with making:
        # With a key it stays the same button when its label changes, so a click straight after typing counts.
        is_asked = st.button(f"Make {phrases.count(request.count, 'sheet')}", type="primary", key="make")
        if is_asked and order.made_for != request:
            bar = st.progress(0.0, "Drawing tables…")
            order.archive = zipped(worksheets(request, lambda share: bar.progress(share, "Writing the keys…")))
            order.made_for = request
            order.choices["settings"] = request.settings
            bar.empty()
        if order.made_for == request:
            st.download_button(
                "Download sheets, keys and answers",
                order.archive,
                "worksheets.zip",
                "application/zip",
                on_click="ignore",
                icon=":material/download:",
            )
            widgets.say(
                "Unzip the file, open all-sheets.html, and print it. Each sheet starts on a new page.", kind="note"
            )
except InputError as problem:
    with making:
        widgets.say(str(problem), kind="warning")
