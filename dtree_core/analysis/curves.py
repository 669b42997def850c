"""The figures along two curves: impurity against one class's share, and gain against a number's threshold."""

import math
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.learn.working import Working
from dtree_core.model.questions import AtMost
from dtree_core.model.settings import Scoring

SMOOTH_STEPS = 120


def spread(total: int, most: int, *keep: int) -> Ints:
    """Evenly spaced positions out of `total`, and those to keep."""
    return np.union1d(np.linspace(0, total - 1, min(total, most)).round().astype(int), np.array(keep, dtype=int))


def mixed(counts: Ints, of_class: int, rows: int) -> Ints:
    """The same total with this many rows of one class; the other classes keep their proportions.

    The counts are scaled up where they would not be whole. A pure node is given a second class.
    """
    others = np.where(np.arange(len(counts)) == of_class, 0, counts)
    if not others.any():
        others = np.append(others, 0) if len(counts) == 1 else others
        others[int(of_class == 0)] = 1
    result = others * (int(counts.sum()) - rows)
    result[of_class] = rows * others.sum()
    return np.asarray(result // math.gcd(int(others.sum()), *result.tolist()))


class Impurities(NamedTuple):
    rows: Ints  # of the one class; the node's own number is among them
    at_rows: Floats
    smooth: Floats  # at even steps, from none of the rows to all


def impurities(counts: Ints, of_class: int, scoring: Scoring, most: int) -> Impurities:
    total = int(counts.sum())
    rows = spread(total + 1, most, int(counts[of_class]))
    whole = [mixed(counts, of_class, own) for own in rows.tolist()]
    between = [mixed(counts * SMOOTH_STEPS, of_class, step * total) for step in range(SMOOTH_STEPS + 1)]
    return Impurities(rows, scoring.impurity.of_each(np.array(whole)), scoring.impurity.of_each(np.array(between)))


class Gains(NamedTuple):
    questions: list[AtMost]  # by rising threshold
    counts: Ints  # question × branch × class
    gains: Floats


def gains(working: Working, feature: str, most: int, guess: float | None = None) -> Gains | None:
    """About `most` of a number's cuts, with the best one and the learner's guess among them."""
    column, sweep = working.table.columns[feature], working.sweep(feature)
    cuts = sweep.cuts
    if not len(cuts.gain):
        return None
    best = next((split.question for split in working.candidates if split.question.feature == feature), None)
    at_best = cuts.place_of(best.threshold) if isinstance(best, AtMost) else cuts.gain.argmax()
    offered = working.questions(cuts.take(spread(len(cuts.gain), most, int(at_best))))
    if guess is not None and column.distinct[0] <= guess < column.distinct[-1]:
        offered.insert(0, working.ask(AtMost(feature, guess)).question)
    by_threshold = {question.threshold: question for question in offered if isinstance(question, AtMost)}
    thresholds = sorted(by_threshold)
    questions = [by_threshold[threshold] for threshold in thresholds]
    counts = working.counts_at(column, np.array(thresholds), np.array([question.blanks for question in questions]))
    return Gains(questions, counts, np.array([working.settings.impurity.gain(one) for one in counts]))
