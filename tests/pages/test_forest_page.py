"""The Forest page."""

import json

import pytest
from driving import TABLES, opened, start, sums, text, visit, widget
from showing import frame

from dtree_core.classroom.choices import ForestChoices
from dtree_core.classroom.library import library
from dtree_core.model.settings import Settings
from dtree_core.tables.reading import read_sheet

FOLDS = "See how each tree comes to its answer", "Work out one row's out-of-bag answer"
AWKWARD = {
    name: sheet for name, sheet in TABLES.items() if "." not in name or name in ("blanks.arff", "single_class.csv")
} | {
    "counts": read_sheet(b"a,b,count,y\nu,p,30,yes\nu,q,2,no\nv,p,0,no\nv,q,11,no\n"),
    "one amount": read_sheet(b"x,y\n1,2.5\n2,2.5\n3,2.5\n"),
    "words for an amount": read_sheet(b"a,b,y\nu,p,1.5\nu,q,-2.5\nv,p,4\nv,q,8.25\nu,,3\n"),
    "huge amounts": read_sheet(b"x,y\n1,1.5e90\n2,-2.5e90\n3,0.5\n4,1e89\n"),
}


def forest_page(app):
    for title in FOLDS:
        app.session_state[f"section-{title}"] = True
    return visit(app, "Forest")


def films(app):
    sent = [json.loads(component.proto.json or "{}") for component in app.get("bidi_component")]
    return [data for data in sent if "film" in data]


def test_six_customers_are_too_few():
    app = start()
    said = forest_page(app)
    assert "No, not here. Together, the trees get" in said
    assert "With only 6 rows to test on" in said
    assert "The out-of-bag answer for row A" in said
    assert "One tree = rows right ÷ rows asked = 6/6 = 1.000" in sums(app)


def test_the_loaves_are_a_win_with_a_frame_and_a_view_for_each_tree():
    app = start(lesson="loaves")
    assert "Yes. Together, the trees get" in forest_page(app)
    vote = films(app)[1]
    assert len(vote["film"]["frames"]) == len(vote["plot"]["figure"]["views"]) == 100
    for at in 0, 6, 99:
        shown = frame(vote["film"], at)
        assert int(shown["votes-0"]) + int(shown["votes-1"]) == at + 1
    assert len(json.dumps(vote)) < 400_000


@pytest.mark.parametrize("typed", ["A, A, C, F, F, F", "1 1 3 6 6 6", "{a; a; c; f; f; f}"])
def test_a_typed_sample_is_drawn_and_kept_until_another_is(typed):
    app = start()
    forest_page(app)
    widget(app.text_input, "Or type").set_value(typed).run()
    assert "Row F came 3 times. Row A came twice. Rows B, D and E did not come at all." in text(app)
    film = films(app)[0]["film"]
    assert [frame(film, at)["times-0"] for at in (0, 1, 2, 6)] == ["", "×1", "×2", "×2"]
    assert frame(film, 6)["times-1"] == "out"
    widget(app.button, "Draw again").click().run()
    assert app.session_state.session.work().lesson.forest == ForestChoices(seed=1)


def test_a_wrong_sample_is_named_and_not_lost():
    app = start()
    forest_page(app)
    widget(app.number_input, "Tree").set_value(2).run()
    widget(app.text_input, "Or type").set_value("A, Z").run()
    assert "Your sample for tree 2 is not used" in text(app)
    assert "no row “Z”" in text(app)
    assert widget(app.text_input, "Or type").value == "A, Z"


def test_a_forest_shows_what_each_node_drew():
    app = opened(library().lessons["play_tennis"].sheet, forest=ForestChoices("forest", trees=5))
    assert "each node first draws 2 of the 4 features" in forest_page(app)
    grid = next(one.proto.body for one in app.get("html") if "grid allowed" in one.proto.body)
    root = grid.split("<tr>")[2]
    assert (root.count("<s "), root.count("<b ")) == (2, 1)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("kind", ["bagging", "forest"])
def test_awkward_tables(name, kind):
    settings = Settings(splits="multiway", blanks="shared") if kind == "forest" else Settings()
    said = forest_page(opened(AWKWARD[name], settings=settings, forest=ForestChoices(kind, trees=4)))
    assert ("Which features do the trees lean on?" in said) == (name not in ("empty", "a typo"))
    assert " nan" not in said
