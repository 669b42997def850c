"""Keeping the sheets of a set unlike, so that a neighbour's answer is seldom right."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from operator import itemgetter
from typing import NamedTuple

from dtree_core.classroom.longhand import Sum
from dtree_core.classroom.marking import PLACES
from dtree_core.classroom.topics import Paper
from dtree_core.common.phrases import listing
from dtree_core.explain import words
from dtree_core.learn.grower import grow_tree
from dtree_core.model.records import Record
from dtree_core.model.table import Table

# For an answer that is one of a few choices, times an even share: what is aimed at, and what is worth telling of.
SLACK, UNEVEN = 1.1, 1.5


class Trait(NamedTuple):
    """Something that sheets may have in common."""

    name: str
    options: int = 0  # if it is a choice; a figure has none


Traits = Mapping[Trait, frozenset[Hashable]]  # of one sheet: every value that would be right on it


def root_of(root: Record, table: Table) -> Traits:
    """What the sieve foresees of a sheet on growing a tree. Working out its questions is slow."""
    traits: dict[Trait, frozenset[Hashable]] = {
        Trait("root", len(table.features)): frozenset([table.features[root["feature"]].name])
    }
    if table.classes:  # the first question is then the table's impurity
        traits[Trait("1")] = frozenset([round(float(root["impurity"]), 2)])
    return traits


def answers_of(paper: Paper) -> Traits:
    traits: dict[Trait, frozenset[Hashable]] = {}
    for question in paper.questions:
        if question.exercise and question.exercise.sum:
            traits[Trait(str(question.number))] = frozenset(accepted(question.exercise.sum))
        elif question.letters:
            # Not always the sieve's root: gain ratio's rule on many values goes by the size of the table.
            tree = grow_tree(paper.lesson.sheet.table, paper.lesson.settings)
            traits[Trait("root", len(question.letters))] = frozenset([tree.table.features[tree.feature[0]].name])
        elif question.exercise:
            traits[Trait(str(question.number), options=2)] = frozenset([question.answer])
    return traits


def accepted(task: Sum) -> set[float]:
    """The shortest figures that marking may take as right, rounding on the way included.

    A longer figure that is right lies so near to one of these that it need not be counted apart.
    """
    step = task.scale.step
    if task.scale.has_units:
        results, reach = [task.truth], 1.5
    else:
        results, reach = [result for places in (None, *PLACES) for result in task.results(None, places)], 0.551
    return {
        float(f"{multiple * step:.12g}")
        for result in filter(math.isfinite, results)
        for multiple in range(math.ceil(result / step - reach), math.floor(result / step + reach) + 1)
    }


class Spread:
    """Counts the values that the chosen sheets have, and refuses a sheet that would make one too common."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._times: dict[Trait, Counter[Hashable]] = defaultdict(Counter)
        self._allowances: Counter[Trait] = Counter()
        self._refusals: Counter[Trait] = Counter()

    def limit(self, trait: Trait) -> int:
        return math.ceil(SLACK * self.count / trait.options) if trait.options else max(1, self.count // 4)

    def admits(self, traits: Traits) -> bool:
        full = [
            trait
            for trait, values in traits.items()
            if any(self._times[trait][value] >= self.limit(trait) + self._allowances[trait] for value in values)
        ]
        self._refusals.update(full)
        return not full

    def add(self, traits: Traits) -> None:
        for trait, values in traits.items():
            self._times[trait].update(values)

    def give_way(self) -> None:
        """A little, on whatever has refused the most sheets since the last time."""
        for trait, _ in self._refusals.most_common(1):
            self._allowances[trait] += 1 + self.count // 50
        self._refusals.clear()

    def common_figures(self) -> list[str]:
        """For each question, the one that is right on most sheets, if that is too many."""
        said = []
        for trait, times in self._times.items():
            figure, most = max(sorted(times.items(), key=str), key=itemgetter(1))
            if isinstance(figure, float) and most > self.limit(trait):
                said.append(f"{words.cell(figure)} for question {trait.name} on {most}")
        return said

    def uneven_choices(self) -> list[str]:
        said = []
        for trait, times in self._times.items():
            if not trait.options:
                continue
            even = self.count / trait.options
            rarest = min(times.values()) if len(times) >= trait.options else 0
            if max(times.values()) > math.ceil(UNEVEN * even) or (trait.name == "root" and rarest < even // 3):
                tally = listing([f"{value} on {sheets}" for value, sheets in times.most_common()])
                subject = "the root asks about" if trait.name == "root" else f"question {trait.name} has the answer"
                said.append(f"{subject} {tally}")
        return said
