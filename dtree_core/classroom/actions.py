"""What the learner does in the table, and how each action is carried out once, on the rows that it was meant for.

Every grid that the browser is shown has a stamp. The browser sends that stamp with all that it has done since,
again and again, until it is told how many of those actions were taken. So an action's number is its place in the list.
"""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal

import pandas as pd
from msgspec import Meta, Struct

from dtree_core.classroom import edits
from dtree_core.classroom.desk import Desk
from dtree_core.classroom.edits import AddRows, DeleteRows, Edit, SetCells
from dtree_core.classroom.lesson import MOST_OPEN_CELLS, Lesson
from dtree_core.classroom.merging import changed
from dtree_core.classroom.work import Work
from dtree_core.common.errors import InputError

MOST_SHOWN = 32
Position = Annotated[int, Meta(ge=0)]


class Glimpse(Struct):
    """The part of a table that the browser held."""

    names: list[str]
    height: int
    top: Position
    columns: list[Position]
    rows: list[list[str]]

    def is_of(self, grid: pd.DataFrame) -> bool:
        if (self.names, self.height) != (list(grid.columns), len(grid)):
            return False
        if any(column >= len(self.names) for column in self.columns):
            return False
        return bool(grid.iloc[self.top : self.top + len(self.rows), self.columns].to_numpy().tolist() == self.rows)


class Action(Struct):
    """Typing in a cell, pasting a block, adding or deleting rows; or a step through the history."""

    cells: list[SetCells] = []
    deleted: list[int] = []
    added: list[list[str]] = []  # at the end
    step: Literal["undo", "redo"] | None = None

    def edits(self, height: int) -> list[Edit]:
        made: list[Edit] = [SetCells(one.column, one.rows, _trimmed(one.texts)) for one in self.cells]
        if self.added:
            made.append(AddRows(height, [_trimmed(row) for row in self.added]))
        if self.deleted:
            made.append(DeleteRows(self.deleted))
        return made


class Batch(Struct):
    stamp: str
    lesson: str
    actions: list[Action]
    # After a reload or a restart no stamp is known. Then this has the table before the actions, and after each.
    glimpses: list[Glimpse] = []


def _trimmed(texts: list[str]) -> list[str]:
    return [text.encode(errors="replace").decode().strip() for text in texts]


@dataclass
class Ledger:
    """What one browser tab was shown, and how many of its actions have been taken."""

    session: str = field(default_factory=lambda: secrets.token_hex(4))
    shown: dict[str, tuple[str, pd.DataFrame]] = field(default_factory=dict)  # lessons' grids by stamp, the latest last
    stamp: str = ""  # of the latest batch
    taken: int = 0
    seen: pd.DataFrame | None = None  # the grid as the browser had it after those actions
    filling: tuple[Lesson, int] | None = None  # the row whose empty cells are being filled, and the lesson so far

    def show(self, lesson: str, grid: pd.DataFrame) -> str:
        """The stamp for a grid that the browser is about to be shown."""
        for stamp, (last_lesson, last_grid) in list(self.shown.items())[-1:]:
            if last_lesson == lesson and last_grid is grid and stamp != self.stamp:
                return stamp
        stamp = secrets.token_hex(4)
        room = min(MOST_SHOWN, max(2, MOST_OPEN_CELLS // 4 // max(grid.size, 1)))
        self.shown = dict([*self.shown.items(), (stamp, (lesson, grid))][-room:])
        return stamp

    def new_actions(self, batch: Batch, desk: Desk) -> Iterator[Action]:
        """Those that have not been taken yet. Each counts as taken once it is handed out."""
        if batch.stamp != self.stamp:
            self._begin(batch, desk)
        while self.taken < len(batch.actions):
            self.taken += 1
            yield batch.actions[self.taken - 1]

    def _begin(self, batch: Batch, desk: Desk) -> None:
        self.stamp = batch.stamp
        self.taken = 0
        self.seen = None
        lesson, grid = self.shown.get(batch.stamp, (None, None))
        if lesson == batch.lesson:
            self.seen = grid
        elif batch.lesson in desk.lessons():
            # The browser keeps the lesson too, and may have kept it with some of these actions done.
            grid = desk.work(batch.lesson).lesson.sheet.grid
            if done := [count for count, glimpse in enumerate(batch.glimpses) if glimpse.is_of(grid)]:
                self.taken = done[-1]
                self.seen = grid

    def carry_out(self, action: Action, work: Work) -> None:
        if action.step:
            (work.undo if action.step == "undo" else work.redo)()
            return
        seen, before = self.seen, work.lesson
        self.seen = None  # if this action does not fit, neither do those that were made after it
        if seen is None:
            raise _too_late(action)
        grid = before.sheet.grid
        self.seen = edited = edits.applied(seen, action.edits(len(seen)))
        if grid is not seen:
            action = _moved(action, seen, grid)
            edited = edits.applied(grid, action.edits(len(grid)))
        row = _row_being_filled(action, grid)
        goes_on = self.filling is not None and self.filling[1] == row and not changed(self.filling[0], before)
        work.change_grid(edited, as_part_of_last=goes_on)
        self.filling = None if row is None else (work.lesson, row)


def _row_being_filled(action: Action, grid: pd.DataFrame) -> int | None:
    """The one row that the action adds, or in which it only fills empty cells. Such a row is undone as a whole."""
    if action.deleted:
        return None
    if action.added:
        return len(grid) if len(action.added) == 1 and not action.cells else None
    if len(rows := {row for one in action.cells for row in one.rows}) != 1:
        return None
    row = rows.pop()
    return None if any(grid.iat[row, one.column] for one in action.cells) else row


def _moved(action: Action, seen: pd.DataFrame, grid: pd.DataFrame) -> Action:
    """The same action, for a grid that an undo or another tab has changed since the learner saw it."""
    sources = list(edits.column_sources(list(seen.columns), list(grid.columns)).values())
    rows = edits.row_places(seen, grid)
    cells = []
    for one in action.cells:
        places = rows[one.rows]
        if one.column not in sources or (places < 0).any():
            raise _too_late(action)
        cells.append(SetCells(sources.index(one.column), places.tolist(), one.texts))
    deleted = [place for place in rows[action.deleted].tolist() if place >= 0]
    return Action(cells, deleted, [["" if at is None else row[at] for at in sources] for row in action.added])


def _too_late(action: Action) -> InputError:
    typed = [text for one in action.cells for text in one.texts if text]
    what = f"“{typed[0][:60]}” was not put in" if len(typed) == 1 else "your edit was not made"
    return InputError(f"The table changed while you were editing it, so {what}. Please check the table and try again.")
