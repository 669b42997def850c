import streamlit as st

from dtree_core.common.errors import InputError
from dtree_core.explain import sentences, solution
from dtree_core.render import html
from pages.ui import columns, course, opening, state, widgets

course.begin()
lesson = state.lesson()
course.heading(lesson.story.title, lesson.story.about or "A tree learns from rows whose class is already known.")

with st.container(key="widens-table"):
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
widgets.say(" ".join([*solution.how_it_was_read(lesson.sheet), lesson.story.source]), kind="note")

upload, paste, blank, reading = st.tabs(["Upload a table", "Paste", "Blank grid", "Target and columns"])
with upload:
    opening.upload()
with paste:
    opening.paste()
with blank:
    opening.blank_grid()
with reading:
    columns.draw()
opening.outcome()
