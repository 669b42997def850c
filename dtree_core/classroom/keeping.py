"""Keeps a tab's desk and the browser's records alike. docs/keeping.md tells the rules to learners.

Every run sends the browser `Orders`: the stamp that each record should have, and a write for whatever has
changed. A browser that agrees says nothing. Otherwise it sends a `Report` of the records that differ, which
are merged into the desk. That one path serves a reload, a restart, another tab, and a message that was lost.
"""

import secrets
from dataclasses import dataclass, field, replace

import msgspec
from msgspec import Struct

from dtree_core.classroom import saving, storage
from dtree_core.classroom.desk import MOST_OWN, Desk
from dtree_core.classroom.lesson import MOST_OPEN_CELLS, Lesson
from dtree_core.classroom.merging import changed, merge
from dtree_core.classroom.storage import Copy, Grids, StoredLesson, Write
from dtree_core.classroom.work import Work
from dtree_core.common.errors import InputError

MOST_UNCONFIRMED = 8  # writes that are remembered, in case the browser turns out to have stopped at one
NOT_STORED = "Its storage is full, or is switched off."


class Expected(Struct):
    stamp: str
    table_id: str | None = None
    held_out_id: str | None = None


class Orders(Struct):
    turn: str  # a report must repeat it, so that none is taken twice
    restored: bool
    expected: dict[str, Expected]
    writes: dict[str, Write]
    all_kept: bool
    broken: bool


class News(Struct):
    record: StoredLesson | None
    written: str | None = None  # the stamp of this tab's last write that went through
    failed: bool = False  # whether the browser had no room for the next


class Report(Struct):
    turn: str
    news: dict[str, News]
    more: bool = False  # large tables come a few at a time
    broken: bool = False  # the browser keeps nothing at all
    links: list[tuple[str, str]] = msgspec.field(default_factory=list)  # lessons as release 1.0 kept them, by name


@dataclass
class Slot:
    """What we know of one lesson's place in the browser."""

    held: Copy = field(default_factory=Copy)  # if every write went through
    reported: Copy = field(default_factory=Copy)
    written: dict[str, Copy] = field(default_factory=dict)  # since that report, by stamp
    offered: tuple[object, ...] | None = ()  # the work when it was last sent, or found not to need sending
    problem: str = ""  # why it is not kept
    unreadable: str = ""  # why the record cannot be opened


