import streamlit as st

from dtree_core.analysis import heaps, trials
from dtree_core.explain import cutting, formulas, sentences, weighting
from dtree_core.explain.steps import Heading
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.render import html, scenery
from dtree_core.render import weighting as pictures
from pages.ui import awkward_rows, course, films, nodes, state, widgets


def uneven_split(working: Working, own: Split, guesses: tuple[tuple[str, float], ...]) -> Split | None:
    return trials.uneven_split(working, own, dict(guesses))


course.begin()
lesson = state.lesson()
scoring = state.tree_settings().scoring
course.heading(weighting.QUESTION, weighting.lead(scoring))
node, working = nodes.trail()
nodes.stop_at_a_leaf(node)
table = node.tree.table
split = state.remember(Working.ask, working, node.question)
uneven = state.remember(uneven_split, working, split, () if node.parent else tuple(lesson.story.first_guesses.items()))

films.play(state.remember(pictures.gains, working, split, uneven), "gain")
widgets.say(*sentences.what_it_gained(split, node), kind="key reveal")
if not node.parent and heaps.is_perfect(split, working):
    awkward_rows.offer(weighting.AWKWARD)

why = weighting.why_weigh(uneven, working) if uneven else [weighting.NOTHING_TO_WEIGH]
widgets.show(Heading("Why does a bigger branch count for more?"), *why, kind="chapter")
if uneven:
    films.play(state.remember(pictures.averages, working, uneven), "averages")

widgets.show(
    Heading(f"Each branch's {scoring.impurity.name}"), weighting.about_the_children(split, scoring), kind="chapter"
)
children = nodes.shown_children(node)
places = st.columns(2) if len(children) == 2 else [st.container()] * len(children)
for child, place in zip(children, places, strict=True):
    with place:
        widgets.show(state.remember(pictures.branch_working, child, split, working), kind="child reveal")
        nodes.go_on(child)

zero_terms = sentences.zero_terms([split.counts[child.branch] for child in children], scoring)
widgets.show(
    *zero_terms,
    Heading("Put it all together"),
    weighting.how_to_add_up(split, scoring),
    scenery.to_reveal(html.blocks(formulas.score(split, scoring, rows=node.rows), table)),
    cutting.about_the_letters(scoring),
    kind="chapter",
)
if zero_terms and (part := widgets.section("See the term shrink to 0")):
    with part:
        widgets.show(weighting.shrinking_term())
