"""The lesson's forest and boosted trees in the app: growing once, the limit, and one of them as the steps' tree."""

import json
import re
from dataclasses import replace

import pytest
from browsing import settle
from driving import press, start
from playwright.sync_api import expect
from showing import markup, words
from support import CASES

from dtree_core.classroom import ensembles, saving
from dtree_core.classroom.choices import BoostingChoices, ForestChoices
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.classroom.library import library
from dtree_core.model.settings import METHODS
from dtree_core.render import exports
from dtree_core.tables.reading import read_sheet

STEPS = ["2_Parent_entropy", "3_Best_feature", "4_Root_node", "5_Child_entropy", "6_Whole_tree", "7_Classify"]
FOLDS = [
    "Check your homework: every feature's working",
    "The gain of each question tried",
    "How the gap settles a tie",
    "Why does my book or program give another answer?",
    "Plot other features",
    "Which features matter most?",
    "See it on the plot",
]
BLANKS = "a,b,residual,y\n1,p,3,u\n2,,1,v\n,q,4,w\n4,p,,u\n5,q,5,v\n6,r,9,w\n7,r,2,u\n8,p,6,w\n"


def lesson_of(source, kind, number=2):
    if source in library().lessons:
        lesson = library().lessons[source]
    elif "\n" in source:
        lesson = Lesson(Story("Test"), read_sheet(source), METHODS["C4.5"].settings())
    else:
        lesson = Lesson(Story("Test"), read_sheet((CASES / source).read_bytes()))
    if ensembles.FAMILIES[kind] == "forest":
        return replace(lesson, forest=ForestChoices(kind, 4), member=f"{kind}.{number}")
    return replace(
        lesson, boosting=BoostingChoices(kind, 4, depth=2 if kind == "gradient" else 1), member=f"{kind}.{number}"
    )


def opened(lesson, page=STEPS[0]):
    app = start()
    app.session_state["session"].keeper.restored = True
    app.query_params["shared"] = saving.to_link(lesson)
    said_on(app, page)
    return app


def said_on(app, page):
    for fold in FOLDS:
        app.session_state[f"section-{fold}"] = True
    app.switch_page(f"pages/{page}.py").run()
    assert not app.exception
    return words(markup(app.main))


def work(app):
    return app.session_state["session"].work()


def table_of(app):
    sent = (json.loads(component.proto.json or "{}") for component in app.get("bidi_component"))
    return next(data["window"] for data in sent if "window" in data)


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        *(
            (source, kind)
            for source in ("play_tennis", BLANKS, "textbook/employee_counts.csv")
            for kind in ensembles.FAMILIES
        ),
        ("credit_card", "forest"),
        ("credit_card", "gradient"),
        ("rent", "forest"),
        ("rent", "gradient"),
        ("awkward/single_class.csv", "bagging"),
        ("awkward/single_class.csv", "gradient"),
    ],
)
def test_every_step_works_through_every_kind_of_member(source, kind):
    app = opened(lesson_of(source, kind))
    for node in (), (1,):
        work(app).change(replace(work(app).lesson, node=node))
        for step in STEPS if not node else STEPS[1:3]:
            said = said_on(app, step)
            assert said.startswith("This is ") and "Nothing is lost" not in said
            assert "nan" not in said.split() and "of the 1 rows" not in said
    assert table_of(app)["tag_title"] == {"adaboost": "Weight", "gradient": "Residual"}.get(kind, "Drawn")


def test_a_typed_sample_is_marked_in_the_table_and_worked():
    lesson = replace(lesson_of("credit_card", "bagging", 1), forest=ForestChoices(samples=("A A A B C C",), trees=2))
    app = opened(lesson)
    assert table_of(app)["tags"] == [["×3", "heavy"], ["×1", ""], ["×2", "heavy"], *[["no", "absent"]] * 3]
    assert app.session_state["session"].derived_from_member.tree.table.weights.tolist() == [3, 1, 2, 0, 0, 0]


def test_adaboosts_second_tree_has_li_hangs_weights_as_rows():
    lesson = lesson_of("textbook/adaboost.csv", "adaboost")
    app = opened(replace(lesson, settings=replace(lesson.settings, criterion="error")), STEPS[2])
    assert [text for text, _ in table_of(app)["tags"]] == [*["×0.7143"] * 6, *["×1.667"] * 3, "×0.7143"]
    assert "≤ 8.5" in said_on(app, STEPS[2])


def test_a_forests_node_offers_only_the_features_that_it_drew():
    app = opened(lesson_of("play_tennis", "forest"))
    said = said_on(app, STEPS[1])
    drawn = said.partition("This node drew 2 of the 4 features by chance: ")[2].partition(".")[0].split(" and ")
    contest = said.partition("Which question wins?")[2].partition("The sum for")[0]
    assert len(drawn) == 2
    assert {name for name in ("Outlook", "Temperature", "Humidity", "Wind") if name in contest} == set(drawn)


