"""What is kept, and who wins: the model in docs/keeping.md."""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from keeping import Storage, Tab, contents, edited, random_change

from dtree_core import InputError
from dtree_core.classroom import saving
from dtree_core.classroom.edits import AddRows, DeleteRows, SetCells
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.classroom.library import library
from dtree_core.classroom.practice import Attempt, Progress
from dtree_core.model.settings import Settings
from dtree_core.tables.grids import text_grid
from dtree_core.tables.sheet import Sheet

CARD = library().lessons["credit_card"]
GINI = Settings("gini")


def age(row, text):
    return SetCells(1, [row], [text])


def ages(lesson):
    return lesson.sheet.grid["Age"].tolist()


def act(random, tab):
    desk, work = tab.desk, tab.desk.work()
    other_actions = [
        work.undo,
        work.undo,
        work.redo,
        lambda: desk.reset(desk.current),
        lambda: desk.open(tab.lesson),
        lambda: desk.open(CARD, "practice"),
        lambda: desk.close(desk.current),
        lambda: desk.rename(desk.current, random.choice("AB")),
        lambda: desk.switch_to(random.choice(["credit_card", "xor", *desk.own()])),
        lambda: setattr(work, "practice", Progress({**work.practice.attempts, random.choice("ab"): Attempt(("1",))})),
    ]
    with suppress(InputError):
        if random.random() < 0.6:
            tab.change(**random_change(random, tab.lesson))
        else:
            random.choice(other_actions)()


@pytest.mark.parametrize("seed", range(12))
def test_after_any_action_a_file_and_a_reload_give_the_same_lesson(seed, monkeypatch):
    monkeypatch.setattr("dtree_core.classroom.storage.MOST_STEPS", 4)
    random, storage = Random(seed), Storage()
    tab = Tab(storage)
    for _ in range(30):
        act(random, tab)
        assert contents(saving.from_bytes(saving.to_bytes(tab.lesson))) == contents(tab.lesson)
        if random.random() < 0.2:
            tab.keeper.orders()  # these never reach the browser
        expected = tab.everything()
        assert tab.settle().everything() == expected
        reloaded = Tab(storage)
        assert reloaded.everything() == expected
        assert not tab.desk.notices + reloaded.desk.notices


@pytest.mark.parametrize("seed", range(12))
def test_two_tabs_come_to_agree_whatever_they_do(seed):
    random, storage = Random(seed), Storage()
    tabs = Tab(storage), Tab(storage)
    for _ in range(60):
        storage.is_full = random.random() < 0.1
        tab = random.choice(tabs)
        act(random, tab)
        if random.random() < 0.6:
            tab.settle()
    storage.is_full = False
    for tab in tabs:  # the next change tries again whatever was not kept
        for name in list(tab.desk.works):
            if tab.keeper.problem(name):
                tab.desk.work(name).change(replace(tab.desk.work(name).lesson, case={"again": "1"}))
    for tab in tabs * 3:
        tab.settle()
    sent = len(storage.sent)
    assert tabs[0].settle().everything() == tabs[1].settle().everything()
    assert len(storage.sent) == sent


@pytest.mark.parametrize("seed", range(12))
def test_no_row_that_either_tab_adds_is_ever_lost(seed):
    random, storage = Random(seed), Storage()
    tabs = Tab(storage), Tab(storage)
    for number in range(100, 115):
        tab = random.choice(tabs)
        tab.edit(AddRows(0, [["", str(number), "", "", ""]]))
        random.choice([tab.settle, tab.settle, tab.keeper.orders, lambda: None])()
    for tab in tabs:
        tab.settle()
    kept = {cell for work in Tab(storage).desk.works.values() for cell in ages(work.lesson)}
    assert kept >= set(map(str, range(100, 115)))


