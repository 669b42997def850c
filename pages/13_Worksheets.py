import streamlit as st

from dtree_core.classroom.generate import RANGES, Request, themes
from dtree_core.classroom.worksheets import preview, worksheets, zipped
from dtree_core.common import phrases
from dtree_core.common.errors import InputError
from dtree_core.model.settings import Settings
from pages.ui import course, panel, state, widgets

course.begin(
    "Worksheets",
    "A different table for each student, each with one right answer, a worked key, and a file of answers for marking.",
)
shelf, settings = state.session().shelf, state.lesson().settings
form, paper = st.columns([2, 3], gap="medium")

with form:
    theme = st.selectbox("Theme", list(themes()), index=list(themes()).index(Request.theme), format_func=str.capitalize)
    methods = list(panel.CHOICES)
    method = st.selectbox(
        "Criterion", methods, methods.index((settings.criterion, settings.splits)), panel.CHOICES.__getitem__
    )
    numbers = {}
    for names in ("rows", "features", "depth"), ("count", "seed"):
        for place, name in zip(st.columns(len(names)), names, strict=True):
            numbers[name] = place.number_input(
                name.capitalize(), *RANGES[name], 30 if name == "count" else getattr(Request, name)
            )
    request = Request(theme, settings=Settings(*method), **numbers)
    widgets.say("The same choices and seed always give the same sheets.", kind="note")

try:
    with paper:
        widgets.html(preview(request), "card paper")
    with form:
        if st.button(f"Make {phrases.count(request.count, 'sheet')}", type="primary"):
            bar = st.progress(0.0, "Drawing tables…")
            shelf["sheets"] = (
                request,
                zipped(worksheets(request, lambda share: bar.progress(share, "Writing the keys…"))),
            )
            bar.empty()
        if shelf.get("sheets", (None,))[0] == request:
            st.download_button(
                "Download sheets, keys and answers",
                shelf["sheets"][1],
                "worksheets.zip",
                "application/zip",
                on_click="ignore",
                icon=":material/download:",
            )
            widgets.say("Open all-sheets.html and print it: each sheet starts a new page.", kind="note")
except InputError as problem:
    with form:
        widgets.say(str(problem), kind="warning")
