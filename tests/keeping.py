"""A stand-in for the browser's storage, and the things that a learner can do, for tests of keeping work."""

from dataclasses import replace

import msgspec
from support import AWKWARD_TEXT

from dtree_core.classroom.desk import Desk
from dtree_core.classroom.edits import AddRows, DeleteRows, SetCells, applied
from dtree_core.classroom.keeping import Keeper, Report
from dtree_core.classroom.library import DEFAULT, library
from dtree_core.model.questions import AtMost, Equals, Which
from dtree_core.model.settings import Settings

TEXTS = [*AWKWARD_TEXT, "", "NA", "a\r\nb", "007", "1", "2.5", "\ufeffx", "a\0b", ","]


def contents(lesson, node=True):
    """All of a lesson, compared without the product's own notion of sameness."""
    sheet = lesson.sheet
    cells = sheet.names, sheet.grid.to_numpy().tolist(), sheet.target, sheet.kinds, sheet.decimal, sheet.had_header
    story = replace(lesson.story, shelf="own")
    return cells, replace(lesson, sheet=None, story=story, node=lesson.node if node else ())


class Storage:
    """Does what storage.js does. tests/pages/test_keeping_in_chromium.py tries the real one."""

    def __init__(self):
        self.records, self.is_full, self.sent = {}, False, []

    def answer(self, orders, page):
        for name, write in orders["writes"].items():
            self.sent.append(write)
            held = self.records.get(name, {})
            page["failed"][name] = self.is_full and "summary" in write
            if page["failed"][name] or held.get("stamp") != write["after"]:
                continue
            page["written"][name] = write["stamp"]
            self.records.pop(name, None)
            if "summary" in write:
                steps = held.get("steps", [])[: write.get("steps_kept", 0)]
                self.records[name] = held | write | {"steps": [*steps, write["step"]] if "step" in write else steps}
        news = {}
        for name in sorted({*self.records, *orders["expected"]}):
            record, expected = self.records.get(name), orders["expected"].get(name, {})
            if (record or {}).get("stamp") != expected.get("stamp"):
                if record and record["table_id"] == expected.get("table_id"):
                    record = record | {"table": None}
                news[name] = {
                    "record": record,
                    "written": page["written"].get(name),
                    "failed": page["failed"].get(name, False),
                }
        if news or not orders["restored"]:
            return msgspec.convert({"turn": orders["turn"], "news": news}, Report)
        return None


class Tab:
    def __init__(self, storage, lessons=None):
        self.storage, self.page = storage, {"written": {}, "failed": {}}
        self.desk = Desk(lessons or library().lessons, DEFAULT)
        self.keeper = Keeper(self.desk)
        self.desk.work()
        self.settle()

    @property
    def lesson(self):
        return self.desk.work().lesson

    def settle(self):
        for _ in range(5):
            report = self.storage.answer(msgspec.to_builtins(self.keeper.orders()), self.page)
            if not report:
                return self
            self.keeper.receive(report)
        raise AssertionError("the tab and the browser never agree")

    def change(self, **parts):
        self.desk.work().change(replace(self.lesson, **parts))
        return self

    def edit(self, *edits):
        return self.change(sheet=edited(self.lesson.sheet, *edits))

    def everything(self):
        works = {name: self.desk.work(name) for name in self.desk.lessons()}
        return {
            name: (contents(work.lesson, node=False), contents(work.original, node=False), work.practice)
            for name, work in works.items()
        }


def edited(sheet, *edits):
    return sheet.with_grid(applied(sheet.grid, edits))


def random_change(random, lesson):
    """The parts that one action would change. May raise InputError, as the action would."""
    sheet, name, text = lesson.sheet, random.choice(lesson.sheet.names), random.choice(TEXTS)
    rows = random.sample(range(len(sheet)), min(len(sheet), random.choice([1, 1, 2, 500])))
    row = [random.choice(TEXTS) for _ in sheet.names]
    question = random.choice([AtMost(name, 1.5, random.choice([-1, 0, 1])), Equals(name, None), Which(name, (text,))])
    sheets = [
        lambda: edited(sheet, SetCells(sheet.names.index(name), rows, [text] * len(rows))),
        lambda: edited(sheet, AddRows(random.randint(0, len(sheet)), [row])),
        lambda: edited(sheet, DeleteRows(rows)),
        lambda: sheet.with_row({name: text}),
        lambda: sheet.with_column(text),
        lambda: sheet.without_column(name),
        lambda: sheet.renamed(name, text),
        lambda: sheet.with_kind(name, random.choice(["text", "number", "names", "ignore"])),
        lambda: sheet.with_header(not sheet.had_header),
        lambda: replace(sheet, target=name),
    ]
    if random.random() < 0.6:
        return {"sheet": random.choice(sheets)()}
    return random.choice(
        [
            {"settings": Settings(random.choice(["entropy", "gini", "gain-ratio"]), min_leaf=random.randint(1, 3))},
            {"case": {**lesson.case, name: text}},
            {"node": (random.randint(0, 1),)},
            {"picks": {(): question}},
            {"built": {**lesson.built, (0,) * len(lesson.built): question}},
        ]
    )
