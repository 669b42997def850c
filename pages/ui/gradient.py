"""The gradient-boosting half of the Boosting page."""

import streamlit as st

from dtree_core.analysis import gradient
from dtree_core.analysis.gradient import Round
from dtree_core.analysis.gradient_trial import trial
from dtree_core.analysis.sample import drawn_rows
from dtree_core.explain import many_keys
from dtree_core.explain.figures import cell
from dtree_core.explain.gradient import rounds, story
from dtree_core.explain.steps import Heading
from dtree_core.learn.gradient import GradientBoost, boosted_totals
from dtree_core.model.table import Table
from dtree_core.render import gradient as charts
from dtree_core.render.film import Film
from pages.ui import boosting, case_form, films, many, state, testing, widgets

RATES = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 1.0, 1.5, 2.0)
QUICK_WORK = 5_000_000  # trees × cells; past this, boosting a second time waits until it is asked for
TOO_MANY = "Can there be too many rounds?"


def show() -> None:
    many.heading(story.QUESTION, story.LEAD)
    with boosting.controls():
        _choose_rate("gradient-rate")
        total = _choose_class(state.lesson().sheet.table)
    model = many.boosting()
    assert isinstance(model, GradientBoost)
    if len(model.table.classes) == 1:
        widgets.say(rounds.ONE_CLASS, kind="key")
        return
    number = boosting.play(many.remember(charts.film, model, total))
    widgets.say(many.remember(story.outcome, model), kind="key reveal")
    many.tell(model)
    one = gradient.round_of(model, max(number, 1), total)
    with st.container():
        _round(one)
    _new_case(model)
    with st.container():
        _too_many_rounds(model)
    with st.container():
        _fine_print(one)
    many.downloads(model)


def _choose_rate(key: str) -> None:
    rate = many.boosting_plan().rate
    with st.container(key=key):
        widgets.choose(
            "Rate",
            sorted({*RATES, rate}),
            rate,
            lambda new: many.change("boosting", rate=new),
            key,
            cell,
            st.select_slider,
        )


def _choose_class(table: Table) -> int:
    """Of three or more, each has its own trees."""
    totals = boosted_totals(table)
    if len(totals) == 1:
        return totals[0]
    with st.container(key="gradient-class", width="content"):
        return widgets.control("Trees for", totals, 0, "gradient-class", shown=table.classes.__getitem__)


def _round(one: Round) -> None:
    model, table = one.model, one.model.table
    many.show(model, Heading("Where does it start?"), *rounds.the_start(model, one.total), kind="compact")
    with st.container(key="gradient-round", horizontal=True, vertical_alignment="bottom"):
        many.show(model, Heading(f"Round {one.number}, figure by figure"))
        rows = drawn_rows(table).tolist()
        with st.container(key="gradient-row", width="content"):
            row = widgets.control("Work out row", rows, rows[0], "gradient-row", shown=table.row_name)
    widgets.say(many_keys.ROUNDING, kind="note")
    many.show(model, *rounds.residuals(one, row), kind="compact")
    with boosting.tree_card(one.tree):
        many.show(model, *rounds.the_tree(one), kind="compact")
        many.open_tree(model, one.index, "See how this tree was chosen")
    many.show(model, Heading("How does the prediction move?", 3), *rounds.the_update(one, row), kind="compact")
    many.show(model, *rounds.every_row(one), kind="row-by-row")
    many.show(model, Heading("How much is left?", 3), *rounds.the_error(model, one.totals_after), kind="compact")


def _new_case(model: GradientBoost) -> None:
    many.show(model, Heading(f"What does gradient boosting say about a new {state.lesson().story.noun}?"))
    case, amounts = case_form.ask(model), state.lesson().story.amounts
    way, collected, *sums, verdict = many.remember(lambda: rounds.adding_up(model, case, amounts))
    many.show(model, way)
    trees, total = st.columns(2, gap="medium")
    with trees:
        many.show(model, collected, kind="reveal")
    with total:
        many.show(model, *sums, kind="compact reveal")
        many.show(model, verdict, kind="key reveal")


def _too_many_rounds(model: GradientBoost) -> None:
    if model.plan.work(model.table) <= QUICK_WORK:
        many.show(model, Heading(TOO_MANY))
        _held_out(model)
    elif fold := widgets.section(TOO_MANY):
        with fold:
            _held_out(model)


def _held_out(model: GradientBoost) -> None:
    found = many.remember(trial, model, testing.rows(model))
    picture, said = st.columns([3, 2], gap="medium")
    with picture, st.container(key="reveal-curves"):
        films.play(Film(charts.curves(found, model.table)), "held-out-error")
    with said:
        widgets.say(story.about_the_trial(found, model.table))
        _choose_rate("gradient-rate-again")
        widgets.say(story.verdict(found), kind="key reveal")
    if state.lesson().held_out:
        testing.ask(model, "held-out row")
    elif fold := widgets.section("Use held-out rows of your own"):
        with fold:
            testing.ask(model, "held-out row")


def _fine_print(one: Round) -> None:
    model = one.model
    if fold := widgets.section("Every round at a glance"):
        with fold:
            many.show(model, *rounds.every_round(model, one.total, marked=one.number), kind="row-by-row")
    if fold := widgets.section("Why is it called gradient boosting?"):
        with fold:
            many.show(model, *story.why_gradient(one))
    if fold := widgets.section("Does your book do it differently?"):
        with fold:
            many.show(model, *story.other_books(model, one.number))
