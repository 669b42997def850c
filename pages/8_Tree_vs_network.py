import streamlit as st

from dtree_core.analysis import parts
from dtree_core.analysis.network import network_of
from dtree_core.explain import likeness
from dtree_core.model.routing import trace
from dtree_core.render import diagrams, html
from dtree_core.render.html import concat, markup
from pages.ui import course, pictures, state, widgets

MOST_UNITS = 16

course.begin(
    "Tree vs network",
    "The same decision, drawn in layers. It looks like a neural network, but it was not learned like one.",
)
tree, case = state.tree(), state.case()
table = tree.table
path = trace(tree, case)
verdict = html.label(int(tree.votes[path.leaf.index]), table)
widgets.html(diagrams.flow([*likeness.layers(tree, case, path), ("Output", [(verdict, True)])]))

real, limits, recap = st.tabs(["The tree as a real network", "Where the likeness ends", "Recap"])
with real:
    is_whole = tree.leaf_count <= MOST_UNITS
    drawn = tree if is_whole else parts.along(tree, path)
    if not tree.depth or max(drawn.leaf_count, len(table.classes)) > 2 * MOST_UNITS:
        widgets.say(likeness.no_network(tree))
    else:
        has_blanks = any(value is None and table.columns[name].is_number for name, value in case.items())
        widgets.say(likeness.how_to_read_the_network(state.lesson().story.noun, is_whole, has_blanks))
        pictures.svg(diagrams.network(network_of(drawn, has_blanks), case, table), "network")

with limits:
    widgets.show(likeness.where_it_ends(tree.settings.scoring))

with recap:
    points = [*likeness.recap(tree, case, path), ("The verdict", verdict)]
    progress = state.derived().progress
    revealed = progress.get("recap", 0)
    items = (
        markup("<li><b>{}:</b> {}</li>", title, answer if at < revealed else "?")
        for at, (title, answer) in enumerate(points)
    )
    widgets.show("Say each one to yourself, then check.", markup("<ol>{}</ol>", concat(items)))
    st.button(
        "Reveal" if revealed < len(points) else "Hide them again",
        on_click=progress.update,
        kwargs={"recap": (revealed + 1) % (len(points) + 1)},
        type="primary",
        key="reveal",
    )