@pytest.mark.parametrize("seed", range(12))
def test_undo_and_redo_retrace_every_change_one_at_a_time(seed):
    random, tab = Random(seed), Tab(Storage())
    states = [contents(tab.lesson, node=False)]
    for _ in range(25):
        with suppress(InputError):
            tab.desk.reset("credit_card") if random.random() < 0.1 else tab.change(**random_change(random, tab.lesson))
        if (state := contents(tab.lesson, node=False)) != states[-1]:
            states.append(state)
    for step, expected in (tab.desk.work().undo, states[-2::-1]), (tab.desk.work().redo, states[1:]):
        for state in expected:
            step()
            assert contents(tab.lesson, node=False) == state


@pytest.mark.parametrize("part", [{"node": (1,)}, {"case": {"Age": "50"}}, {"settings": GINI}])
def test_a_tab_that_has_not_seen_an_edit_does_not_overwrite_it(part):
    storage = Storage()
    first, second = Tab(storage), Tab(storage)
    first.edit(age(0, "99")).settle()
    second.change(**part).settle()
    for tab in second, Tab(storage):
        assert contents(tab.lesson, node=False) == contents(replace(first.lesson, **part), node=False)
        assert not tab.desk.own()


def test_tabs_keep_their_own_nodes_and_fall_quiet():
    storage = Storage()
    first, second = Tab(storage), Tab(storage)
    first.change(node=(1,)).settle()
    for tab in second, first, second:
        tab.settle()
    assert (first.lesson.node, second.lesson.node, len(storage.sent)) == ((1,), (), 1)


def test_two_edits_at_once_are_both_kept_and_the_learner_is_told():
    storage = Storage()
    first, second = Tab(storage), Tab(storage)
    first.edit(age(0, "98")).settle()
    second.edit(age(0, "99")).settle()
    kept = {work.lesson.story.title: ages(work.lesson)[0] for work in Tab(storage).desk.works.values()}
    assert kept == {"Credit card": "98", "Credit card (2)": "99"}
    assert "“Credit card (2)”" in second.desk.notices[0]


def test_undo_never_takes_back_another_tabs_edit():
    storage = Storage()
    first, second = Tab(storage), Tab(storage)
    first.edit(age(0, "98")).change(settings=GINI).settle()
    second.settle().edit(age(1, "99")).settle()
    first.settle()
    for _ in range(3):
        first.desk.work().undo()
    assert (ages(first.lesson)[:2], first.lesson.settings) == (["98", "99"], CARD.settings)


@pytest.mark.parametrize("is_edited", [False, True])
def test_closing_a_table_closes_it_in_every_tab_unless_one_has_edited_it(is_edited):
    storage = Storage()
    first = Tab(storage)
    first.desk.open(CARD, "mine")
    first.settle()
    second = Tab(storage)
    second.desk.switch_to("mine")
    if is_edited:
        second.edit(age(0, "99")).settle()
    first.desk.close("mine")
    assert [bool(tab.settle().desk.own()) for tab in (first, second, Tab(storage))] == [is_edited] * 3


def corrected():
    sheet = edited(CARD.sheet, age(5, "77"))
    return library().lessons | {"credit_card": replace(CARD, sheet=sheet, story=replace(CARD.story, about="New"))}


def test_a_learner_who_has_not_edited_gets_the_authors_correction():
    storage = Storage()
    Tab(storage).change(node=(1,), settings=GINI).settle()
    tab = Tab(storage, corrected())
    assert contents(tab.lesson) == contents(replace(corrected()["credit_card"], node=(1,), settings=GINI))
    assert not tab.desk.is_outdated("credit_card")


@pytest.mark.parametrize(("authors", "expected"), [(True, (ages(CARD)[0], "77")), (False, ("99", ages(CARD)[5]))])
def test_a_learner_who_has_edited_chooses(authors, expected):
    storage = Storage()
    Tab(storage).edit(age(0, "99")).settle()
    Tab(storage, corrected()).change(settings=GINI).settle()  # she need not choose at once
    tab = Tab(storage, corrected())
    assert tab.desk.is_outdated("credit_card")
    assert (ages(tab.lesson)[0], tab.lesson.story) == ("99", CARD.story)
    tab.desk.choose_table("credit_card", authors)
    tab.desk.choose_table("credit_card", not authors)  # a second click
    tab.settle()
    later = Tab(storage, corrected())
    assert (tuple(ages(later.lesson)[::5]), later.lesson.settings) == (expected, GINI)
    assert not later.desk.is_outdated("credit_card")
    later.desk.reset("credit_card")
    assert ages(later.lesson)[5] == "77"


