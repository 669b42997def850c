"""Trying a question by hand: on Best feature, and when building a tree."""

from typing import Any

import streamlit as st

from dtree_core.analysis.trials import Trials, members_of, one_set, trials_of
from dtree_core.explain import cutting as said
from dtree_core.explain.words import cell
from dtree_core.learn.lineup import MOST_TRIED
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import Equals, OneOf
from dtree_core.render import cutting
from dtree_core.render.film import Film
from dtree_core.tables.names import column_names
from pages.ui import films, state, widgets


class Bench:
    """One feature's questions, and the one that the learner has left it on."""

    def __init__(self, working: Working, best: Split, key: str, guess: float | None = None) -> None:
        self.working = working
        self.key = f"{key}-{working.whole.positions[best.question.feature]}"
        self.trials: Trials = state.remember(trials_of, working, best, guess)
        self.shown = self.trials  # those that the film has a frame for
        left_on = state.work().controls.get(self.key)
        if self.trials.values:  # there may be thousands of sets, so each is worked out when it is chosen
            chosen = members_of(left_on) if isinstance(left_on, Equals | OneOf) else self.trials.values[:1]
            self.shown = state.remember(one_set, working, self.trials, chosen)
        self.at = self.shown.questions.index(left_on) if left_on in self.shown.questions else self.shown.start

    def tried(self) -> Split:
        return state.remember(Working.ask, self.working, self.shown.questions[self.at])

    def film(self) -> Film:
        return state.remember(cutting.one_cut, self.working, self.shown)

    def play(self, film: Film) -> None:
        controls = state.work().controls
        if self.trials.values:
            self._choose_a_set()
        films.play(film, self.key, self.at, lambda at: controls.update({self.key: self.shown.questions[at]}))

    def _choose_a_set(self) -> None:
        question, controls = self.shown.questions[0], state.work().controls
        by_text = dict(
            zip(column_names([cell(value) for value in self.trials.values]), self.trials.values, strict=True)
        )
        members = set(members_of(question))
        chosen = [text for text, value in by_text.items() if value in members]

        def store(texts: list[str]) -> None:
            controls[self.key] = OneOf(question.feature, tuple(by_text[text] for text in texts if text in by_text))

        options: dict[str, Any] = {"key": state.watch(f"set-{self.key}", chosen, store), "default": chosen}
        label = widgets.literal(said.about_sets(len(by_text)))
        if len(by_text) <= MOST_TRIED:
            st.pills(label, list(by_text), selection_mode="multi", format_func=widgets.literal, **options)
        else:
            st.multiselect(label, list(by_text), **options)


def try_out(working: Working, best: Split, key: str) -> Split | None:
    """Show one feature's questions, and return the one that the learner is on, if it divides the rows."""
    bench = Bench(working, best, key)
    bench.play(bench.film())
    return bench.tried() if bench.tried().separates else None
