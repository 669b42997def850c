"""An exercise, and marking an answer to it: is it right, and if not, which slip gives it?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from dtree_core.classroom.figures import Figure
from dtree_core.classroom.longhand import Sum
from dtree_core.classroom.slips import Slip
from dtree_core.common.errors import InputError
from dtree_core.explain import words
from dtree_core.explain.steps import Block

PLACES = 4, 3, 2  # to which a careful person may round on the way, counted from the sum's unit
MOST_DRIFT = 0.05  # of that unit; further than this from the truth, rounding has spoiled an answer


@dataclass(frozen=True)
class Diagnosis:
    is_right: bool
    slips: Sequence[Slip] = ()  # each one that gives the figure
    rounding_fits: bool = False  # it is not the true value, but the right sum gives it when rounded on the way


def diagnose(task: Sum, figure: Figure) -> Diagnosis:
    """The explanation that needs the least rounding is believed; at equal rounding, the right sum before a slip."""
    if task.gives(figure, None):
        return Diagnosis(is_right=True)
    honest = [places for places in PLACES if task.gives(figure, None, places)]
    if abs(figure.value - task.truth) > MOST_DRIFT * task.scale.unit:
        honest = []
    possible = task.slips
    for places in None, *PLACES:
        if places in honest:
            return Diagnosis(is_right=True, rounding_fits=True)
        if slips := [slip for slip in possible if task.gives(figure, slip, places)]:
            return Diagnosis(is_right=False, slips=slips, rounding_fits=bool(honest))
    return Diagnosis(is_right=False)


@dataclass(frozen=True)
class Mark:
    is_right: bool
    remark: str
    slips: list[Slip] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Exercise:
    """Answered with a figure if it has a `sum`, or else with one of its `choices`."""

    title: str
    prompt: str  # learners' records go by it, so to reword it is to lose their answers
    hint: str
    working: list[Block]
    answer: str
    sum: Sum | None = None
    choices: dict[str, Mark] = field(default_factory=dict)
    given: Sequence[Block] = ()  # what one must know to answer, and cannot see in the table
    advice: str = ""  # for a wrong figure that no slip explains
    offer: str = ""  # if a later choice is made by comparing figures: the choice that this one stands for

    def read(self, typed: str) -> Figure:
        assert self.sum
        return Figure.read(typed, self.sum.scale, near=self.sum.truth)

    def mark(self, typed: str) -> Mark:
        if not self.sum:
            if typed not in self.choices:
                raise InputError("Choose one of the answers first.")
            return self.choices[typed]
        figure, scale = self.read(typed), self.sum.scale
        found = diagnose(self.sum, figure)
        if found.is_right and found.rounding_fits:
            return Mark(True, f"Right. You rounded on the way; without that, it is {self.answer}.")
        if found.is_right:
            return Mark(True, f"Right. {'It' if scale.has_units else 'To three decimals it'} is {self.answer}.")
        if found.slips:
            return Mark(False, _name_the_slips(found), list(found.slips))
        if _is_rounded_too_far(figure, self.sum):
            nearest = words.cell(float(f"{scale.step:.0e}"))
            wanted = f"it to the nearest {nearest}, or closer" if scale.has_units else "at least two decimals"
            return Mark(False, f"You are close. Please give {wanted}.")
        return Mark(False, f"Not quite. {self.advice}".strip())


def slipped(*slips: Slip) -> Mark:
    """For an answer that only these slips lead to."""
    return Mark(False, _name_the_slips(Diagnosis(is_right=False, slips=slips)), list(slips))


def _is_rounded_too_far(figure: Figure, task: Sum) -> bool:
    coarse = 10 * task.scale.step
    return figure.is_among([task.truth], coarse / 2) and abs(math.remainder(figure.value, coarse)) < coarse / 1000


def _name_the_slips(found: Diagnosis) -> str:
    slips = ", or ".join(slip.value for slip in found.slips)
    if len(found.slips) == 1:
        said = f"Not quite. It looks as if you {slips}."
    else:
        said = f"Not quite. More than one slip gives that figure, so check for each. Perhaps you {slips}."
    if found.rounding_fits:
        said += " Rounding early can give that figure too. If that is what you did, keep more decimals and try again."
    return said