def test_work_on_a_lesson_that_was_withdrawn_becomes_the_learners_own():
    storage = Storage()
    tab = Tab(storage)
    tab.desk.switch_to("xor")
    tab.change(settings=GINI).settle()
    assert Tab(storage, {"credit_card": CARD}).desk.own()["xor"].lesson.settings == GINI


def test_titles_last_and_a_shared_lesson_can_still_be_reset():
    storage = Storage()
    tab = Tab(storage)
    for number in "123":
        tab.desk.open(replace(CARD, story=Story("Data")))
        tab.edit(age(0, number))
    tab.desk.rename(tab.desk.current, "Data (2)")
    tab.settle()
    desk = Tab(storage).desk
    titles = {work.lesson.story.title: ages(work.lesson)[0] for work in desk.own().values()}
    assert titles == {"Data": "1", "Data (2)": "2", "Data (2) (2)": "3"}
    desk.reset(tab.desk.current)
    assert contents(desk.work(tab.desk.current).lesson) == contents(replace(CARD, story=Story("Data (2) (2)")))


def test_a_large_table_is_sent_once_and_then_only_its_edits():
    storage = Storage()
    tab = Tab(storage)
    grid = text_grid([[str(n), str(n * 7919 % 1000), "ab"[n % 2]] for n in range(100_000)], ["n", "Age", "y"])
    tab.desk.open(Lesson(Story("Large"), Sheet(grid, "y", {"n": "number", "Age": "number"})))
    tab.settle()
    for action in (
        lambda: tab.edit(age(50_000, "x"), age(3, "y")),
        lambda: tab.edit(DeleteRows([7])),
        lambda: tab.edit(AddRows(90_000, [["1", "2", "a"]])),
        lambda: tab.change(sheet=tab.lesson.sheet.with_column("z")),
        lambda: tab.change(sheet=tab.lesson.sheet.renamed("n", "m")),
        tab.desk.work().undo,
    ):
        action()
        tab.settle()
    assert [len(json.dumps(write)) < 1500 for write in storage.sent] == [False] + [True] * 6
    assert not tab.keeper.orders().writes
    assert Tab(storage).desk.work(tab.desk.current).lesson.sheet.grid.equals(tab.lesson.sheet.grid)


def test_full_storage_is_told_and_closing_a_table_makes_room():
    storage = Storage()
    tab = Tab(storage)
    tab.desk.open(CARD, "old")
    tab.settle()
    storage.is_full = True
    tab.edit(age(0, "99")).settle()
    tab.desk.open(CARD, "new")
    assert "full" in tab.settle().keeper.problem("new")
    tab.desk.close("old")
    storage.is_full = False
    tab.settle().settle()
    assert (list(storage.records), tab.keeper.problem("new")) == (["new"], "")


@pytest.mark.parametrize(
    "damage",
    [{"summary": "{"}, {"summary": '{"version": 2}'}, {"table": "AAAA"}, {"steps": ['[{"type":"delete","rows":[9]}]']}],
)
def test_a_record_that_cannot_be_read_is_named_and_left_until_it_is_discarded(damage):
    storage = Storage()
    tab = Tab(storage)
    tab.desk.open(CARD, "mine")
    tab.settle()
    storage.records["mine"] |= damage
    tab = Tab(storage)
    assert (list(tab.keeper.unreadable()), list(storage.records)) == (["mine"], ["mine"])
    tab.keeper.discard("mine")
    assert not tab.settle().keeper.unreadable()
    assert not storage.records
