"""A learner's work on one lesson, with Undo and Redo."""

from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from dtree_core.classroom.lesson import MOST_OPEN_CELLS, Lesson
from dtree_core.classroom.merging import changed, merge
from dtree_core.classroom.practice import Progress

MOST_UNDOS = 100


@dataclass(eq=False)
class Work:
    original: Lesson  # as it was opened, for Reset
    lesson: Lesson
    practice: Progress = field(default_factory=Progress)
    # The rest lasts only as long as the tab's session.
    undos: list[Lesson] = field(default_factory=list)  # the lesson before each change, the latest last
    redos: list[Lesson] = field(default_factory=list)
    controls: dict[str, Any] = field(default_factory=dict)  # where sliders and the like were left

    def change(self, lesson: Lesson) -> None:
        """One thing that Undo can take back, unless all it does is choose a node."""
        if changed(self.lesson, lesson):
            self.undos.append(bare(self.lesson))
            self.redos.clear()
            self._forget_oldest()
        if lesson != self.lesson:
            self.lesson = lesson

    def change_grid(self, grid: pd.DataFrame, as_part_of_last: bool = False) -> None:
        """If it goes on from the last change, one Undo takes back both."""
        last = self.undos[-1:]
        self.change(replace(self.lesson, sheet=self.lesson.sheet.with_grid(grid)))
        if as_part_of_last and last and self.undos[-1] is not last[0]:
            self.undos.pop()
            self.undos = self.undos or last

    def undo(self) -> None:
        self._step(self.undos, self.redos)

    def redo(self) -> None:
        self._step(self.redos, self.undos)

    def take(self, lesson: Lesson) -> None:
        """A change that was made in another tab. Undo and Redo reach only as far as they would leave it standing."""
        for history in self.undos, self.redos:
            reachable = []
            for then in reversed(history):
                merged = merge(self.lesson, then, lesson)
                if merged.clashes:
                    break
                reachable.append(bare(merged.lesson))
            history[:] = reversed(reachable)
        self._become(lesson)

    def retitle(self, title: str) -> None:
        """The title names the work as a whole, so neither Undo nor Reset takes it back."""

        def titled(lesson: Lesson) -> Lesson:
            return replace(lesson, story=replace(lesson.story, title=title))

        self.original = titled(self.original)
        self.lesson = titled(self.lesson)
        self.undos = list(map(titled, self.undos))
        self.redos = list(map(titled, self.redos))

    def _step(self, source: list[Lesson], other_way: list[Lesson]) -> None:
        if source:
            other_way.append(bare(self.lesson))
            self._become(source.pop().at_place_of(self.lesson))

    def _become(self, lesson: Lesson) -> None:
        """Rows that are unchanged stay the very same ones, so the tree is not grown or tested again."""
        unchanged = {"sheet", "held_out"} - changed(self.lesson, lesson)
        self.lesson = replace(lesson, **{part: getattr(self.lesson, part) for part in unchanged})

    def _forget_oldest(self) -> None:
        """A large table has a shorter history, but always one step."""
        del self.undos[:-MOST_UNDOS]
        while len(self.undos) > 1 and _cells(self.undos) > MOST_OPEN_CELLS // 4:
            del self.undos[0]


def bare(lesson: Lesson) -> Lesson:
    """For putting by: without the typed table that its sheet has cached."""
    return replace(lesson, sheet=replace(lesson.sheet))


def _cells(lessons: list[Lesson]) -> int:
    return sum({id(grid): grid.size for lesson in lessons for grid in lesson.grids}.values())
