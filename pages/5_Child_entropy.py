import streamlit as st

from dtree_core.explain import formulas, sentences, words
from dtree_core.explain.steps import Heading
from dtree_core.learn.working import Working
from dtree_core.render import html
from pages.ui import course, nodes, state, widgets

course.begin()
scoring = state.lesson().settings.scoring
name = scoring.impurity.name
course.heading(
    f"Child {name} and gain", f"Measure each branch as you measured its parent. What the {name} fell by is the gain."
)
node, working = nodes.trail()
nodes.stop_at_a_leaf(node)
table = node.tree.table
children = nodes.shown_children(node)
split = state.remember(Working.ask, working, node.question)

for place, child in nodes.abreast(children):
    with place.container(key=f"card-{child.index}", height="stretch"):
        widgets.show(
            widgets.subheading(words.arrival(child)),
            html.mix(child.counts, table),
            html.mix_bar(child.counts, table),
            html.markup('<div class="abreast">{}</div>', html.blocks(formulas.shares(child.counts, table), table)),
            formulas.impurity(child.counts, scoring, scoring.impurity.letter),
        )
        nodes.go_on(child)
widgets.say(*sentences.zero_terms([child.counts for child in children], scoring), kind="note")

sums, meaning = st.columns([3, 2], gap="medium", vertical_alignment="center")
with sums:
    widgets.show(Heading("Weight each branch by its share of the rows"), *formulas.score(split, scoring))
with meaning:
    widgets.show(
        widgets.bars(
            [
                ("Parent", node.impurity, words.fixed(node.impurity)),
                ("Children", node.impurity - split.gain, words.fixed(node.impurity - split.gain)),
            ],
            node.impurity,
        )
    )
    widgets.say(*sentences.what_it_gained(split, node), kind="key")
nodes.take_a_tied_question(node, working)
