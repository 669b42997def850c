"""Trying a question by hand: on Best feature, and when building a tree."""

import numpy as np
import streamlit as st
from markupsafe import Markup

from dtree_core.explain import sentences, words
from dtree_core.explain.words import fixed
from dtree_core.learn.working import Split, Working
from dtree_core.model.questions import AtMost, Equals, Question
from dtree_core.render import curves
from dtree_core.render.html import markup
from pages.ui import pictures, state, widgets

MOST_VALUES = 6


def try_out(working: Working, best: Split, key: str, guess: float | None = None) -> Split:
    """Draw one feature's questions and a control for them; return the one that the learner is on."""
    feature = best.question.feature
    table = working.whole
    key = f"{key}-{list(table.columns).index(feature)}"
    if guess is not None and not _is_allowed(working, feature, guess):
        guess = None
    if table.columns[feature].is_number and (found := state.remember(curves.gain_curve, working, feature, guess)):
        curve, questions = found
        if isinstance(best.question, Equals):
            widgets.say(f"No cut here gains more than “{words.asks(best.question, table)}”.", kind="note")
        start = next(
            (q for q in questions if isinstance(q, AtMost) and q.threshold == guess), questions[len(questions) // 3]
        )
        drawing = st.container()
        question = widgets.control(
            f"Your cut: {feature} ≤",
            questions,
            start,
            key,
            widget=st.select_slider,
            shown=lambda q: words.threshold(q.threshold, table.columns[feature]),
        )
        with drawing:
            pictures.curve(curve, questions, question, key)
    elif isinstance(best.question, Equals):
        questions, chart = state.remember(_values, working, feature)
        widgets.html(chart)
        question = widgets.control(
            f"Your question: {feature} =", questions, questions[0], key, shown=lambda q: words.cell(q.category)
        )
    else:
        question = best.question
        widgets.show(*state.remember(sentences.branches, best, working, True))
    return state.remember(Working.ask, working, question)


def _is_allowed(working: Working, feature: str, threshold: float) -> bool:
    """A cut that the least leaf size rules out could gain more than the best one."""
    if not working.whole.columns[feature].is_number:
        return False
    split = state.remember(Working.ask, working, AtMost(feature, threshold))
    return bool(split.sizes.min() >= working.settings.min_leaf)


def _values(working: Working, feature: str) -> tuple[list[Question], Markup]:
    """The questions about a text feature's most telling values, and a bar for the gain of each."""
    sweep = working.sweep(feature)
    by_gain = (-sweep.gain.round(12)).argsort(kind="stable")
    drawn = sweep.take(np.sort(by_gain[:MOST_VALUES]))
    rows = [
        (words.cut(q, working.whole), gain, fixed(gain))
        for q, gain in zip(working.questions(drawn), drawn.gain, strict=True)
    ]
    note = " ".join(sentences.cut_short(len(rows), len(by_gain), "values, those of highest gain"))
    chart = widgets.bars(rows, working.impurity) + markup('<p class="note">{}</p>', note)
    return working.questions(sweep.take(np.sort(by_gain[: curves.MOST_STOPS]))), chart
