"""Choosing the sheets of a set: different tables, each with one right answer, and few answers in common."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtree_core.classroom import clear_cut, spread
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.classroom.request import RANGES, Request
from dtree_core.classroom.spread import Spread, Traits
from dtree_core.classroom.topics import TOPICS, Paper
from dtree_core.common import compiled
from dtree_core.common.arrays import Ints
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count, listing
from dtree_core.common.progress import Progress, untold
from dtree_core.model.table import Table
from dtree_core.tables.cases import as_typed
from dtree_core.tables.grids import text_grid
from dtree_core.tables.guess import Kind
from dtree_core.tables.sheet import Sheet

__all__ = ["RANGES", "Request", "choose_papers", "generate"]

BATCH = 50  # tables
MOST_DRAWS_EACH = 4_000  # tables drawn for each new one that gets through the sieve
MOST_DRAWS_IN_VAIN = 40_000  # in a row
DRAWS_FOR_SPREAD, REFUSALS_FOR_SPREAD = 400, 8  # for each sheet, before the spread gives way
HEAD_START = 30  # a set has the patience for this many more sheets than it holds


class Generated(NamedTuple):
    papers: list[Paper]
    shortfalls: list[str]  # where the sheets are more alike than they should be, and what would help


@dataclass
class Draft:
    """A table that got through the sieve. Its paper is written only if it may be wanted."""

    dealt: Table
    rows: Ints  # its new case, and then its own
    traits: Traits
    paper: Paper | None = None


def generate(request: Request) -> list[Lesson]:
    """Different tables, each with a new case."""
    return [paper.lesson for paper in choose_papers(request).papers]


def choose_papers(request: Request, progress: Progress = untold) -> Generated:
    """The same request gives the same sheets, and the first is the same whatever their number."""
    return Chooser(request).choose(progress)


class Chooser:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.topic = TOPICS[request.topic]
        self.settings = request.source.limited(request.settings, request.depth)
        self.random = np.random.default_rng(request.seed)
        self.spread = Spread(request.count)
        self.chosen: list[Paper] = []
        self.waiting: list[Draft] = []  # refused for being like too many of the chosen
        self.seen: set[Hashable] = set()
        self.is_tired = False
        self.draws = 0
        self.draws_at_last_find = 0

    def choose(self, progress: Progress) -> Generated:
        while len(self.chosen) < self.request.count:
            with compiled.job(self.draws * self.request.rows):  # the longer it takes, the more compiling repays
                for draft in self._next_drafts():
                    if len(self.chosen) < self.request.count:
                        self._consider(draft)
            progress(len(self.chosen), self.request.count)
        return Generated(self.chosen, self._shortfalls())

    def _next_drafts(self) -> list[Draft]:
        patience = self.request.count + HEAD_START
        self.is_tired |= self.draws > DRAWS_FOR_SPREAD * patience or len(self.waiting) > REFUSALS_FOR_SPREAD * patience
        has_plenty = len(self.waiting) >= 4 * (self.request.count - len(self.chosen))
        is_dry = (
            self.draws > MOST_DRAWS_EACH * (len(self.chosen) + len(self.waiting) + 4)
            or self.draws > self.draws_at_last_find + MOST_DRAWS_IN_VAIN
        )
        if self.waiting and (is_dry or (self.is_tired and has_plenty)):
            self.spread.give_way()
            again, self.waiting = self.waiting, []
            return again
        if is_dry:
            raise InputError(self._too_few())
        return list(self._draw())

    def _draw(self) -> Iterator[Draft]:
        request = self.request
        dealt = request.source.deal(BATCH, request.rows, request.features, self.random, bool(self.waiting))
        hands = np.arange(len(dealt)).reshape(BATCH, -1)
        self.draws += BATCH
        for at, root in clear_cut.sieve(dealt.take(hands[:, 1:].ravel()), BATCH, self.settings, request.depth).items():
            rows = hands[at, 1:]
            identity = tuple(sorted(zip(*dealt.features.cells[:, rows].tolist(), dealt.y[rows].tolist(), strict=True)))
            if identity not in self.seen:
                self.seen.add(identity)
                self.draws_at_last_find = self.draws
                yield Draft(dealt, hands[at], spread.root_of(root, dealt) if self.topic.asks_for_root else {})

    def _consider(self, draft: Draft) -> None:
        if not draft.paper and self.spread.admits(draft.traits):
            draft.paper = self._paper(draft)
            if not draft.paper:
                return
            draft.traits = spread.answers_of(draft.paper)
        if draft.paper and self.spread.admits(draft.traits):
            self.spread.add(draft.traits)
            self.chosen.append(draft.paper)
        else:
            self.waiting.append(draft)

    def _paper(self, draft: Draft) -> Paper | None:
        lesson = self._lesson(draft.dealt, draft.rows)
        if not clear_cut.has_one_right_answer(lesson, self.request.depth):
            return None
        posed = self.topic.pose(lesson, self.random)
        return self.topic.paper(posed) if posed else None

    def _lesson(self, dealt: Table, rows: Ints) -> Lesson:
        def typed(row: int) -> list[str]:
            return [as_typed(column.value(row)) for column in dealt.features]

        def answer(row: int) -> str:
            return dealt.classes[dealt.y[row]] if dealt.classes else as_typed(float(dealt.y[row]))

        target = dealt.target.name
        kinds: dict[str, Kind] = {column.name: "number" if column.is_number else "text" for column in dealt.features}
        kinds[target] = "text" if dealt.classes else "number"
        grid = text_grid([[*typed(row), answer(row)] for row in rows[1:]], [*kinds])
        story = Story("Part of your table")
        if self.request.table is None:
            story = Story(f"Practice: {self.request.theme}", source="This table is made up.")
        sheet = Sheet(grid, target, kinds, is_quantity=not dealt.classes)
        case = dict(zip(dealt.columns, typed(rows[0]), strict=True))
        return Lesson(story, sheet, self.settings, case=case)

    def _too_few(self) -> str:
        request = self.request
        wanted = f"need depth {request.depth} and have no near-tie in {self.settings.scoring.score_name}"
        if request.table is None:
            return (
                f"Too few tables of {request.rows} rows and {request.features} features {wanted}. "
                "Ask for less depth, more rows, fewer sheets or another method."
            )
        return (
            f"Too few different samples of {request.rows} rows from this table {wanted}: there are enough for "
            f"{count(len(self.chosen), 'sheet')}. Try fewer sheets, or other numbers of rows, features or depth."
        )

    def _shortfalls(self) -> list[str]:
        request = self.request
        said = []
        if figures := self.spread.common_figures():
            said.append(
                f"Some figures are right on more than a quarter of the {request.count} sheets: "
                f"{listing(figures, 12)}. {self._for_more_figures()}"
            )
        if choices := self.spread.uneven_choices():
            if request.table is None:
                remedy = "Fewer features, fewer rows or another theme would spread that better."
            else:
                remedy = "Samples of one table lean the same way. Fewer rows on each sheet would spread that better."
            said.append(f"Of the {request.count} sheets, {'; '.join(choices)}. {remedy}")
        return said

    def _for_more_figures(self) -> str:
        if self.request.table is not None:
            return "A larger and more varied table, or fewer sheets, would help."
        if self.settings.criterion == "error":
            return "The error rate has few values. Entropy would give more different figures."
        if self.request.count < 8:
            return "In so small a set, no two sheets may share a figure. More rows in each table would help."
        return "More rows in each table, or less depth, would give more different figures."
