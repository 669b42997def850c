import streamlit as st

from dtree_core.render import diagrams
from dtree_core.render.html import markup
from pages.ui import course, state, widgets

course.begin()
widgets.html(
    markup(
        '<h1>Decision Tree Tutor</h1><p class="lead">See how a decision tree is learned, one sum at a time, and how it '
        "classifies a new case. Every number is worked out from the table on this page: "
        "change a cell and they all follow.</p>"
    ),
    "hero",
)
widgets.html(
    diagrams.flow(
        [
            ("Inputs", [("feature x₁", False), ("feature x₂", True), ("feature x₃", False)]),
            ("Decision node", [("Is x₂ ≤ threshold?", True)]),
            ("Split", [("YES", False), ("NO", True)]),
            ("Output", [("one class", False), ("another class", True)]),
        ]
    )
)
widgets.say(
    markup(
        "<b>It has layers, but a tree is not a neural network.</b> A network learns weights and biases, "
        "and passes their sums "
        "through activations. A tree measures how mixed its rows are (entropy), "
        "and asks the question that unmixes them most (gain)."
    ),
    kind="key",
)

lessons = [(name, one.story) for name, one in state.lessons().items() if one.story.shelf == "lesson"]
for first in range(0, len(lessons), 3):
    for column, (name, story) in zip(st.columns(3), lessons[first : first + 3], strict=False):
        with column.container(key=f"card-{name}", height="stretch", vertical_alignment="distribute"):
            widgets.html(
                markup('<h2>{}</h2><p>{} <span class="note">{}</span></p>', story.title, story.about, story.source)
            )
            course.link("Dataset", f"Start: {story.title}", ":material/play_arrow:", lesson=name, node="")
course.link("Dataset", "Checking homework? Bring your own table", ":material/upload:")
