from itertools import islice

import streamlit as st

from dtree_core.analysis import typical
from dtree_core.analysis.rivals import rivals
from dtree_core.analysis.what_if import what_ifs
from dtree_core.explain import journey, sentences, words
from dtree_core.explain.steps import Heading
from dtree_core.explain.what_if import TITLES, no_change, smallest_change
from dtree_core.model.routing import trace
from dtree_core.model.table import Column
from dtree_core.render import tree_films
from dtree_core.tables import cases
from pages.ui import course, pictures, plane, state, testing, widgets

MOST_FIELDS, MOST_OPTIONS = 8, 200

course.begin()
lesson = state.lesson()
noun, mark = lesson.story.noun, lesson.sheet.decimal
course.heading(
    f"What does the tree say about a new {noun}?",
    "Start at the top and follow the answers. Change a value, and see where it goes.",
)
tree = state.tree()
is_wide = pictures.needs_a_wide_page(tree)
course.begin(wide=is_wide)
table = tree.table
case = state.case()
problems = state.case_problems()


def type_in(changes: dict[str, str]) -> None:
    state.update(case={**state.lesson().case, **changes})


def word_field(column: Column, typed: str) -> None:
    blank = words.BLANK
    while blank == typed or blank in column.codes:  # a pivot table writes (blank) as a value
        blank = "(an empty cell)" if blank == words.BLANK else f"({blank})"
    options = [word for word in dict.fromkeys([*islice(column.codes, MOST_OPTIONS), typed, blank]) if word]
    key = state.watch(
        f"case-word-{column.name}",
        typed or blank,
        lambda new: type_in({column.name: "" if new in (None, blank) else new}),
    )
    st.selectbox(widgets.literal(column.name), options, options.index(typed or blank), accept_new_options=True, key=key)


def number_field(column: Column, typed: str) -> None:
    name = column.name
    key = state.watch(f"case-number-{name}", typed, lambda new: type_in({name: new or ""}))
    with st.container(gap=None, key=f"field-{list(table.columns).index(name)}"):
        st.text_input(widgets.literal(name), typed, placeholder="blank", key=key)
        if name in problems:
            used = cases.as_typed(case[name], mark) or "a blank"
            widgets.say(f"{problems[name]} Until you change it, the tree uses {used}.", kind="warning")
        elif (unit := lesson.story.units.get(name)) and unit.scale != 1 and isinstance(value := case[name], float):
            widgets.say(f"{typed} = {unit.amount(value)}", kind="note")


def field(column: Column) -> None:
    typed = lesson.case.get(column.name, cases.as_typed(case[column.name], mark))
    if column.is_number:
        number_field(column, typed)
    else:
        word_field(column, typed)


columns = list(table.features)
if len(columns) > MOST_FIELDS:
    by_use = typical.by_importance(tree)
    rest = [column.name for column in by_use[MOST_FIELDS - 1 :]]
    label = (
        f"This table has {len(columns):,} features. You can set the {MOST_FIELDS - 1} that matter most, "
        "and one more that you choose here. The others keep typical values."
    )
    columns = [*by_use[: MOST_FIELDS - 1], table.columns[widgets.control(label, rest, rest[0], "another-field")]]
abreast = min(len(columns), MOST_FIELDS if is_wide else 4) or 1
form = st.container(key="case-form")
for first in range(0, len(columns), abreast):
    for place, column in zip(form.columns(abreast), columns[first : first + abreast], strict=False):
        with place:
            field(column)

path = trace(tree, case)
amounts = {name: unit.amount for name, unit in lesson.story.units.items()}
with st.empty():
    off_the_form = [problem for name, problem in problems.items() if table.columns[name] not in columns]
    widgets.say(*[*off_the_form, *sentences.surprises(case, table)][:3], kind="warning")
pictures.tree_film(lambda: tree_films.travelling(tree, path, noun, amounts), "path")

changes = state.remember(lambda values: what_ifs(tree, dict(values)), tuple(case.items()))
for aim, nearest in changes.items():
    with st.container(key=f"reveal-what-if-{aim.name}", horizontal=True, vertical_alignment="center"):
        said = [smallest_change(nearest, noun, amounts) if nearest else no_change(path.leaf, aim, amounts)]
        if aim is list(changes)[-1]:
            said += journey.never_asked(path)
        widgets.show(Heading(TITLES[aim]), *said)
        if nearest:
            tried = {change.feature: cases.as_typed(change.example, mark) for change in nearest.changes}
            st.button("Try it", key=f"try-{aim.name}", on_click=type_in, args=(tried,), icon=":material/swap_horiz:")

with st.empty():
    others = [] if state.pruned() else state.remember(rivals, tree)  # unpruned, they would differ for another reason
    other_paths = [trace(rival, case) for rival in others]
    if opinions := journey.second_opinions(path, other_paths, noun, amounts):
        widgets.show(*opinions, kind="reveal")

if part := widgets.section("See it on the plot"):
    with part:
        widgets.say(journey.on_the_plot(tree, noun))
        pictures.partition(tree, plane.axes_of(tree), "classified", case)

testing.section(tree)
testing.file_of_cases(tree)
