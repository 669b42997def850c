import streamlit as st

from dtree_core.analysis import parts
from dtree_core.analysis.network import small_network_of
from dtree_core.explain import likeness, network, recap
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Heading
from dtree_core.model.routing import trace
from dtree_core.render import diagrams, ending, tree_films
from dtree_core.render.film import Film
from pages.ui import course, films, state, widgets

MOST_UNITS = 16
ONWARD = {
    "Practice": "Do the sums yourself, and have each one checked",
    "Build_your_own": "Build a tree with your own questions",
    "Overfitting": "See why a bigger tree can be a worse one",
    "Dataset": "Start again with a table of your own",
}

course.begin(
    "Is a tree a neural network?",
    prose("No. We can draw its decision in layers, like a [[neural network]], but the two learn in different ways."),
)
tree, case, noun = state.tree(), state.case(), state.lesson().story.noun
table = tree.table
path = trace(tree, case)
verdict = tree_films.verdict(path.leaf)
layers: diagrams.Layers = [*likeness.layers(tree, case, path), ("Output", [(verdict, True)])]
films.play(
    diagrams.flow_film(layers, likeness.captions(tree, path, noun)), "layers", at=0 if state.is_presenting() else None
)

widgets.show(
    Heading("How far does the likeness go?"),
    likeness.WHAT_A_NETWORK_IS,
    likeness.how_they_learn(tree.settings.scoring),
    likeness.where_it_ends(tree.settings.scoring),
    kind="likeness",
)

if extra := widgets.section("An extra: a network that copies this tree"):
    is_whole = tree.leaf_count <= MOST_UNITS
    drawn = tree if is_whole else parts.along(tree, path)
    with extra:
        if copy := small_network_of(drawn, case, 2 * MOST_UNITS):
            widgets.say(*network.how_to_read(copy, noun, is_whole))
            widgets.say("Swipe the picture sideways to see all of it.", kind="note swipe-hint")
            films.play(Film(diagrams.network(copy, case, table)), "network")
            widgets.show(widgets.subheading("One neuron's sum"), *network.first_sum(copy, case, table))
        else:
            widgets.say(network.why_not_drawn(tree))

widgets.show(
    Heading("Can you tell the whole story?"),
    "You have seen a tree learn, and you have seen it decide. Answer each question in your head, then tap it to check.",
    ending.quiz(recap.questions(tree, case, path, noun), is_presenting=state.is_presenting()),
    Heading("Where next?"),
    "That is the whole course. Well done! Every decision tree, however large, is grown by those same few steps.",
)
with st.container(horizontal=True):
    for page, label in ONWARD.items():
        course.link(page, label, ":material/arrow_forward:")
