import streamlit as st

from dtree_core.analysis.forest import allowed, answers_to, match
from dtree_core.explain.forest import samples, scores, votes
from dtree_core.explain.steps import Heading
from dtree_core.render import canvas, forest_films
from dtree_core.render.bars import bars
from pages.ui import case_form, course, many, pictures, state, widgets
from pages.ui import forest as controls

NOISY_LESSON = "loaves"

course.begin(wide=True)
many.heading(samples.QUESTION, samples.LEAD)
noun = state.lesson().story.noun
index = controls.choose_sample()
with st.container():  # progress and notes come and go, and must not move what follows
    forest = many.forest()
    many.tell(forest)
table = forest.table
pictures.tree_film(lambda: many.remember(forest_films.drawing, forest, index), "forest-sample")
many.open_tree(forest, index, f"Work through tree {index + 1}, node by node")

many.show(forest, Heading(samples.WHICH_FEATURES))
controls.choose_kind(forest)
nodes = many.remember(allowed, forest.trees[index])
many.show(
    forest,
    samples.what_a_node_may_ask(forest),
    *forest_films.allowed_features(nodes, index),
    " ".join(samples.about_the_draws(forest, index, nodes)),
    *scores.at_the_roots(forest),
)

many.show(forest, Heading(votes.QUESTION))
the_vote = st.container()  # filled in once the case is known
with st.container(horizontal=True):
    controls.choose_trees(forest)
    axes = controls.choose_axes(forest)

many.show(forest, Heading(f"What do they say about a new {noun}?"))
case = case_form.ask(forest)
answers = many.remember(lambda: answers_to(forest, case))
many.show(forest, *votes.sums(answers, table), kind="reveal abreast")
if part := widgets.section("See how each tree comes to its answer"):
    with part:
        many.show(forest, *votes.ways(forest, case, range(forest.rounds)))

with the_vote:
    plot, how_to_read = None, ""
    if axes:
        plot = {
            "figure": many.remember(lambda: forest_films.plot(forest, axes, case, noun)),
            "key": str(canvas.legend(table)),
            "described": votes.DESCRIBED,
            "canAdd": False,
        }
        how_to_read = votes.how_to_read(table, canvas.has_target_up(table, axes), noun)
    film = many.remember(lambda: forest_films.voting(forest, answers, noun, how_to_read))
    pictures.tree_film(lambda: film, f"forest-vote-{state.session().current}", plot=plot)

many.show(forest, Heading(scores.QUESTION))
if found := many.remember(match, forest):
    many.show(forest, *scores.how_marked(forest, found))
    with st.container(key="reveal-forest-score"):
        left, right = st.columns(2)
        with left:
            pictures.chart(forest_films.curve(found), "forest-curve", scores.described(table))
        with right:
            many.show(forest, scores.what_is_measured(table), *scores.sums(found))
            widgets.say(scores.verdict(forest, found), kind="key")
            if not found.is_a_win and state.session().current != NOISY_LESSON:
                course.link("Forest", "See a noisy table, where many trees win", lesson=NOISY_LESSON, tree="", node="")
    if part := widgets.section("Work out one row's out-of-bag answer"):
        with part:
            tickets = found.first_tickets
            row = widgets.control("Row", [*tickets], next(iter(tickets)), "forest-row", shown=table.row_name, width=200)
            many.show(forest, *many.remember(scores.one_row, forest, tickets[row]), *scores.row_by_row(forest, found))
else:
    widgets.say(scores.NONE_LEFT_OUT, kind="key")

meaning, shares = scores.importances(forest)
many.show(forest, Heading(scores.WHICH_MATTER), bars(shares, 1), *meaning)
many.downloads(forest)
