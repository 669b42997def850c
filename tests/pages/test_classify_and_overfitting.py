"""Classify's form and its file of cases, Overfitting's defaults, and downloads that cannot be drawn."""

import html
import sys

from driving import start
from showing import markup
from streamlit.testing.v1 import AppTest

from dtree_core.classroom import saving
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.render import layout
from dtree_core.tables.reading import read_sheet


def visit(page, **query):
    return start(**query).switch_page(f"pages/{page}.py").run()


def said(block):
    return html.unescape(markup(block))


def labelled(widgets, label):
    return next(one for one in widgets if one.label == label)


def test_a_field_that_is_no_number_is_told_beside_it_and_the_page_works():
    app = visit("7_Classify")
    labelled(app.text_input, "Age").set_value("abc").run()
    *_, beside = [column for column in app.main.columns if "“abc” is not a number" in said(column)]
    assert [field.label for field in beside.text_input] == ["Age"]
    assert 'class="verdict"' in said(app)
    labelled(app.text_input, "Age").set_value("30").run()
    assert "not a number" not in said(app)


def test_the_value_blank_is_not_a_blank():
    sheet = read_sheet(b"x,y\n" + b"(blank),word\n,empty\nred,colour\n" * 2, header=True)
    app = visit("7_Classify", shared=saving.to_link(Lesson(Story("Pivot"), sheet)))
    for option, verdict in ("red", "colour"), ("(blank)", "word"), ("(an empty cell)", "empty"):
        labelled(app.selectbox, "x").select(option).run()
        assert f"</span>{verdict}</span></div>" in said(app)


def test_a_file_of_cases_has_its_unknown_values_named_and_counted():
    app = visit("7_Classify", lesson="play_tennis")
    content = b"Outlook,Humidity,Wind\nSuny,High,Weak\nSuny,Normal,Weak\nRain,High,Weak\n"
    app.file_uploader(key="cases").set_value(("cases.csv", content, "text/csv")).run()
    assert "In 2 cases, “Outlook” has a value that no row of the table has: “Suny”." in said(app)


def test_no_label_of_your_own_table_is_redrawn_unless_you_ask():
    app = visit("10_Overfitting", lesson="penguins")
    assert labelled(app.select_slider, "Rows given a class at random").value == "0%"
    assert labelled(visit("10_Overfitting").select_slider, "Rows given a class at random").value == "20%"


def test_downloads_that_cannot_be_drawn_say_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    script = "from pages.ui import pictures, state\npictures.downloads(state.tree())"
    app = AppTest.from_string(script, default_timeout=60).run()
    assert "pip install pygraphviz" in said(app)
    assert [button.proto.disabled for button in app.get("download_button")] == [True] * 3 + [False] * 5


def test_without_graphviz_the_page_says_what_to_install_and_goes_on(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    layout.centres.cache_clear()
    app = visit("7_Classify")
    assert "pip install pygraphviz" in said(app)
    assert "the tree would say Rejected" in said(app)
