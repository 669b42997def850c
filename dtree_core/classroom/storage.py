"""Work as the browser keeps it: the lesson as it was opened, once; then each edit to its cells; and the rest."""

import secrets
from dataclasses import dataclass

import msgspec
import pandas as pd
from msgspec import Struct

from dtree_core.classroom import edits, saving, schema
from dtree_core.classroom.lesson import check_size
from dtree_core.classroom.practice import Progress
from dtree_core.classroom.work import Work, bare
from dtree_core.common.errors import InputError

MOST_STEPS = 500  # then they are summed up as one, so that a reload need not go through them all


class Summary(schema.Versioned):
    """All but the cells. It is small, and is written whole at every change."""

    original: schema.Head
    lesson: schema.Head
    practice: Progress


class StoredLesson(Struct):
    """One lesson, as the browser hands it back."""

    stamp: str  # new at every write
    summary: str
    table_id: str
    table: str | None  # the original, as a link; left out if the server has it
    steps: list[str]  # each a list of edits


class Write(Struct, omit_defaults=True):
    """To be made only if the browser's record still has the stamp `after`. With no summary, it removes the record."""

    stamp: str
    after: str | None
    summary: str | None = None
    table_id: str | None = None
    table: str | None = None
    steps_kept: int = 0
    step: str | None = None


@dataclass(frozen=True)
class Grids:
    """What a record's table and steps come to."""

    table_id: str
    original: pd.DataFrame
    latest: pd.DataFrame
    steps: int


@dataclass(frozen=True)
class Copy:
    """What the browser holds for one lesson, or held."""

    stamp: str | None = None
    work: Work | None = None
    grids: Grids | None = None


def snapshot(work: Work) -> Work:
    return Work(bare(work.original), bare(work.lesson), work.practice)


def write(work: Work | None, held: Copy) -> tuple[Write, Copy]:
    """The least that must be sent to a browser that holds `held`, and what it will then hold."""
    message = Write(secrets.token_hex(6), held.stamp)
    if work is None:
        return message, Copy()
    original = work.original.sheet.grid
    latest = work.lesson.sheet.grid
    check_size(*latest.shape)
    summary = Summary(schema.VERSION, schema.head_of(work.original), schema.head_of(work.lesson), work.practice)
    message.summary = saving.to_json(summary).decode()

    grids = held.grids
    if grids is None or not (grids.original is original or grids.original.equals(original)):
        message.table = saving.to_link(work.original)
        grids = Grids(message.stamp, original, original, 0)
    if latest is original or grids.steps >= MOST_STEPS:
        grids = Grids(grids.table_id, original, original, 0)
    message.table_id = grids.table_id
    message.steps_kept = steps = grids.steps
    if step := edits.between(grids.latest, latest):
        message.step = msgspec.json.encode(step).decode()
        steps += 1
    return message, Copy(message.stamp, snapshot(work), Grids(grids.table_id, original, latest, steps))


def read(record: StoredLesson, held: Copy) -> tuple[Work, Grids]:
    summary = saving.from_json(record.summary.encode(errors="replace"), Summary)
    if held.grids and held.grids.table_id == record.table_id:
        original = held.grids.original
    else:
        original = saving.from_link(record.table or "").sheet.grid
    latest = original
    with saving.refusing_damage():
        for step in record.steps:
            latest = edits.applied(latest, msgspec.json.decode(step, type=list[edits.Edit]))
    if (list(original.columns), list(latest.columns)) != (summary.original.columns, summary.lesson.columns):
        raise InputError(saving.DAMAGED)
    work = Work(
        schema.lesson_of(summary.original, original), schema.lesson_of(summary.lesson, latest), summary.practice
    )
    return work, Grids(record.table_id, original, latest, len(record.steps))
