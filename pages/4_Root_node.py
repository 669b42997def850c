import streamlit as st

from dtree_core.common.arrays import Ints
from dtree_core.explain import sentences, words
from dtree_core.model.table import Column
from dtree_core.model.tree import Node
from dtree_core.render import dot
from pages.ui import course, nodes, pictures, state, widgets


def rows_in_order(node: Node, by: Column) -> Ints:
    return node.rows[by.values[node.rows].argsort(kind="stable")]


course.begin()
title = "The next question" if state.lesson().node and state.node().parent else "Root node"
course.heading(title, "The winning question becomes a node of the tree, and sends each row down one branch.")
node, working = nodes.trail()
nodes.stop_at_a_leaf(node)
table, question = node.tree.table, node.question
assert question
picture, sides = st.columns(2, gap="medium")

with picture:
    pictures.tree(node.tree, dot.stump(node), node)
    widgets.say(*sentences.why_this_cut(question, working), *sentences.leaves_agree(node), kind="key")
    nodes.take_a_tied_question(node, working)

with sides:
    column = table.columns[question.feature]
    for child in nodes.shown_children(node):
        with st.container(key=f"card-{child.index}"):
            rows = state.remember(rows_in_order, child, column)
            widgets.show(
                widgets.subheading(f"{words.answer(question, child.branch)}: {words.arrival(child)}"),
                nodes.dots(rows, table, question.feature if column.is_number else None),
                sentences.what_comes_next(child),
            )
            nodes.go_on(child)
