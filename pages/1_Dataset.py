import streamlit as st

from dtree_core.common.errors import InputError
from dtree_core.explain import solution
from dtree_core.explain.the_table import TRY_IT, WHAT_IT_IS_FOR, hint
from dtree_core.render import scenery, the_table
from dtree_core.render.film import Film
from dtree_core.tables.grids import to_csv
from pages.ui import columns, course, editor, films, guesses, opening, state, widgets

course.begin()
name = state.session().current
lesson = state.lesson()
is_own = lesson.story.shelf == "own"
course.heading("What does a tree learn from?", lesson.story.about or WHAT_IT_IS_FOR)

with st.container(key="questions"):
    opening.questions()
try:
    tree = state.tree()
except InputError as problem:
    with st.container(key="problem"):
        widgets.explain_problem(problem)
else:
    parts = the_table.parts(tree.table, lesson.story.noun, lesson.story.amounts, lesson.sheet.counts)
    widgets.html(parts, "above-table")
    widgets.html(the_table.puzzle(tree), "puzzle")
    films.play(Film(state.remember(the_table.heaps, tree.table)), "heaps")
    if said := hint(tree):
        widgets.html(scenery.folded("Give me a hint", said))
    widgets.say(TRY_IT, kind="note")

with st.container(key="side-doors"):
    opening.ways_in()
    with st.expander("Change the columns", key=f"columns-{name}"):
        if not is_own:
            with st.container(horizontal=True, vertical_alignment="bottom"):
                guesses.ask_target(lesson.sheet, editor.change, "ours")
        if not (is_own and guesses.counts_matter(lesson.sheet)):
            guesses.ask_counts(lesson.sheet, editor.change, "columns")
        columns.draw()
    summary, *notes = solution.how_it_was_read(lesson.sheet)
    about = " ".join([summary, *([] if is_own else notes), lesson.story.source])
    with st.expander("About this table", expanded=is_own, key=f"about-{name}"):
        widgets.say(about, kind="note")

    with st.container(horizontal=True):
        st.download_button(
            "Download this table",
            lambda: to_csv(lesson.sheet.grid, lesson.sheet.decimal).encode("utf-8-sig"),
            "table.csv",
            "text/csv",
            on_click="ignore",
            type="tertiary",
        )
        if is_own:
            title = lesson.story.title
            with st.popover("Rename", type="tertiary"):
                key = state.watch("title", title, lambda new: state.rename_own(name, new))
                st.text_input("The name of this table", title, max_chars=60, key=key)
            with st.popover("Close this table", key=f"closing-{name}", type="tertiary"):
                label = widgets.literal(f"Close it, and remove “{title}” from this browser")
                st.button(label, key=f"close-{name}", on_click=state.close_own, args=(name,))
