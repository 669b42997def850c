"""Using the app through Streamlit's own test runner, with no browser, and some awkward tables to use it on."""

import html
import re

from gridding import send
from showing import markup
from streamlit.testing.v1 import AppTest
from support import AWKWARD_TEXT, CASES, ROOT

from dtree_core.classroom import saving
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.tables.grids import text_grid
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.sheet import Sheet

PAGES = {path.stem.partition("_")[2]: f"pages/{path.name}" for path in (ROOT / "pages").glob("[0-9]*.py")}


def sheet_of(*rows, names=("x", "colour", "y"), **kinds):
    return Sheet(text_grid(rows, names), names[-1], {names[0]: "number", names[1]: "text"} | kinds)


TABLES = {
    "empty": sheet_of(),
    "one row": sheet_of(["1", "red", "a"]),
    "one class": sheet_of(["1", "red", "a"], ["2", "blue", "a"]),
    "identical rows": sheet_of(["1", "red", "a"], ["1", "red", "b"]),
    "half-typed rows": sheet_of(["1", "red", "a"], ["2", "", "b"], ["3", "", ""], ["", "", "c"], ["", "", ""]),
    "only blanks differ": sheet_of(["1", "", "a"], ["", "", "b"], ["1", "", "a"]),
    "all blank": sheet_of(["", "", "a"], ["", "", "b"]),
    "no features": sheet_of(["1", "red", "a"], ["2", "blue", "b"], x="ignore", colour="ignore"),
    "a typo": sheet_of(["1", "red", "a"], ["7O0", "red", "b"]),
    "extremes": sheet_of(["-1.7e308", "a", "a"], ["5e-324", "a", "b"], ["0", "a", "a"], ["1.7e308", "a", "b"]),
    "neighbouring floats": sheet_of(["1", "a", "a"], ["1.0000000000000002", "a", "b"]),
    "many values": sheet_of(*([str(n % 3), f"v{n % 60}", f"c{n % 40}"] for n in range(120))),
    "deep": sheet_of(*([str(n), "a", "ab"[n % 2 if n < 60 else 0]] for n in range(1500))),
    "awkward text": sheet_of(
        *([str(n), text, text] for n, text in enumerate(AWKWARD_TEXT)), names=("$x$ *1*", "_index", "<i>y</i>")
    ),
    **{path.name: read_sheet(path.read_bytes()) for path in sorted((CASES / "awkward").iterdir())},
}


def start(**query):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60)
    app.query_params.update(query)
    return app.run()


def opened(sheet, **parts):
    app = start(shared=saving.to_link(Lesson(Story("Test"), sheet, **parts)))
    shown = app.session_state.session.work().lesson.sheet
    assert (shown.names, shown.grid.to_numpy().tolist()) == (sheet.names, sheet.grid.to_numpy().tolist())
    return app


def visit(app, page):
    app.switch_page(PAGES[page]).run()
    assert not app.exception, (page, app.exception[0].value, app.exception[0].stack_trace[-3:])
    return text(app)


def text(app):
    spaced = re.sub(r"</(div|td|th|p|h\d|li)>", " ", markup(app))
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())


def sums(app):
    """Each on a line, as it is spoken."""
    return html.unescape("\n".join(re.findall(r'role="(?:math|group)" aria-label="([^"]*)"', markup(app))))


def widget(widgets, label):
    return next(one for one in widgets if one.label.replace("\u2060", "").startswith(label))


def open_sections(app):
    for title in (
        "Check your homework: every feature's working",
        "The gain of each question tried",
        "How the gap settles a tie",
        "Why does my book or program give another answer?",
        "See the term shrink to 0",
        "How fragile is this tree?",
        "An extra: a network that copies this tree",
        "Which features matter most?",
        "Plot other features",
        "Download this tree",
        "See it on the plot",
    ):
        app.session_state[f"section-{title}"] = True


def edit(app, **edits):
    return text(send(app, **edits))


def press(app, label):
    next(button for button in app.button if button.label.replace("\u2060", "") == label).click().run()
    assert not app.exception
    return text(app)