@pytest.mark.parametrize(
    "page",
    ["1_Dataset", "8_Tree_vs_network", "9_Build_your_own", "10_Overfitting", "11_Code", "12_Practice", "15_Pruning"],
)
def test_no_other_page_has_it(page):
    lesson = lesson_of("play_tennis", "gradient")
    app = opened(replace(lesson, node=(1,)))
    assert said_on(app, page) == said_on(opened(replace(lesson, member="")), page)
    assert work(app).lesson.place == ("", ()) and not table_of(app)["tags"] and not work(app).undos


@pytest.mark.parametrize("change", [{"trees": 1}, {"kind": "bagging"}])
def test_it_ends_when_it_is_no_longer_there(change):
    app = opened(lesson_of("play_tennis", "forest"))
    work(app).change(replace(work(app).lesson, forest=replace(work(app).lesson.forest, **change)))
    assert "is no longer one of" in said_on(app, STEPS[0])
    assert work(app).lesson.member == ""


def test_the_address_names_it_and_a_button_closes_it():
    app = opened(library().lessons["play_tennis"])
    app.query_params.clear()
    app.query_params.update(lesson="play_tennis", tree="adaboost.3")
    assert "AdaBoost's tree of round 3" in said_on(app, STEPS[0])
    press(app, "Close this tree")
    assert "tree" not in app.query_params and "AdaBoost" not in said_on(app, STEPS[0])


def test_it_is_grown_once_for_all_that_it_depends_on():
    app = opened(lesson_of("play_tennis", "forest"))
    many = app.session_state["session"].many["forest"]
    lesson = work(app).lesson
    work(app).change(replace(lesson, case={"Wind": "Weak"}, settings=replace(lesson.settings, prune="pessimistic")))
    assert "prun" not in said_on(app, STEPS[1]).lower()
    assert app.session_state["session"].many["forest"] is many
    work(app).change(replace(lesson, forest=replace(lesson.forest, seed=1)))
    said_on(app, STEPS[1])
    assert app.session_state["session"].many["forest"] is not many


def test_a_refusal_offers_the_most_trees_that_fit(monkeypatch):
    monkeypatch.setattr(ensembles, "MOST_WORK", 14 * 10 * 3)
    app = opened(lesson_of("play_tennis", "forest"), "16_Forest")
    assert "too large for 4 trees" in said_on(app, "16_Forest")
    press(app, "Grow 3 trees")
    assert app.session_state["session"].many["forest"].ensemble.rounds == 3


def test_a_page_that_opens_cold_chooses_a_number_that_fits_and_says_so(monkeypatch):
    monkeypatch.setattr(ensembles, "MOST_WORK", 14 * 10 * 3)
    assert "we stop at 3 trees" in said_on(opened(library().lessons["play_tennis"]), "16_Forest")


@pytest.mark.parametrize(("most_nodes", "disabled"), [(500_000, False), (3, True)])
def test_one_fold_has_every_download_and_says_beforehand_if_one_is_too_large(monkeypatch, most_nodes, disabled):
    monkeypatch.setattr(exports, "MOST_NODES", most_nodes)
    app = opened(lesson_of("play_tennis", "adaboost"))
    app.session_state["section-Download these trees, or use them on a file of cases"] = True
    assert ("can be written out" in said_on(app, "17_Boosting")) == disabled
    buttons = {button.proto.label: button.proto.disabled for button in app.get("download_button")}
    assert buttons == {"Handout: the full solution": False, "Python": disabled, "SQL": disabled, "JSON": disabled}
    assert len(app.get("file_uploader")) == 1


@pytest.mark.parametrize("topic", ["Bagging and forests", "AdaBoost", "Gradient boosting"])
def test_practice_has_questions_on_each_and_keeps_the_answers(topic):
    app = opened(library().lessons["play_tennis"], "12_Practice")

    def turn_to(wanted):
        next(box for box in app.selectbox if wanted in box.options).select(wanted).run()
        return said_on(app, "12_Practice")

    assert f"{topic}: question 1 of" in turn_to(topic)
    press(app, "Give me a hint")
    assert "Hint:" not in turn_to("One tree")
    assert "Hint:" in turn_to(topic)
    while any(button.label == "Skip" for button in app.button):
        press(app, "Skip")
        press(app, "Give me a hint")
        press(app, "Show the working")
    press(app, "Give me a fresh table")
    assert app.session_state["session"].current == "practice" and topic in said_on(app, "12_Practice")


def test_in_a_browser_it_opens_outlasts_a_reload_and_leads_back(visit):
    page = visit("Forest?lesson=play_tennis")
    settle(page)
    page.locator('.stPageLink a[href*="tree="]').first.click()
    note = page.locator(".st-key-member-note")
    expect(note).to_contain_text("This is tree 1 of bagging")
    page.locator("#footer .next").click()
    expect(page).to_have_url(re.compile(r"Best_feature\?lesson=play_tennis&tree=bagging\.1$"))
    page.reload()
    settle(page)
    expect(page.locator(".sheet-head .sheet-tag")).to_have_text("Drawn")
    note.get_by_text("Back to Forest").click()
    expect(page).to_have_url(re.compile(r"Forest\?lesson=play_tennis$"))
    expect(note).to_have_count(0)
