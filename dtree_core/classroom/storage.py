"""Work as the browser keeps it: the lesson as opened, once; each edit to its cells; its held-out rows; and the rest."""

import secrets
from dataclasses import dataclass, replace

import msgspec
import numpy as np
import pandas as pd
from msgspec import Raw, Struct

from dtree_core.classroom import edits, saving, schema
from dtree_core.classroom.lesson import check_size
from dtree_core.classroom.merging import same
from dtree_core.classroom.practice import Progress
from dtree_core.classroom.work import Work, bare
from dtree_core.common.errors import InputError
from dtree_core.tables.held_out import HeldOut

MOST_STEPS = 500  # then they are summed up as one, so that a reload need not go through them all


class Summary(schema.Versioned):
    """All but the cells. It is small, and is written whole at every change."""

    original: Raw  # each a `schema.Head`, of any version
    lesson: Raw
    practice: Progress


class StoredLesson(Struct):
    """One lesson, as the browser hands it back."""

    stamp: str  # new at every write
    summary: str
    table_id: str
    table: str | None  # the original, as a link; left out if the server has it
    steps: list[str]  # each a list of edits
    held_out_id: str | None = None  # None if there are no such rows
    held_out: str | None = None  # left out if the server has them


class Write(Struct, omit_defaults=True):
    """To be made only if the browser's record still has the stamp `after`. With no summary, it removes the record."""

    stamp: str
    after: str | None
    summary: str | None = None
    table_id: str | None = None
    table: str | None = None
    steps_kept: int = 0
    step: str | None = None
    held_out_id: str | None = None
    held_out: str | None = None


@dataclass(frozen=True)
class Grids:
    """What a record's table, steps and held-out rows come to."""

    table_id: str
    original: pd.DataFrame
    original_held_out: HeldOut | None
    latest: pd.DataFrame
    steps: int = 0
    held_out_id: str | None = None
    held_out: HeldOut | None = None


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
    held_out = work.lesson.held_out
    check_size(*latest.shape)
    message.summary = _summary(work)

    grids = held.grids
    if not (grids and same(grids.original, original) and same(grids.original_held_out, work.original.held_out)):
        message.table = saving.to_link(work.original)
        grids = Grids(message.stamp, original, work.original.held_out, original)
    if latest is original or grids.steps >= MOST_STEPS:
        grids = replace(grids, latest=original, steps=0)
    message.table_id = grids.table_id
    message.steps_kept = grids.steps
    if step := edits.between(grids.latest, latest):
        message.step = msgspec.json.encode(step).decode()
        grids = replace(grids, steps=grids.steps + 1)
    if held_out and same(grids.held_out, held_out):
        message.held_out_id = grids.held_out_id
    elif held_out:
        message.held_out_id = message.stamp
        message.held_out = saving.held_out_to_link(held_out)
    grids = replace(grids, original=original, latest=latest, held_out_id=message.held_out_id, held_out=held_out)
    return message, Copy(message.stamp, snapshot(work), grids)


def _summary(work: Work) -> str:
    original, lesson = (Raw(saving.head_to_json(schema.head_of(one))) for one in (work.original, work.lesson))
    text = msgspec.json.encode(Summary(schema.VERSION, original, lesson, work.practice), enc_hook=np.generic.item)
    _read_summary(text)
    return text.decode()


def _read_summary(text: bytes) -> Summary:
    saving.check_json(text)
    with saving.refusing_damage():
        return msgspec.json.decode(text, type=Summary)


def read(record: StoredLesson, held: Copy) -> tuple[Work, Grids]:
    summary = _read_summary(record.summary.encode(errors="replace"))
    first_head = saving.head_from_json(bytes(summary.original))
    latest_head = saving.head_from_json(bytes(summary.lesson))
    grids = _read_grids(record, held.grids)
    if (list(grids.original.columns), list(grids.latest.columns)) != (first_head.columns, latest_head.columns):
        raise InputError(saving.DAMAGED)
    original = schema.lesson_of(first_head, grids.original, grids.original_held_out)
    return Work(original, schema.lesson_of(latest_head, grids.latest, grids.held_out), summary.practice), grids


def _read_grids(record: StoredLesson, known: Grids | None) -> Grids:
    if known and known.table_id == record.table_id:
        original, original_held_out = known.original, known.original_held_out
    else:
        opened = saving.from_link(record.table or "")
        original, original_held_out = opened.sheet.grid, opened.held_out
    latest = original
    with saving.refusing_damage():
        for step in record.steps:
            latest = edits.applied(latest, msgspec.json.decode(step, type=list[edits.Edit]))
    if not record.held_out_id:
        held_out = None
    elif known and known.held_out_id == record.held_out_id:
        held_out = known.held_out
    else:
        held_out = saving.held_out_from_link(record.held_out or "")
    return Grids(record.table_id, original, original_held_out, latest, len(record.steps), record.held_out_id, held_out)
