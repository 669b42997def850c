"""A question that the search has scored, and which of two such offers is the better."""

import math
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.common.compiled import loop
from dtree_core.model.impurity import TIE
from dtree_core.model.questions import NO_BRANCH
from dtree_core.model.records import Record, Records


class Offer(NamedTuple):
    feature: int
    role: int  # the kind of question
    low: float  # the values on either side of a cut; or, both, the code of a category; or see `best_set`
    high: float
    blanks: int  # the branch that blank numbers take
    gap: float
    gain: float
    score: float  # the gain, or the gain ratio


OFFER = np.dtype(list(Offer.__annotations__.items()))  # the same, to keep in an array


class Notebook(NamedTuple):
    """Where a search that is to show its working writes down every question that it tries."""

    offers: Records  # empty, for a search that need not
    filled: Ints  # one number: how many are written
    ends: Ints  # what that number was after each node of the level

    @classmethod
    def of(cls, offers: int, nodes: int = 0) -> "Notebook":
        """With room for so many."""
        return cls(np.empty(offers, dtype=OFFER), np.zeros(1, dtype=int), np.zeros(nodes, dtype=int))

    @property
    def written(self) -> Records:
        return self.offers[: self.filled[0]]


@loop
def note(notebook: Notebook, offer: Offer) -> None:
    if len(notebook.offers):
        write(offer, notebook.offers[notebook.filled[0]])
        notebook.filled[0] += 1


@loop
def write(offer: Offer, record: Record) -> None:
    record["feature"], record["role"], record["low"], record["high"] = offer[:4]
    record["blanks"], record["gap"], record["gain"], record["score"] = offer[4:]


@loop
def read(record: Record) -> Offer:
    question = record["feature"], record["role"], record["low"], record["high"], record["blanks"]
    return Offer(*question, record["gap"], record["gain"], record["score"])


@loop
def no_offer() -> Offer:
    return Offer(-1, -1, 0.0, 0.0, NO_BRANCH, 0.0, -math.inf, -math.inf)


@loop
def outranks(offer: Offer, other: Offer, lead: float, tie: float) -> bool:
    """`lead` is how far the offer is ahead. A tie goes to the widest gap, the earlier column, the lower value."""
    if abs(lead) > tie:
        return lead > 0
    if abs(offer.gap - other.gap) > TIE:
        return offer.gap > other.gap
    if offer.feature != other.feature:
        return offer.feature < other.feature
    if offer.low != other.low:
        return offer.low < other.low
    return offer.blanks < other.blanks


@loop
def value_of(offer: Offer) -> float:
    """The category's code, or the threshold: halfway, as a person would write it (0.15, not 0.15000000000000002)."""
    low, high = offer.low, offer.high
    middle = low / 2 + high / 2
    if math.isnan(middle):  # a number is asked "is it blank?"
        return middle
    size = min(max(high, -low, 1e-8), 1e14)
    scale = 10.0 ** float(math.floor(14.6 - math.log10(size)))
    tidy = float(np.rint(middle * scale)) / scale
    if abs(tidy - middle) < (high / 2 - low / 2) * 1e-4:
        middle = tidy
    return middle if middle < high else low
