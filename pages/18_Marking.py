from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import streamlit as st

from dtree_core.classroom.marks import notes
from dtree_core.classroom.marks.example import example
from dtree_core.classroom.marks.results import Results, mark_class
from dtree_core.classroom.sets import SetSheet, read_set
from dtree_core.classroom.worksheets import encoded
from dtree_core.common import phrases
from dtree_core.common.errors import InputError
from dtree_core.render.html import concat, markup
from pages.ui import course, marks, state, widgets
from pages.ui.made_set import MadeSet

MOST_PROBLEMS = 6  # the rest are folded away


@dataclass
class Pile:
    """The lecturer's files. They are no part of a lesson, so they never reach a link or the browser's storage."""

    sheets: Mapping[int, SetSheet] | None = None
    set_name: str = ""
    made: bytes = b""  # the last set from /Worksheets that was taken, or passed over
    answers: bytes | None = None
    answers_name: str = ""
    results: Results | None = None
    student: int = 0  # whose note is on show
    uploads: int = 0


def take_set(name: str, content: bytes) -> None:
    with st.spinner("Reading the set…"):
        pile.sheets = read_set({name: content})
    pile.set_name = name
    pile.made = made
    pile.results = None


def take_answers(name: str, content: bytes) -> None:
    pile.answers = content
    pile.answers_name = name
    pile.results = None


def forget() -> None:
    pile.answers = pile.results = None


def take_uploads(takers: Mapping[str, Callable[[str, bytes], None]]) -> None:
    """A file is kept in the pile and its box emptied, since a box loses its file when the page is turned."""
    arrived = [(take, file) for name, take in takers.items() if (file := state.widget_value(f"{name}-{pile.uploads}"))]
    for take, file in arrived:
        try:
            take(file.name, file.getvalue())
        except InputError as problem:
            refusals.append(f"{file.name}: {problem}")
    pile.uploads += bool(arrived)


def offer(label: str, name: str, content: Callable[[], str], primary: bool = False) -> None:
    """The file is only made if it is asked for."""
    kind = "text/csv" if name.endswith(".csv") else "text/html"
    st.download_button(
        label,
        lambda: encoded(name, content()),
        name,
        kind,
        on_click="ignore",
        type="primary" if primary else "secondary",
        icon=":material/download:",
    )


def tell_problems(problems: list[str]) -> None:
    lines = [markup("<p>{}</p>", problem) for problem in problems]
    if len(rest := lines[MOST_PROBLEMS:]) > 1:
        lines[MOST_PROBLEMS:] = [markup("<details><summary>{:,} more</summary>{}</details>", len(rest), concat(rest))]
    widgets.html(concat([widgets.subheading("Please look at these"), *lines]), "warning")


course.begin(
    "How did your class do?",
    "Give the worksheets and the answers. You get a mark and a note for each student, and the slips to teach from.",
    wide=True,
)
pile, made = state.part(Pile), state.part(MadeSet).archive
refusals: list[str] = []
take_made_set = partial(take_set, "the Worksheets page", made)
take_uploads({"set": take_set, "answers": take_answers})
if made != pile.made and (pile.sheets is None or pile.answers is None or state.widget_value("take-made-set")):
    take_made_set()
if pile.sheets and pile.answers is not None and not pile.results:
    try:
        with st.spinner("Marking…"):
            pile.results = mark_class(pile.sheets, pile.answers)
        pile.student = 0
    except InputError as problem:
        refusals.append(f"{pile.answers_name}: {problem}")
        forget()

form, overview = st.columns([2, 3], gap="medium")
with form, st.container(key="marking-files"):
    st.file_uploader("1\\. The set: worksheets.zip, or its set.json", key=f"set-{pile.uploads}")
    with st.container():
        if pile.sheets:
            widgets.say(f"✓ {phrases.count(len(pile.sheets), 'sheet')}, from {pile.set_name}", kind="good")
        if made != pile.made:
            st.button("Use the set that you just made", key="take-made-set")
    st.file_uploader(
        "2\\. The answers: a CSV or Excel file, with a row for each student", key=f"answers-{pile.uploads}"
    )
    with st.container():
        widgets.say(*refusals, kind="warning")
        if pile.answers is not None:
            widgets.say(f"✓ {pile.answers_name}{'' if pile.sheets else '. Now give the set.'}", kind="good")
            st.button("Forget these answers", on_click=forget)
        else:
            widgets.say(
                "Head the columns student, sheet, Q1, Q2 and so on, as in the set's blank-answers.csv. "
                "A form's own export works too.",
                kind="note",
            )
            offer("An example of the answers", "example-answers.csv", lambda: example()[0])
    widgets.say(
        "Names and marks are not saved. Download what you need before you close or reload this tab.", kind="note"
    )
    if not pile.sheets:
        course.link("Worksheets", "No set yet? Make the worksheets first")

results = pile.results or example()[1]
shows_names = not (pile.results and state.is_presenting())
with overview:
    if not pile.results:
        widgets.say("This is a made-up class, to show what you will get.", kind="key")
    elif results.problems and shows_names:
        tell_problems(results.problems)
    if results.marked:
        widgets.html(concat([widgets.subheading(notes.summary(results)), marks.spread(results)]), "card")
    if results.common_slips:
        hint = markup('<p class="note">These are the commonest slips. Open one for an example to show the class.</p>')
        widgets.html(concat([widgets.subheading("What should you teach again?"), hint, marks.slips(results)]), "card")
    if pile.results and results.marked:
        with st.container(horizontal=True):
            offer("Marks", "marks.csv", results.csv, primary=True)
            offer("Notes to hand back", "notes.html", partial(notes.notes, results))
            if results.common_slips:
                offer("Slips to teach from", "slips.html", partial(notes.slips_to_teach, results))

if not shows_names:
    widgets.say("Students' names and marks are hidden while you present.", kind="note")
elif results.marked:
    everyone, one = st.columns(2, gap="medium")
    with everyone:
        widgets.html(markup("<h2>Who got what?</h2>{}", marks.register(results)))
    with one:
        widgets.html(markup("<h2>What does each student get back?</h2>"))
        at = min(pile.student, len(results.marked) - 1)
        widgets.choose(
            "The note for",
            range(len(results.marked)),
            at,
            partial(setattr, pile, "student"),
            "student",
            lambda place: results.marked[place].name,
        )
        note = notes.note(results.marked[at], level=3)
        widgets.html(markup('<div tabindex="0" role="region" aria-label="The note">{}</div>', note), "card hand-back")
