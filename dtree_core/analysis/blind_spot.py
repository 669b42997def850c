"""A question that makes its branches purer, although the error rate does not fall."""

from typing import NamedTuple

import numpy as np

from dtree_core.analysis.trials import FEATURES_SEARCHED, trials_of
from dtree_core.common.arrays import Numbers
from dtree_core.learn.working import Working
from dtree_core.model.impurity import ENTROPY, ERROR, GINI, TIE
from dtree_core.model.questions import Question

MEASURES = (ENTROPY, GINI, ERROR)
LEAST_SEEN = 0.005  # a gain that shows in three decimals
MOST_BRANCHES = 4


class BlindSpot(NamedTuple):
    question: Question | None  # None if the case is made up
    counts: Numbers  # branch × class


def blind_spot(working: Working) -> BlindSpot:
    """The clearest among the questions that these rows can be asked, or else a made-up one in their classes."""
    offers = working.candidates[:FEATURES_SEARCHED]
    splits = (working.ask(question) for offer in offers for question in trials_of(working, offer).questions)
    cases = [
        BlindSpot(split.question, split.counts)
        for split in splits
        if not split.blank_weight and len(split.counts) <= MOST_BRANCHES and ERROR.gain(split.counts) <= TIE
    ]
    clearest = max(cases, key=lambda case: GINI.gain(case.counts), default=None)
    if clearest and GINI.gain(clearest.counts) >= LEAST_SEEN:
        return clearest
    counts = np.zeros((2, len(working.counts)), dtype=int)
    counts[:, np.argsort(-working.counts, kind="stable")[:2]] = (5, 0), (3, 2)
    return BlindSpot(None, counts)
