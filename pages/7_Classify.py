import streamlit as st

from dtree_core.analysis.rivals import rivals
from dtree_core.analysis.what_if import what_ifs
from dtree_core.explain import journey
from dtree_core.explain.steps import Heading
from dtree_core.explain.what_if import TITLES, no_change, smallest_change
from dtree_core.model.routing import trace
from dtree_core.render import tree_films
from dtree_core.tables import cases
from pages.ui import case_form, course, pictures, plane, state, testing, widgets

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
case = case_form.ask(tree, is_wide)

path = trace(tree, case)
amounts = lesson.story.amounts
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
            st.button(
                "Try it", key=f"try-{aim.name}", on_click=case_form.type_in, args=(tried,), icon=":material/swap_horiz:"
            )

with st.empty():
    # A rival is the lesson's tree, unpruned: beside any other, it would differ for another reason than the tie.
    others = [] if state.pruned() or state.member() else state.remember(rivals, tree)
    other_paths = [trace(rival, case) for rival in others]
    if opinions := journey.second_opinions(path, other_paths, noun, amounts):
        widgets.show(*opinions, kind="reveal")

if part := widgets.section("See it on the plot"):
    with part:
        widgets.say(journey.on_the_plot(tree, noun))
        pictures.partition(tree, plane.axes_of(tree), "classified", case)

if not state.member():
    testing.section(tree)
    testing.file_of_cases(tree)
