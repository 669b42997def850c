import streamlit as st

from dtree_core.analysis.curves import mixed
from dtree_core.explain import formulas, sentences
from dtree_core.explain.steps import Heading
from dtree_core.model.tree import Node
from dtree_core.render import curves, html
from pages.ui import course, nodes, pictures, state, widgets


def mix_curve(node: Node, of_class: int) -> tuple[curves.Curve, list[int]]:
    return curves.impurity_curve(node.counts, of_class, node.prediction, node.tree.settings.scoring)


course.begin()
scoring = state.lesson().settings.scoring
name = scoring.impurity.name
course.heading(f"Parent {name}", f"Before asking anything, measure how mixed the rows are. That measure is the {name}.")
node, working = nodes.trail()
table = node.tree.table
sums, picture = st.columns(2, gap="medium")

with sums:
    widgets.show(
        Heading("Count each class"),
        nodes.dots(working.rows, table),
        html.mix(node.counts, table),
        html.mix_bar(node.counts, table),
        html.markup('<div class="abreast">{}</div>', html.blocks(formulas.shares(node.counts, table), table)),
        *sentences.cut_short(formulas.MOST_TERMS, int((node.counts > 0).sum()), "classes, the commonest"),
        Heading("Put the shares in the formula"),
        formulas.impurity(node.counts, scoring),
    )
    widgets.say(sentences.about_the_impurity(node), kind="key")

with picture, st.container(key="card-curve"):
    of_class = int(node.counts.argmax())
    key = f"mix-{node.index}-{node.size}-{node.counts.max()}"
    curve, options = state.remember(mix_curve, node, of_class)
    widgets.show(
        widgets.subheading("What if the mix were different?"),
        "Drag along the curve. The ring marks these rows.",
        kind="note",
    )
    drawing = st.container()
    rows = widgets.control(
        f"Rows that are {node.prediction}", options, int(node.counts[of_class]), key, widget=st.select_slider
    )
    with drawing:
        pictures.curve(curve, options, rows, key)
    widgets.show(formulas.impurity(mixed(node.counts, of_class, rows), scoring, scoring.impurity.letter, symbols=False))
    if (node.counts > 0).sum() > 2:
        widgets.say("The other classes share the rest in their present proportions.", kind="note")
