from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from dtree_core.classroom.class_list import ClassList, as_lines, read_names
from dtree_core.classroom.request import RANGES, Request
from dtree_core.classroom.themes import theme_for, themes
from dtree_core.classroom.topics import TOPICS
from dtree_core.classroom.worksheets import WorksheetSet, preview, zipped
from dtree_core.common import phrases
from dtree_core.common.errors import InputError
from dtree_core.explain import methods
from dtree_core.model.settings import Settings
from pages.ui import course, state, widgets
from pages.ui.made_set import MadeSet

NUMBERS = {
    "count": "How many sheets?",
    "rows": "Rows in each table",
    "features": "Features",
    "depth": "Depth of the tree",
    "seed": "Set number",
}
USUAL = Request(count=30)


@dataclass
class Order:
    """What was asked for and made. It is still here when the lecturer comes back, and is kept nowhere else."""

    choices: dict[str, Any] = field(default_factory=dict)
    uses_own_table: bool = False
    names: str = ""  # as they stand in the box
    uploads: int = 0
    about_upload: list[str] = field(default_factory=list)
    made_for: tuple[Request, list[str]] | None = None
    notes: list[str] = field(default_factory=list)
    archive: bytes = b""

    def __getitem__(self, name: str) -> Any:
        return self.choices.get(name, getattr(USUAL, name))

    def class_list(self) -> ClassList:
        return read_names(self.names) if self.names.strip() else ClassList([], [])

    def take_names(self, typed: str) -> None:
        """There is then a sheet for each. A list that cannot be read is refused where the sheets are made."""
        self.names = typed
        self.about_upload = []
        with suppress(InputError):
            self.choices["count"] = len(self.class_list().names) or self["count"]

    def take_file(self, content: bytes) -> None:
        """Its names go into the box, where they can be checked and changed."""
        self.uploads += 1
        try:
            read = read_names(content)
        except InputError as problem:
            self.about_upload = [str(problem)]
            return
        self.take_names(as_lines(read.names))
        self.about_upload = read.notes


def number(name: str) -> None:
    key = state.watch(f"sheets-{name}", order[name], lambda new: order.choices.update({name: new}))
    st.number_input(NUMBERS[name], *RANGES[name], order[name], key=key)


def choose(label: str, name: str, options: list[Any], value: Any, shown: Callable[[Any], str]) -> None:
    widgets.choose(label, options, value, lambda new: order.choices.update({name: new}), f"sheets-{name}", shown)


def theme_title(name: str) -> str:
    return f"{name.capitalize()} (regression)" if themes()[name].is_quantity else name.capitalize()


def more_choices() -> None:
    choose("What should the questions be about?", "topic", list(TOPICS), order["topic"], lambda one: TOPICS[one].title)
    key = state.watch("sheets-own", order.uses_own_table, partial(setattr, order, "uses_own_table"))
    st.checkbox("Give each sheet some rows of the table that is open", order.uses_own_table, key=key)
    key = state.watch("sheets-names", order.names, order.take_names)
    st.text_area("Your students' names, one on each line", order.names, key=key)
    st.file_uploader("Or a file with the class list", key=f"class-list-{order.uploads}")
    widgets.say(*order.about_upload, kind="warning")
    widgets.say("The names go into your download. They are not saved, and are in no link.", kind="note")


def make(request: Request, names: list[str]) -> None:
    bar = st.progress(0.0, "Drawing tables…")
    try:
        made = WorksheetSet(request, names, lambda done, total: bar.progress(done / total / 2, "Drawing tables…"))
        files = made.files(lambda done, total: bar.progress((1 + done / total) / 2, "Writing the keys…"))
    finally:
        bar.empty()
    order.archive = state.part(MadeSet).archive = zipped(files)
    order.notes = made.notes
    order.made_for = request, names
    order.choices["settings"] = request.settings


def hand_over() -> None:
    st.download_button(
        "Download sheets, keys and answers",
        order.archive,
        "worksheets.zip",
        "application/zip",
        on_click="ignore",
        icon=":material/download:",
    )
    widgets.say(*order.notes, kind="warning")
    widgets.say(
        "Unzip the file, and print all-sheets.html and short-keys.html. The worked keys are in all-keys.html. "
        "Keep the zip file: you need it to mark the answers, which go in blank-answers.csv.",
        kind="note",
    )
    course.link("Marking", "Mark the answers")


course.begin(
    "Would you like worksheets for your class?",
    "Each student gets a different table, with one right answer. You get a worked key for every sheet.",
    wide=True,
)
order = state.part(Order)
if file := state.widget_value(f"class-list-{order.uploads}"):
    order.take_file(file.getvalue())
table = state.lesson().sheet if order.uses_own_table else None
settings: Settings = order.choices.get("settings", state.settings())
theme = theme_for(order["theme"]) if "theme" in order.choices else theme_for(None, settings.criterion)
if table is not None:
    theme = theme_for(None, "variance" if table.is_quantity else "entropy")  # only to suit the method to the target
settings = theme.suit(settings)
form, paper = st.columns([2, 3], gap="medium")

with form:
    number("count")
    making = st.container()
    widgets.show(widgets.subheading("What should the tables be like?"), kind="spaced")
    with st.empty():
        if table is None:
            choose("Theme", "theme", list(themes()), theme.name, theme_title)
    choose("Method for the sheets", "settings", [*methods.on_offer(settings)], settings, methods.title)
    for pair in ("rows", "features"), ("depth", "seed"):
        for place, name in zip(st.columns(len(pair)), pair, strict=True):
            with place:
                number(name)
    widgets.say("The same choices always give the same sheets. For new ones, change the set number.", kind="note")
    with st.expander("Names, other questions, or your own table"):
        more_choices()

try:
    numbers = {name: order[name] for name in NUMBERS}
    request = Request(theme.name, settings=settings, topic=order["topic"], table=table, **numbers)
    students = order.class_list()
    with paper:
        widgets.html(state.remember(preview, replace(request, count=1), *students.names[:1]), "card paper")
    with making:
        with st.empty():  # always one element, so that the button keeps its place
            widgets.say(*students.notes, kind="warning")
        # With a key it stays the same button when its label changes, so a click straight after typing counts.
        is_asked = st.button(f"Make {phrases.count(request.count, 'sheet')}", type="primary", key="make")
        if is_asked and order.made_for != (request, students.names):
            make(request, students.names)
        if order.made_for == (request, students.names):
            hand_over()
except InputError as problem:
    with making:
        widgets.say(str(problem), kind="warning")
