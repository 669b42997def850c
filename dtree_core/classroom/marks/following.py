"""Whether a wrong answer follows rightly from a student's own earlier figures. One slip should cost one mark."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from dtree_core.classroom.figures import Figure
from dtree_core.classroom.longhand import Hand, Heap, HeapImpurity, Mean, Score, Sum
from dtree_core.classroom.many_sums import NewWeight, Say, Total
from dtree_core.classroom.marking import Exercise, Mark, diagnose
from dtree_core.classroom.prune_exercises import Alpha, Cost
from dtree_core.classroom.slips import Slip


class Written(NamedTuple):
    """A figure that the student gave."""

    number: int  # of its question
    task: Sum
    figure: Figure
    mark: Mark
    is_explained: bool  # it is right, or follows, or a slip gives it


class Carried(NamedTuple):
    """A sum with the student's own figures in it."""

    task: Sum
    sources: tuple[int, ...] = ()  # the questions that they come from
    slack: float = 0.0  # how far the digits that the student kept, but did not write, could move it


@dataclass(frozen=True)
class Moved(Sum):
    """A sum with a term that is out by so much."""

    task: Sum
    by: float

    @property
    def own_slips(self) -> list[Slip]:
        return []

    def work_out(self, hand: Hand) -> float:
        return self.task.work_out(hand) + self.by


class Following(NamedTuple):
    sources: Sequence[int] = ()  # the questions that the answer follows from; none if it does not
    slips: Sequence[Slip] = ()  # or else a further slip, made with the student's own figures


def follow(now: Written, earlier: Sequence[Written]) -> Following:
    """For a figure that is not the true one."""
    wrong = [one for one in earlier if not one.mark.is_right]
    if not now.figure.value:  # a row of zeros would follow from itself
        return Following()
    if source := _same_way_of_measuring(now, wrong):
        return Following([source.number])
    slips: Sequence[Slip] = ()
    for carried in _every_way_to_carry(now.task, wrong):
        with suppress(ArithmeticError, ValueError):  # a wild figure, such as a say of 5,000
            found = diagnose(carried.task, replace(now.figure, tolerance=now.figure.tolerance + carried.slack))
            if found.is_right:
                return Following(carried.sources)
            slips = slips or found.slips
    return Following(slips=slips)


def follow_choice(choice: str, exercise: Exercise, scores: dict[str, Written | None]) -> Following:
    """`scores` has the student's figure for each choice that may win. With one missing, nothing was compared."""
    given = {offer: score for offer, score in scores.items() if score}
    if len(given) < len(scores) or not {choice, exercise.answer} <= given.keys():
        return Following()
    pick = min if isinstance(given[choice].task, Cost) else max
    best = pick(score.figure.value for score in given.values())
    leaders = [score for score in given.values() if score.figure.value == best]
    is_a_lead = len(leaders) == 1 or all(score.is_explained for score in leaders)
    if given[choice] not in leaders or not is_a_lead:
        return Following()
    return Following(sorted(one.number for one in (given[choice], given[exercise.answer]) if not one.mark.is_right))


def _same_way_of_measuring(now: Written, wrong: Sequence[Written]) -> Written | None:
    """Someone who took ln for the table's entropy takes it for every branch, though the sheet asks for only one."""
    for one in wrong:
        is_part = isinstance(now.task, Score) and isinstance(one.task, HeapImpurity)
        if is_part and set(now.mark.slips) & set(one.mark.slips) & set(one.task.own_slips):
            return one
    return None


def _every_way_to_carry(task: Sum, wrong: Sequence[Written]) -> list[Carried]:
    """A student may use one earlier figure, and work another out afresh."""
    ways = [Carried(replace(task, mistaken={}))]
    for one in wrong:
        with suppress(ArithmeticError, ValueError):
            ways += [further for way in ways for further in _carrying(way, one)]
    return ways[1:]


def _carrying(way: Carried, one: Written) -> Iterator[Carried]:
    """Sheets ask for three decimals. To allow for more rounding than that would reward a guess."""
    own, unwritten = one.figure.value, min(one.figure.tolerance, one.task.scale.step / 20)
    as_written, nudged = (_with_own_figure(way.task, one.task, value) for value in (own, own + unwritten))
    for task, other in zip(as_written, nudged, strict=True):
        if math.isfinite(slack := abs(other.truth - task.truth)):
            yield Carried(task, (*way.sources, one.number), way.slack + slack)


def _with_own_figure(task: Sum, source: Sum, own: float) -> Iterator[Sum]:
    """The task with `own` in each place where it uses the answer to `source`."""
    match task, source:
        case Score(), HeapImpurity():
            if _is_alike(task.parent, source.heap):
                yield replace(task, parent=task.parent._replace(found=own))
            alike = [at for at, branch in enumerate(task.branches) if _is_alike(branch, source.heap)]
            for used in range(1, len(alike) + 1):  # a branch's twin may have been copied, or worked out again
                branches = [
                    one._replace(found=own) if at in alike[:used] else one for at, one in enumerate(task.branches)
                ]
                yield replace(task, branches=branches)
        case HeapImpurity(), Mean() if task.impurity.is_for_quantity and task.heap.size == source.size:
            miss = own - source.mean  # measured from the wrong mean, the variance grows by its square
            yield replace(task, heap=task.heap._replace(variance=task.heap.variance + miss * miss))
        case Say() | NewWeight(), Total() if math.isclose(task.error, source.truth):
            yield replace(task, error=own)
        case NewWeight(), Say() if math.isclose(task.say, source.truth):
            yield replace(task, say=own)
        case Cost(), Cost() if source.price or any(_is_alike(leaf, source.leaves[0]) for leaf in task.leaves):
            yield Moved(task, own - source.truth, scale=task.scale)  # from the total before the cut, or the new leaf
        case Alpha(), Cost() if source.leaves == task.as_branch.leaves:
            yield Moved(task, (source.truth - own) / (len(source.leaves) - 1), scale=task.scale)
        case Moved(), _:
            yield from (replace(task, task=inner) for inner in _with_own_figure(task.task, source, own))


def _is_alike(one: Heap, other: Heap) -> bool:
    is_as_mixed = one.counts == other.counts and math.isclose(one.variance, other.variance)
    return one.found is None and one.size == other.size and is_as_mixed
