"""The AdaBoost half of the Boosting page."""

import streamlit as st

from dtree_core.analysis.adaboost import change_by_error, changes_weights, still_wrong, tried
from dtree_core.classroom.choices import MOST_DEPTH
from dtree_core.explain import many_keys
from dtree_core.explain.adaboost import books, rounds, story, votes
from dtree_core.explain.steps import Heading
from dtree_core.learn.adaboost import AdaBoost
from dtree_core.model.records import Role
from dtree_core.model.tree import Tree
from dtree_core.render import adaboost as films
from pages.ui import awkward_rows, boosting, case_form, course, many, method, state, testing, widgets

LESSON_WITH_WORK = "red_green"


def show() -> None:
    many.heading(story.QUESTION, story.LEAD)
    boosting.controls()
    model = many.boosting()
    assert isinstance(model, AdaBoost)
    number = boosting.play(many.remember(films.film, model), many.remember(films.plot, model))
    _outcome(model)
    many.tell(model)
    with st.container():
        _round(model, max(number, 1))
    _new_case(model)
    with st.container():
        _fine_print(model)
    many.downloads(model)


def _outcome(model: AdaBoost) -> None:
    """With a way on, wherever boosting had to stop."""
    with st.container(key="reveal-boosted", horizontal=True, vertical_alignment="center"):
        widgets.say(story.outcome(model, many.remember(still_wrong, model)), kind="key")
        if model.dropped and _could_be_deeper(model.dropped.tree):
            depth = model.dropped.tree.depth + 1
            st.button(story.deeper(depth), type="primary", on_click=lambda: many.change("boosting", depth=depth))
        elif not tried(model)[0].error:
            _offer_work(model)
    with st.empty():
        if model.rounds > 1 and (held_out := testing.rows(model)):
            widgets.say(many.remember(story.on_held_out, model, held_out), kind="reveal")
    with st.empty():
        if change := many.remember(change_by_error, model):
            with st.container(key="by-error", horizontal=True, vertical_alignment="center"):
                widgets.say(books.would_change(model, change), kind="note")
                _switch_criterion(model, "offered")


def _could_be_deeper(tree: Tree) -> bool:
    return tree.depth < MOST_DEPTH and any(node.reason is Role.MAX_DEPTH for node in tree)


def _offer_work(model: AdaBoost) -> None:
    if model.trees[0].depth > 1:
        st.button("Go back to stumps", on_click=lambda: many.change("boosting", depth=1))
    elif not awkward_rows.offer(story.HARDER) and state.session().current != LESSON_WITH_WORK:
        course.link("Boosting", "See a table on which boosting has work to do", lesson=LESSON_WITH_WORK, node="")


def _switch_criterion(model: AdaBoost, place: str) -> None:
    is_by_error = model.settings.criterion == "error"
    st.button(
        "Choose by information gain" if is_by_error else "Choose by weighted error",
        key=f"criterion-{place}",
        on_click=method.change_settings,
        kwargs={"criterion": "entropy" if is_by_error else "error"},
    )


def _round(model: AdaBoost, number: int) -> None:
    one, name = tried(model)[number - 1], story.name(model, number)
    many.show(model, Heading(f"Round {number}, figure by figure"))
    widgets.say(many_keys.ROUNDING, kind="note")
    with boosting.tree_card(one.tree):
        many.show(model, *rounds.about_the_tree(model, number))
        if one is not model.dropped:
            many.open_tree(model, number - 1, f"See how {name.lower()} was chosen")
    if one is model.dropped:
        return
    if changes_weights(one):
        many.show(model, Heading("How much say does it get?", 3), *rounds.judged_in_full(model, number))
        many.show(model, Heading("How do the weights change?", 3))
        sums, grid = st.columns(2, gap="medium")
        with sums:
            many.show(model, *many.remember(rounds.reweighed, model, number), kind="compact")
        with grid:
            many.show(model, *many.remember(rounds.weights, model, number), kind="row-by-row")
    standing = story.standing(model, number, many.remember(still_wrong, model))
    many.show(model, Heading("How does the vote stand?", 3), f"{votes.RULE} {standing}")
    many.show(model, *many.remember(votes.on_rows, model, number), kind="row-by-row")


def _new_case(model: AdaBoost) -> None:
    many.show(model, Heading(f"What does AdaBoost say about a new {state.lesson().story.noun}?"))
    case = case_form.ask(model)
    ballots, count = st.columns(2, gap="medium")
    with ballots:
        many.show(model, *votes.ballots(model, case), kind="row-by-row")
    with count:
        *sums, verdict = votes.counted(model, case)
        many.show(model, *sums, kind="compact reveal")
        many.show(model, verdict, kind="key reveal")


def _fine_print(model: AdaBoost) -> None:
    if model.rounds > 1 and (fold := widgets.section("Every round at a glance")):
        with fold:
            many.show(model, *many.remember(rounds.at_a_glance, model))
    if fold := widgets.section("Does your book do it differently?"):
        with fold:
            many.show(model, *books.choice_of_tree(model))
            _switch_criterion(model, "in-the-fold")
            many.show(model, *books.other_formulas(model))
