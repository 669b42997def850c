import streamlit as st

from dtree_core.analysis import heaps, trials
from dtree_core.classroom import awkward
from dtree_core.classroom.library import library
from dtree_core.explain import formulas, sentences, weighting, words
from dtree_core.explain.steps import Heading
from dtree_core.learn.working import Split, Working
from dtree_core.render import html
from dtree_core.render import weighting as pictures
from pages.ui import course, films, nodes, state, widgets


def uneven_split(working: Working, own: Split, guesses: tuple[tuple[str, float], ...]) -> Split | None:
    return trials.uneven_split(working, own, dict(guesses))


def add(rows: awkward.Rows) -> None:
    with state.reporting():
        sheet = state.lesson().sheet
        state.update(sheet=awkward.added(awkward.still_to_add(rows, sheet), sheet))


course.begin()
lesson = state.lesson()
scoring = lesson.settings.scoring
course.heading(weighting.QUESTION, weighting.lead(scoring))
node, working = nodes.trail()
nodes.stop_at_a_leaf(node)
table = node.tree.table
split = state.remember(Working.ask, working, node.question)
uneven = state.remember(uneven_split, working, split, () if node.parent else tuple(lesson.story.first_guesses.items()))

films.play(state.remember(pictures.gains, working, split, uneven), "gain")
widgets.say(*sentences.what_it_gained(split, node), kind="key reveal")
offered = library().awkward_rows.get(state.session().current, [])
if not node.parent and heaps.is_perfect(split) and (rows := awkward.still_to_add(offered, lesson.sheet)):
    with st.container(horizontal=True, vertical_alignment="center"):
        label = weighting.offer_of_awkward_rows(len(rows), lesson.story.noun)
        st.button(widgets.literal(label), on_click=add, args=(rows,), type="primary")
        widgets.say(weighting.AWKWARD, kind="note")

why = weighting.why_weigh(uneven, working) if uneven else [weighting.NOTHING_TO_WEIGH]
widgets.show(Heading("Why does a bigger branch count for more?"), *why, kind="chapter")
if uneven:
    films.play(state.remember(pictures.averages, working, uneven), "averages")

widgets.show(Heading(f"Each child's {scoring.impurity.name}"), weighting.about_the_children(scoring), kind="chapter")
children = nodes.shown_children(node)
for child in children:
    widgets.show(
        html.markup("<p><b>{}</b> &ensp;{}</p>", words.arrival(child), html.mix(child.counts, table)),
        html.markup(
            '<div class="abreast">{}</div>', html.blocks(formulas.shares(child.counts, table, child.rows), table)
        ),
        formulas.impurity(child.counts, scoring, symbols=False, rows=child.rows),
        kind="child reveal",
    )
    nodes.go_on(child)

widgets.show(
    *weighting.zero_term([child.counts for child in children], scoring),
    Heading("Put it all together"),
    weighting.how_to_add_up(scoring),
    html.markup('<div class="reveal">{}</div>', html.blocks(formulas.score(split, scoring, rows=node.rows), table)),
    kind="chapter",
)
nodes.take_a_tied_question(node, working)
