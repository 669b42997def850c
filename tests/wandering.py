"""A learner who does things at random, on every page, and what must hold after each of them."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from random import Random
from urllib.parse import parse_qsl

import msgspec
import odd_input
from gridding import message
from keeping import Storage, contents, random_settings
from showing import markup, words
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.testing.v1 import AppTest
from streamlit.testing.v1.element_tree import Widget
from support import CASES, ROOT

from dtree_core.classroom import saving
from dtree_core.classroom.choices import BoostingChoices, ForestChoices
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.classroom.library import library
from dtree_core.common.errors import InputError
from dtree_core.tables.grids import to_csv
from dtree_core.tables.held_out import HeldOut
from dtree_core.tables.reading import read_sheet
from pages.ui.contents import PAGES, STEPS

# "None of them" is English, None is one end of the axis "How many are…", and programs may say what they like.
NOT_FOR_PEOPLE = re.compile(r"\b(nan|inf)\b|\bNone\b(?! [a-z]| How many)|(?<![\w.])[-−]0\.0+(?!\d)|np\.(float|int)")
PROGRAMS = re.compile(r"<(pre|code)\b.*?</\1>", re.S)
FILES = sorted([*(CASES / "textbook").iterdir(), *(CASES / "awkward").glob("*.[ax]*")])
SETS = sorted((CASES / "saved" / "sets").glob("*.json"))
TREES = ["", "bagging.1", "forest.2", "adaboost.1", "gradient.1", "gradient.2", "forest.0", "bagging.999", "x"]


def lesson_with_everything(random):
    """Counts, blanks, sets, pruning and test rows all at once, which single clicks would seldom reach."""
    while True:
        with suppress(InputError):
            text = odd_input.table(random)
            header = text.splitlines()[0].split(",")
            counts = header[header.index("Result") + 1 :]
            sheet = read_sheet(text, True, None if len(counts) > 1 else "Result", weight=counts)
            rows = sheet.grid.sample(5, replace=True, random_state=random.randrange(99)).reset_index(drop=True)
            rows.iloc[:, 0] = [*rows.iloc[1:, 0], ""]
            settings = random_settings(random).suited_to(sheet.table.target)
            return Lesson(
                Story("<b>x</b>"),
                sheet,
                replace(settings, min_leaf=random.choice([1, 1, settings.min_leaf])),
                held_out=random.choice([HeldOut(rows), HeldOut(rows), None]),
                forest=ForestChoices(random.choice(["bagging", "forest"]), random.choice([1, 3, 8])),
                boosting=BoostingChoices(random.choice([None, "gradient"]), 4, 1.0, random.choice([None, 2])),
            )


class Wanderer:
    def __init__(self, seed):
        self.random, self.storage, self.story = Random(seed), Storage(), []
        self.page = ""
        shipped = {"lesson": self.random.choice(list(library().lessons))}
        self.arrive(shipped if seed % 4 == 0 else {"shared": saving.to_link(lesson_with_everything(self.random))})

    @property
    def lesson(self):
        return self.app.session_state.session.work().lesson

    def wander(self, actions):
        habits = {
            self.turn_the_page: 22,
            self.use_the_page: 40,
            self.use_the_panel: 8,
            self.open_folds: 14,
            self.edit_the_table: 6,
            self.take_back_a_fault: 30,
            self.click_a_picture: 12,
            self.follow_a_link: 8,
            self.change_the_address: 2,
            self.bring_a_table: 1,
            self.reload: 1,
        }
        for _ in range(actions):
            done = len(self.story)
            while len(self.story) == done:  # not every page has a picture or a link
                self.random.choices(list(habits), list(habits.values()))[0]()
            self.check()

    # What a browser does

    def arrive(self, query):
        self.app = AppTest.from_file(ROOT / "app.py", default_timeout=200)
        self.app.query_params.update(query)
        self.open, self.in_the_browser = set(), {"written": {}, "failed": {}}
        self.run("arrive", query)

    def run(self, *what, state=None):
        """Sends every widget's value, and answers what the app then asks of the browser's storage."""
        self.story.append((self.page, *what))
        for _ in range(6):
            states = self.app._tree.get_widget_states()
            for fold in self.folds():
                states.widgets.add(id=fold.id, bool_value=fold.label in self.open)
            if state:
                states = WidgetStates(widgets=[one for one in states.widgets if one.id != state["id"]])
                states.widgets.add(**state)
            self.app._run(states)
            assert not self.app.exception, (self.app.exception[0].value, self.app.exception[0].stack_trace[-3:])
            (storage,) = self.components("storage")
            if not (report := self.storage.answer(json.loads(storage.json), self.in_the_browser)):
                return
            state = event(storage, "report", msgspec.to_builtins(report))
        raise AssertionError("the app and the browser never agree")

    def components(self, *names):
        return [one.proto for one in self.app.get("bidi_component") if one.proto.component_name in names]

    def folds(self):
        """Those whose content is worked out only while they are open."""
        folds = [one.proto for one in self.app.expander] + [one.proto.popover for one in self.app.get("popover")]
        return [fold for fold in folds if fold.id]

    def go(self, page):
        self.page = page
        self.app.switch_page(f"pages/{PAGES[page].file.name}")

    # What a learner does

    def turn_the_page(self):
        with_a_member = [step.path for step in STEPS[1:7]] * 9 if self.lesson.member else []
        self.go(self.random.choice([*PAGES, "Classify", "Pruning", "Forest", "Boosting", *with_a_member]))
        self.run("turn to it")

    def open_folds(self):
        names = [fold.label for fold in self.folds()]
        self.open ^= {name for name in names if self.random.random() < (0.1 if name in self.open else 0.8)}
        self.run("open", sorted(self.open.intersection(names)))

    def take_back_a_fault(self):
        if "Nothing is lost" in markup(self.app) and not (undo := self.app.button(key="undo")).disabled:
            undo.click()
            self.run("Undo")

    def use_the_page(self):
        self.use("page-column")

    def use_the_panel(self):
        self.use("table-column")

    def use(self, key):
        (column,) = (one for one in self.app.main if getattr(one, "_block_id", "").endswith(key))
        widgets = [one for one in column if isinstance(one, Widget) and one.type != "download_button"]
        if not (widgets := [one for one in widgets if not one.disabled]):
            return
        widget = self.random.choice(widgets)
        label = widget.proto.label.replace("\u2060", "")[:40]
        for button in self.app.button:
            if widget.proto.form_id and button.proto.form_id == widget.proto.form_id:
                button.click()
                break
        if widget.type in ("selectbox", "radio"):
            value = self.random.choice(widget.proto.options or [""])
            self.run(label, value, state={"id": widget.id, "string_value": value})
        elif widget.type in ("select_slider", "button_group", "multiselect"):
            options = [getattr(option, "content", option) for option in widget.proto.options]
            many = self.random.randint(0, widget.max_selections or 3) if widget.type == "multiselect" else 1
            value = self.random.sample(options, min(many, len(options)))
            self.run(label, value, state={"id": widget.id, "string_array_value": {"data": value}})
        else:
            widget.set_value(value := self.value_for(widget))
            self.run(label, value)

    def value_for(self, widget):
        random, proto = self.random, widget.proto
        match widget.type:
            case "button":
                return True
            case "toggle" | "checkbox":
                return not widget.value
            case "number_input" | "slider":
                least = proto.min if getattr(proto, "has_min", True) else -1e300
                most = proto.max if getattr(proto, "has_max", True) else 1e300
                value = min(max(random.choice([0, 1, 1, 2, 2, 3, 5, 12, 40, 0.1, 0.5, 1e-9]), least), most)
                return int(value) if proto.data_type == proto.INT else float(value)
            case "text_input":
                rows = ", ".join(random.choices("1234", k=4))
                return random.choice([*random.sample(odd_input.CELLS, 3), rows, "0.971", "a, b, c"])
            case "text_area":
                return self.rows()
            case "file_uploader":
                file = random.choice(FILES)
                contents = [self.rows().encode()] * 3 + [file.read_bytes(), saving.to_bytes(self.lesson)]
                upload = "rows.csv", random.choice(contents), "text/csv"
                if self.page == "Marking":
                    answers = odd_input.mutated(random, "<b>x</b>,1,0.5,1,A\nSecond,1,0.971,,3/8")
                    of_a_class = "answers.csv", f"student,sheet,1,2,3\n{answers}".encode(), "text/csv"
                    of_a_set = "set.json", random.choice(SETS).read_bytes(), "text/json"
                    upload = random.choice([upload, *[of_a_set if "The set" in proto.label else of_a_class] * 4])
                return [upload] if proto.multiple_files else upload
        raise AssertionError(f"no way to use a {widget.type}")

    def rows(self):
        """Mostly some of the table's own, as for a test."""
        sheet, random = self.lesson.sheet, self.random
        grid = sheet.grid.iloc[random.choices(range(len(sheet)), k=random.choice([1, 4, 9])) if len(sheet) else []]
        own = to_csv(grid, sheet.decimal)
        return random.choice([own, own, own, odd_input.mutated(random, own), odd_input.table(random), "1, 1, 2\n2 3"])

    def bring_a_table(self):
        self.go("Dataset")
        self.run("turn to it")
        content = self.random.choice([odd_input.table(self.random).encode(), self.random.choice(FILES).read_bytes()])
        self.app.file_uploader[0].set_value(("mine.csv", content, "text/csv"))
        self.run("upload", content)

    def edit_the_table(self):
        random, grid = self.random, self.lesson.sheet.grid
        height, width = grid.shape

        def cell(column):
            return random.choice([random.choice(odd_input.CELLS), "", *grid.iloc[:3, column]])

        column = random.randrange(width)
        rows = random.sample(range(height), min(height, random.choice([1, 1, 1, 2, 2, 5, 40])))
        typing = {"cells": [{"column": column, "rows": rows, "texts": [cell(column)] * len(rows)}]}
        action = random.choice([typing, typing, {"added": [[*map(cell, range(width))]]}, {"deleted": rows}])
        (table,) = self.components("table")
        self.run("edit", action, state={"id": table.id, "json_value": message(json.loads(table.json), [action])})

    def click_a_picture(self):
        random, clicks = self.random, []
        for picture in self.components("tree", "film", "boosting"):
            data = json.loads(picture.json)
            if nodes := re.findall(r'data-node="(\d+)"', data["film"]["picture"]):
                clicks.append((picture, "node", int(random.choice(nodes))))
            if data.get("reports"):
                clicks.append((picture, "frame", random.randrange(len(data["film"]["frames"]))))
            if (data.get("plot") or {}).get("canAdd"):
                label = random.choice([*self.lesson.sheet.table.classes, random.random()])
                point = {"across": random.random(), "up": random.random(), "label": label}
                clicks += [(picture, "point", point), (picture, "turn", True)]
        if clicks:
            picture, name, value = random.choice(clicks)
            self.run("click", name, value, state=event(picture, name, value))

    def follow_a_link(self):
        if links := self.app.get("page_link"):
            link = self.random.choice(links).proto
            self.go(link.page if link.page in PAGES else "Home")
            self.app.query_params = dict(parse_qsl(link.query_string))
            self.run("follow", link.label, link.query_string)

    def change_the_address(self):
        random = self.random
        node = ".".join(random.choices(["0", "1", "1", "2", "-1", "x", "9" * 30], k=random.randint(0, 3)))
        query = {"tree": random.choice(TREES), "node": node, "present": random.choice("01")}
        self.app.query_params = query | {"lesson": self.app.session_state.session.current}
        self.run("address", query)

    def reload(self):
        before, page = contents(self.lesson, node=False), self.page
        self.arrive(dict(self.app.query_params))
        if page:
            self.go(page)
            self.run("turn to it")
        assert contents(self.lesson, node=False)[:4] == before[:4]

    # What must hold

    def check(self):
        shown = markup(self.app)
        assert "<b>x</b>" not in shown
        labels = [one.proto.label for one in self.app.main if isinstance(one, Widget)]
        said = " ".join([words(PROGRAMS.sub("", shown)), *labels]).replace("\u2060", "")
        assert not words_not_for_people(said, typed=f"{contents(self.lesson)} {self.story}")
        for component in self.app.get("bidi_component"):
            json.loads(component.proto.json or "{}", parse_constant=not_json)
        reopened = saving.from_link(saving.to_link(self.lesson))
        assert contents(reopened) == contents(self.lesson)


def words_not_for_people(said, typed):
    """Each with the words around it. What the learner typed may be said back."""
    found = (one for one in NOT_FOR_PEOPLE.finditer(said) if one[0] == "None" or one[0] not in typed)
    return [said[max(one.start() - 80, 0) : one.end() + 40] for one in found]


def event(component, name, value):
    sent = json.dumps([{"event": name, "value": value}])
    return {"id": _make_trigger_id(component.id, "events"), "json_trigger_value": sent}


def not_json(constant):
    raise AssertionError(f"a browser cannot read {constant} in a component's data")
