"""The questions about one feature that a learner can try by hand."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from dtree_core.analysis import heaps
from dtree_core.common.arrays import Floats, Ints, evenly_spaced
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import AtMost, Equals, OneOf, Question
from dtree_core.model.table import Column

MOST_CUTS, MOST_VALUES = 40, 12
SOME_CUTS = 20  # of a feature that has more
FEWEST_FOR_SETS = 4  # values: with fewer, one side of every set is a single value
FEATURES_SEARCHED = 6  # for an uneven split


@dataclass(frozen=True, eq=False)
class Trials:
    questions: list[Question]  # cuts by rising threshold; values in their order
    gains: list[float]
    start: int  # the one that the learner begins on
    values: tuple[str | None, ...] = ()  # to make any set of, where there are too many sets to list

    @property
    def thresholds(self) -> list[float]:
        return [question.threshold for question in self.questions if isinstance(question, AtMost)]


def trials_of(working: Working, best: Split, guess: float | None = None) -> Trials:
    """The best question is among them, unless it asks whether a number is blank."""
    feature = best.question.feature
    sweep = working.sweep(feature)
    if len(sweep.cuts.gain):
        return _cuts(working, best, guess)
    sweep = sweep.take(np.sort((-sweep.gain.round(12)).argsort(kind="stable")[:MOST_VALUES]))
    questions, gains = working.questions(sweep), sweep.gain.tolist()
    if best.question not in questions:
        questions[0], gains[0] = best.question, best.gain
    values = working.values_of(feature) if working.settings.tries_sets else ()
    return Trials(questions, gains, 0, values if len(values) >= FEWEST_FOR_SETS else ())


def one_set(working: Working, trials: Trials, chosen: Collection[str | None]) -> Trials:
    """Just the question about these of the trials' values, even if they are none or all."""
    members = tuple(value for value in trials.values if value in chosen)
    split = working.ask(OneOf(trials.questions[0].feature, members))
    return Trials([split.question], [split.gain], 0, trials.values)


def members_of(question: Question) -> tuple[str | None, ...]:
    """The values for which a question about text is answered YES."""
    assert isinstance(question, Equals | OneOf)
    return question.categories


def _cuts(working: Working, best: Split, guess: float | None) -> Trials:
    feature = best.question.feature
    cuts = working.sweep(feature).cuts
    at_best = cuts.place_of(best.question.threshold) if isinstance(best.question, AtMost) else int(cuts.gain.argmax())
    at_guess = None
    if guess is not None and (at := cuts.place_of(guess)) < len(cuts.gain) and cuts.offers["low"][at] <= guess:
        at_guess = at  # an allowed cut sorts the rows just as the guess does
    total = len(cuts.gain)
    kept = evenly_spaced(total, total if total <= MOST_CUTS else SOME_CUTS, at_best, at_guess or 0)
    questions, gains = working.questions(cuts.take(kept)), cuts.gain[kept].tolist()
    if guess is None or at_guess is None:
        return Trials(questions, gains, len(questions) // 3)
    start = int(kept.searchsorted(at_guess))
    if at_guess != at_best:
        questions[start] = working.ask(AtMost(feature, guess)).question
    return Trials(questions, gains, start)


def in_order(column: Column, rows: Ints) -> Ints:
    """By rising value, with blanks last."""
    return rows[column.values[rows].argsort(kind="stable")]


def places(column: Column, lined_up: list[int], thresholds: list[float]) -> Floats:
    """Where each cut falls, from 0 to 1, when some rows stand in order at even steps.

    On a true scale, a few large values would crowd all the others into one corner.
    """
    order = column.values.argsort(kind="stable")
    ranks = order.argsort()[lined_up]
    middles = (np.arange(len(lined_up)) + 0.5) / max(len(lined_up), 1)
    rows_below = column.values[order].searchsorted(thresholds, side="right")
    back = np.where(np.isin(thresholds, column.distinct), 0.7, 0.5)  # a guess at a row's own value stands close to it
    return np.asarray(np.interp(rows_below - back, [-1, *ranks, len(order)], [0, *middles, 1]))


def uneven_split(working: Working, own: Split, guesses: Mapping[str, float]) -> Split | None:
    """One that shows why branches are weighted: the node's own if it does, or else a first guess, or else any."""

    def splits() -> Iterator[Split]:
        yield own
        offers = working.candidates[:FEATURES_SEARCHED]
        every = [trials_of(working, offer, guesses.get(offer.question.feature)) for offer in offers]
        yield from (working.ask(trials.questions[trials.start]) for trials in every)
        yield from (working.ask(trials.questions[end]) for trials in every for end in (0, -1))

    return heaps.shows_weighting(splits(), working)
