"""From a table that a learner brings to a lesson, and reading its file again in another way."""

from dataclasses import dataclass, replace

from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.model.settings import Settings
from dtree_core.tables import files
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.sheet import Sheet


@dataclass(frozen=True)
class TableFile:
    """A file or pasted text, and what the learner has said of how to read it."""

    title: str
    content: bytes | str
    encoding: str | None = None
    worksheet: str | None = None

    @property
    def depends_on_encoding(self) -> bool:
        content = self.content
        return isinstance(content, bytes) and not content.isascii() and not content.startswith((files.ZIP, files.XLS))

    def read(self) -> Sheet:
        return read_sheet(self.content, encoding=self.encoding, worksheet=self.worksheet)


def own_lesson(title: str, sheet: Sheet, in_use: Settings) -> Lesson:
    """The method stays as it is. Limits were set for another table, so they do not."""
    return Lesson(Story(title), sheet, Settings(in_use.criterion, in_use.splits, blanks=in_use.blanks))


def with_choices(fresh: Sheet, first: Sheet, now: Sheet) -> Sheet:
    """`fresh`, with the choices that turned `first` into `now`. Encodings change names, so columns go by place."""
    if fresh.worksheet != first.worksheet or len(fresh.names) != len(first.names):
        return fresh  # it is another table
    if now.had_header != first.had_header:
        first = first.with_header(now.had_header)
        fresh = fresh.with_header(now.had_header)
    fresh_name = dict(zip(first.names, fresh.names, strict=True))
    if now.counts != first.counts and set(now.counts) <= fresh_name.keys():
        first = first.with_counts(now.counts)
        fresh = fresh.with_counts([fresh_name[name] for name in now.counts])
    if now.target != first.target and now.target in fresh_name:
        first = first.with_target(now.target)
        fresh = fresh.with_target(fresh_name[now.target])
    for name, kind in now.kinds.items():
        if name in fresh_name and kind != first.kind_of(name):
            fresh = fresh.with_kind(fresh_name[name], kind)
    if now.is_quantity != first.is_quantity and not fresh.counts_classes:
        fresh = fresh.with_quantity(now.is_quantity)
    return fresh if now.decimal == first.decimal else replace(fresh, decimal=now.decimal)


def holds_work(lesson: Lesson, first: Sheet) -> bool:
    """Whether the learner has done anything to this lesson that reading its file again would not bring back."""
    as_read = first.with_header(lesson.sheet.had_header)
    return bool(lesson.case or lesson.picks or lesson.built or lesson.held_out) or not lesson.sheet.grid.equals(
        as_read.grid
    )