@dataclass
class Keeper:
    desk: Desk
    restored: bool = False  # whether the browser has handed back what it kept
    broken: bool = False
    turn: str = field(default_factory=lambda: secrets.token_hex(4))
    slots: dict[str, Slot] = field(default_factory=dict)

    def orders(self) -> Orders:
        writes = {}
        if self.restored:
            for name in [*self.slots, *(name for name in self.desk.works if name not in self.slots)]:
                if write := self._write(name):
                    writes[name] = write
        expected = {
            name: _expected(slot.held.stamp, slot.held.grids) for name, slot in self.slots.items() if slot.held.stamp
        }
        all_kept = self.restored and not any(map(self.problem, self.slots))
        return Orders(self.turn, self.restored, expected, writes, all_kept, self.broken)

    def problem(self, name: str) -> str:
        """Why a reload would lose this lesson's work, if it would."""
        problem = NOT_STORED if self.broken else self.slots.get(name, Slot()).problem
        return problem if problem and self._worth_keeping(name) else ""

    def unreadable(self) -> dict[str, str]:
        """Records that cannot be opened, and why. They stay in the browser until the learner discards them."""
        return {name: slot.unreadable for name, slot in self.slots.items() if slot.unreadable}

    def discard(self, name: str) -> None:
        if name in self.unreadable():
            self.slots[name].offered = None

    def receive(self, report: Report) -> None:
        if report.turn != self.turn:
            return
        self.turn = secrets.token_hex(4)
        self.broken = report.broken
        for name, news in report.news.items():
            self._take(name, news)
        if not self.restored and not report.more:
            for name, link in report.links[: 8 * MOST_OWN]:
                self._migrate(name, link)
            self._settle_titles()
            self.restored = True

    def _untouched(self, name: str) -> Work | None:
        """What the lack of a record means: the library's lesson as it is, or else a table that is closed."""
        latest = self.desk.library.get(name)
        return Work(latest, latest) if latest else None

    def _worth_keeping(self, name: str) -> Work | None:
        work = self.desk.works.get(name)
        untouched = self._untouched(name)
        if work and untouched and _alike(work, untouched) and work.lesson.place == untouched.lesson.place:
            return None
        return work

    def _state(self, name: str) -> tuple[object, ...]:
        """Quick to compare: it differs whenever the work may have changed."""
        work = self.desk.works.get(name)
        return (work.original, work.lesson, work.practice) if work else ()

    def _write(self, name: str) -> Write | None:
        slot = self.slots.setdefault(name, Slot())
        state = self._state(name)
        if state == slot.offered:
            return None
        work = self._worth_keeping(name)
        is_new = slot.offered == ()
        slot.offered = state
        if (work and self.broken) or (not work and is_new):
            return None
        slot.problem = slot.unreadable = ""
        try:
            write, slot.held = storage.write(work, slot.held)
        except InputError as problem:
            slot.problem = str(problem)
            return None
        slot.written = dict([*slot.written.items(), (write.stamp, slot.held)][-MOST_UNCONFIRMED:])
        if not work:  # a removal may have made room
            for other, waiting in self.slots.items():
                if self.problem(other) == NOT_STORED:
                    waiting.offered = None
        return write

    def _take(self, name: str, news: News) -> None:
        slot = self.slots.setdefault(name, Slot())
        base = slot.written.get(news.written or "", slot.reported)  # the last that this tab and the browser agreed on
        stamp = news.record.stamp if news.record else None
        try:
            found = base if stamp == base.stamp else self._read(name, news.record, slot.held)
        except InputError as problem:
            self.slots[name] = Slot(Copy(stamp), Copy(stamp), offered=self._state(name), unreadable=str(problem))
            return
        if found is not base:
            self._merge(name, base.work or self._untouched(name), found.work or self._untouched(name))
        self.slots[name] = slot = Slot(found, found, offered=None)
        if _alike(self.desk.works.get(name) or self._untouched(name), found.work or self._untouched(name)):
            slot.offered = self._state(name)
        elif news.failed:  # to try again at once would fail again
            slot.offered = self._state(name)
            slot.problem = NOT_STORED

    def _read(self, name: str, record: StoredLesson | None, held: Copy) -> Copy:
        if record is None:
            return Copy()
        self._check_room(name)
        work, grids = storage.read(record, held)
        work.original = self._shelved(name, work.original)
        work.lesson = self._shelved(name, work.lesson)
        self.desk.follow_author(name, work)
        return Copy(record.stamp, work, grids)

    def _check_room(self, name: str) -> None:
        """Tabs and clashes can take a desk past its limits, but not without end."""
        sizes = [work.lesson.cells for other, work in self.desk.works.items() if other != name]
        if len(sizes) > 3 * MOST_OWN + len(self.desk.library) or sum(sizes) > 2 * MOST_OPEN_CELLS:
            raise InputError("You have too many tables open. Close one that you are done with, and reload.")

    def _shelved(self, name: str, lesson: Lesson) -> Lesson:
        """The shelf is not saved: it is the library's to say."""
        latest = self.desk.library.get(name)
        return replace(lesson, story=replace(lesson.story, shelf=latest.story.shelf)) if latest else lesson

    def _merge(self, name: str, base: Work | None, theirs: Work | None) -> None:
        """Take in what was done elsewhere since `base`."""
        desk = self.desk
        ours = self.desk.works.get(name)
        if ours and theirs:
            self._merge_parts(ours, base or Work(theirs.original, theirs.original), theirs)
        elif theirs and (name in desk.library or not _alike(base, theirs)):
            desk.works[name] = storage.snapshot(theirs)
        elif ours and _alike(base, ours):
            desk.notices.append(f"“{ours.lesson.story.title}” was closed in another tab.")
            desk.close(name)

    def _merge_parts(self, ours: Work, base: Work, theirs: Work) -> None:
        merged = merge(base.lesson, ours.lesson, theirs.lesson)
        if merged.clashes:
            self._set_aside(Work(ours.original, ours.lesson), "Another tab changed this lesson at the same time")
        is_first_sight = not self.restored and ours.lesson.place == base.lesson.place
        ours.take(merged.lesson.at_place_of(theirs.lesson) if is_first_sight else merged.lesson)
        ours.original = merge(base.original, ours.original, theirs.original).lesson
        ours.practice = ours.practice.merged(base.practice, theirs.practice)

    def _set_aside(self, work: Work, why: str) -> None:
        self.desk.add(work)
        self.desk.notices.append(
            f"{why}, so there are two versions. The other is in the list of lessons as “{work.lesson.story.title}”."
        )

    def _migrate(self, name: str, link: str) -> None:
        """Release 1.0 kept a lesson as a link, twice: the tab's own copy comes first, and then the browser's."""
        try:
            self._check_room(name)
            lesson = saving.from_link(link)
        except InputError as problem:
            self.desk.notices.append(f"A lesson that this browser had kept could not be opened. {problem}")
            return
        latest = self.desk.library.get(name)
        ours = self._worth_keeping(name)
        work = Work(latest, replace(lesson, story=latest.story)) if latest else Work(lesson, lesson)
        if not ours or _alike(ours, self._untouched(name)):
            self.desk.works[name] = work
        elif all(changed(other.lesson, lesson) - {"story"} for other in self.desk.works.values()):
            self._set_aside(work, f"Two tabs had each kept “{lesson.story.title}”")

    def _settle_titles(self) -> None:
        """Tables that the browser has no record of yet give way to those that it has, and the later to the earlier."""
        own = sorted(self.desk.own(), key=lambda name: name not in self.slots)
        for name in reversed(own):
            self.desk.rename(name, self.desk.works[name].lesson.story.title)


def _expected(stamp: str, grids: Grids | None) -> Expected:
    return Expected(stamp, grids.table_id, grids.held_out_id) if grids else Expected(stamp)


def _alike(one: Work | None, other: Work | None) -> bool:
    """Apart from the chosen node, which is each tab's own."""
    if one is None or other is None:
        return one is other
    return not (changed(one.lesson, other.lesson) or changed(one.original, other.original)) and (
        one.practice == other.practice
    )
