"""A stand-in for the browser's storage, and the things that a learner can do, for tests of keeping work."""

from dataclasses import replace
from typing import get_args

import msgspec
from support import AWKWARD_TEXT

from dtree_core.classroom.desk import Desk
from dtree_core.classroom.edits import AddRows, DeleteRows, SetCells, applied
from dtree_core.classroom.keeping import Keeper, Report
from dtree_core.classroom.library import DEFAULT, library
from dtree_core.model.questions import AtMost, Equals, OneOf, Which
from dtree_core.model.settings import Blanks, Criterion, Prune, Settings, Splits
from dtree_core.tables.grids import text_grid
from dtree_core.tables.held_out import HeldOut

TEXTS = [*AWKWARD_TEXT, "", "NA", "a\r\nb", "007", "1", "2.5", "\ufeffx", "a\0b", ","]


def contents(lesson, node=True):
    """All of a lesson, compared without the product's own notion of sameness."""
    sheet = lesson.sheet
    cells = sheet.names, sheet.grid.to_numpy().tolist(), sheet.target, sheet.kinds, sheet.decimal, sheet.had_header
    rows = lesson.held_out
    held_out = rows and (list(rows.grid.columns), rows.grid.to_numpy().tolist(), rows.decimal)
    story = replace(lesson.story, shelf="own")
    rest = replace(lesson, sheet=None, held_out=None, story=story, node=lesson.node if node else ())
    return cells, sheet.is_quantity, sheet.counts, held_out, rest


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
                held = held | {"held_out_id": None} | ({} if "held_out_id" in write else {"held_out": None})
                self.records[name] = held | write | {"steps": [*steps, write["step"]] if "step" in write else steps}
        news = {}
        for name in sorted({*self.records, *orders["expected"]}):
            record, expected = self.records.get(name), orders["expected"].get(name, {})
            if (record or {}).get("stamp") != expected.get("stamp"):
                if record and record["table_id"] == expected.get("table_id"):
                    record = record | {"table": None}
                if record and record.get("held_out_id") == expected.get("held_out_id"):
                    record = record | {"held_out": None}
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


def random_settings(random):
    criterion, splits, blanks, prune = (random.choice(get_args(kind)) for kind in (Criterion, Splits, Blanks, Prune))
    pruning = random.choice([{}, {"prune": prune}, {"prune": "cost-complexity", "alpha": random.random()}])
    return Settings(criterion, splits, min_leaf=random.randint(1, 3), blanks=blanks, **pruning)


def random_change(random, lesson):
    """The parts that one action would change. May raise InputError, as the action would."""
    sheet, name, text = lesson.sheet, random.choice(lesson.sheet.names), random.choice(TEXTS)
    rows = random.sample(range(len(sheet)), min(len(sheet), random.choice([1, 1, 2, 500])))
    row = [random.choice(TEXTS) for _ in sheet.names]
    cut = AtMost(name, 1.5, random.choice([-1, 0, 1]))
    question = random.choice([cut, Equals(name, None), Which(name, (text,)), OneOf(name, (text, None))])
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
        lambda: sheet.with_target(name),
        lambda: sheet.with_quantity(not sheet.is_quantity),
        lambda: sheet.with_counts(random.sample(sheet.names, random.randint(0, min(2, len(sheet.names))))),
    ]
    if random.random() < 0.6:
        return {"sheet": random.choice(sheets)()}
    return random.choice(
        [
            {"settings": random_settings(random)},
            {"held_out": HeldOut(text_grid([row] * random.randint(1, 2), sheet.names), random.choice(".,"))},
            {"held_out": None},
            {"case": {**lesson.case, name: text}},
            {"node": (random.randint(0, 1),)},
            {"picks": {(): question}},
            {"built": {**lesson.built, (0,) * len(lesson.built): question}},
        ]
    )
