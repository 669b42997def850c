import streamlit as st

from dtree_core.common.errors import InputError
from dtree_core.explain import sentences, solution
from dtree_core.render import html
from dtree_core.tables.grids import to_csv
from pages.ui import columns, course, editor, guesses, opening, state, widgets

course.begin()
name, lesson = state.session().current, state.lesson()
is_own = lesson.story.shelf == "own"
course.heading(lesson.story.title, lesson.story.about or "A tree learns from rows whose class is already known.")

with st.container(key="widens-table"):
    opening.questions()
    try:
        root = state.tree().root
    except InputError as problem:
        widgets.explain_problem(problem)
    else:
        widgets.show(
            f"Each row is one {lesson.story.noun}. "
            f"The tree will learn to predict “{lesson.sheet.target}” from the other columns.",
            html.mix(root.counts, root.tree.table),
            html.mix_bar(root.counts, root.tree.table),
            *([] if root.question else [sentences.why_leaf(root)]),
            "Change a cell, add a row or delete one. Every step is worked out again at once.",
        )
summary, *notes = solution.how_it_was_read(lesson.sheet)
widgets.say(" ".join([summary, *([] if is_own else notes), lesson.story.source]), kind="note")

opening.ways_in()
with st.expander("Change the columns", icon=":material/view_column:", key=f"columns-{name}"):
    if not is_own:
        guesses.ask_target(lesson.sheet, editor.change, "ours")
    columns.draw()

with st.container(horizontal=True):
    st.download_button(
        "Download this table",
        lambda: to_csv(lesson.sheet.grid, lesson.sheet.decimal).encode("utf-8-sig"),
        "table.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )
    if is_own:
        title = lesson.story.title
        with st.popover("Rename"):
            key = state.watch("title", title, lambda new: state.rename_own(name, new))
            st.text_input("The name of this table", title, max_chars=60, key=key)
        with st.popover("Close this table", key=f"closing-{name}"):
            label = widgets.literal(f"Close it, and remove “{title}” from this browser")
            st.button(label, key=f"close-{name}", on_click=state.close_own, args=(name,))
