"""All the lessons that one tab has open: the library's, and the learner's own."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from dtree_core.classroom.lesson import MOST_OPEN_CELLS, Lesson
from dtree_core.classroom.merging import changed, merge
from dtree_core.classroom.work import Work
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import numbered

MOST_OWN = 20


@dataclass
class Desk:
    library: Mapping[str, Lesson]
    home: str  # the library's lesson to start on
    current: str = ""
    works: dict[str, Work] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)  # that the learner has yet to be shown

    def __post_init__(self) -> None:
        self.current = self.home

    def work(self, name: str | None = None) -> Work:
        name = name or self.current
        if name not in self.works:
            self.works[name] = Work(self.library[name], self.library[name])
        return self.works[name]

    def own(self) -> dict[str, Work]:
        return {name: work for name, work in self.works.items() if name not in self.library}

    def lessons(self) -> dict[str, Lesson]:
        """Every lesson that can be chosen, by name: the library's, and then the learner's in order of title."""
        by_title = sorted(self.works.items(), key=lambda named: named[1].lesson.story.title)
        return {**self.library, **{name: work.lesson for name, work in by_title}}

    def switch_to(self, name: str) -> None:
        if name in self.works or name in self.library:
            self.current = name

    def open(self, lesson: Lesson, name: str | None = None) -> None:
        """A new table goes beside the others. Given the name of one, it becomes what that one is Reset to."""
        sizes = [work.lesson.cells for other, work in self.own().items() if other != name]
        if len(sizes) >= MOST_OWN or sum(sizes) + lesson.cells > MOST_OPEN_CELLS:
            raise InputError("You have too many tables open. Choose one that you are done with, and close it.")
        if name in self.works:
            self.works[name].original = lesson
            self.reset(name)
            self.rename(name, lesson.story.title)
        else:
            name = self.add(Work(lesson, lesson), name)
        self.current = name

    def check_room(self, held_out_cells: int) -> None:
        """For so many cells, in place of the current lesson's held-out rows."""
        others = sum(work.lesson.cells for name, work in self.works.items() if name != self.current)
        if others + self.work().lesson.sheet.grid.size + held_out_cells > MOST_OPEN_CELLS:
            raise InputError(
                f"With them you would have more than {MOST_OPEN_CELLS:,} cells open, which is the limit. "
                "Use fewer rows, or close a table that you are done with."
            )

    def add(self, work: Work, name: str | None = None) -> str:
        name = name or f"own-{secrets.token_hex(4)}"
        work.original = _own(work.original)
        work.lesson = _own(work.lesson)
        self.works[name] = work
        self.rename(name, work.lesson.story.title.strip() or "Your table")
        return name

    def rename(self, name: str, title: str) -> None:
        """A title that another lesson has gets a number, once and for good."""
        wanted = " ".join(title.split())
        if name not in self.own() or not wanted:
            return
        taken = {lesson.story.title for other, lesson in self.lessons().items() if other != name}
        title = numbered(wanted, taken)
        if title != self.works[name].lesson.story.title:
            self.works[name].retitle(title)

    def prefer_twin(self) -> None:
        """A link that is opened again leads to the table that it gave before, if that is still unedited."""
        opened = self.work()
        if self.current in self.library or opened.undos:
            return
        for name, work in self.own().items():
            untitled = replace(work.lesson, story=replace(work.lesson.story, title=opened.lesson.story.title))
            if work is not opened and not changed(untitled, opened.lesson):
                work.change(work.lesson.at_place_of(opened.lesson))
                self.close(self.current)
                self.current = name
                return

    def close(self, name: str) -> None:
        """Does nothing if that table is closed already."""
        if name in self.own():
            del self.works[name]
            if name == self.current:
                self.current = self.home

    def reset(self, name: str) -> None:
        if name in self.lessons():
            work = self.work(name)
            work.original = self.library.get(name, work.original)
            work.change(work.original)
            work.controls.clear()

    def is_outdated(self, name: str) -> bool:
        """Whether the learner has yet to choose between her table and the author's new one."""
        return name in self.library and bool(changed(self.work(name).original, self.library[name]))

    def follow_author(self, name: str, work: Work) -> None:
        """Bring kept work up to date, unless both the author and the learner have changed the table."""
        if name in self.library:
            merged = merge(work.original, self.library[name], work.lesson)
            if "sheet" not in merged.clashes:
                work.original = self.library[name]
                work.lesson = merged.lesson.at_place_of(work.lesson)

    def choose_table(self, name: str, authors: bool) -> None:
        """Settle an outdated lesson. Undo brings her table back, and Reset the author's."""
        if self.is_outdated(name):
            work = self.work(name)
            latest = self.library[name]
            lesson = merge(work.original, latest, work.lesson).lesson.at_place_of(work.lesson)
            work.original = latest
            work.change(replace(lesson, sheet=latest.sheet, story=latest.story) if authors else lesson)


def _own(lesson: Lesson) -> Lesson:
    return replace(lesson, story=replace(lesson.story, shelf="own"))
