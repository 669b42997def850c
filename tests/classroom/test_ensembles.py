"""A lesson's choices for a forest and for boosting: what they grow, and that they are kept."""

import gzip
import json
from dataclasses import replace

import pytest

from dtree_core.classroom import ensembles, saving, storage
from dtree_core.classroom.choices import BoostingChoices, ForestChoices
from dtree_core.classroom.description import read_description
from dtree_core.classroom.library import library
from dtree_core.classroom.merging import changed, merge
from dtree_core.classroom.practice import Progress
from dtree_core.classroom.renaming import with_column_renamed
from dtree_core.classroom.typed_samples import SampleReader
from dtree_core.classroom.work import Work
from dtree_core.common.errors import InputError
from dtree_core.learn.forest import Bag
from dtree_core.model.questions import AtMost
from dtree_core.tables.reading import read_sheet

PLAIN = library().lessons["credit_card"]
CHOSEN = replace(
    PLAIN,
    forest=ForestChoices("forest", 7, 3, 2, ("a, A  b", "", "no such row")),
    boosting=BoostingChoices("gradient", 6, 1.0, 2),
    member="forest.2",
    node=(1,),
)


def kept_by_the_browser(work):
    sent, _ = storage.write(work, storage.Copy())
    return storage.read(storage.StoredLesson(sent.stamp, sent.summary, sent.table_id, sent.table, []), storage.Copy())[
        0
    ]


def test_a_link_and_the_browser_keep_every_choice():
    work = kept_by_the_browser(Work(PLAIN, CHOSEN, Progress(topic="gradient")))
    for again in saving.from_link(saving.to_link(CHOSEN)), work.lesson:
        assert (again.forest, again.boosting, again.place) == (CHOSEN.forest, CHOSEN.boosting, ("forest.2", (1,)))
    assert work.original.forest == ForestChoices() and work.practice.topic == "gradient"


def test_a_lesson_with_no_such_choice_is_written_as_before():
    head = json.loads(gzip.decompress(saving.to_bytes(PLAIN)).splitlines()[0])
    assert not {"forest", "boosting", "member"} & head.keys()


@pytest.mark.parametrize(
    "asked",
    [
        {"forest": {"trees": 501}},
        {"forest": {"trees": 0}},
        {"forest": {"seed": -1}},
        {"forest": {"features": 2**40}},
        {"forest": {"samples": ["A " * 1001]}},
        {"forest": {"samples": ["A"] * 501}},
        {"boosting": {"rounds": 10**9}},
        {"boosting": {"depth": 11}},
        {"boosting": {"rate": 1e300}},
        {"boosting": {"kind": "forest"}},
    ],
)
def test_a_link_cannot_ask_for_more_than_a_page_can(asked):
    head, _, body = gzip.decompress(saving.to_bytes(PLAIN)).partition(b"\n")
    with pytest.raises(InputError):
        saving.from_bytes(gzip.compress(json.dumps(json.loads(head) | asked).encode() + b"\n" + body))


def test_a_few_vast_counts_are_refused_before_anything_is_drawn():
    lesson = replace(CHOSEN, sheet=read_sheet("a,count,y\np,900000000000,u\nq,5,v\n"))
    with pytest.raises(ensembles.TooManyTreesError) as refusal:
        ensembles.recipe(lesson, "forest").grow()
    assert refusal.value.room == 0


@pytest.mark.parametrize(
    "member", ["", "forest", "forest.0", "forest.-1", "forest.²", "bagging.1", "forest." + "9" * 5000]
)
def test_a_name_that_is_no_members(member):
    assert ensembles.member_named(replace(CHOSEN, member=member)) is None


def test_undo_takes_back_a_choice_but_not_a_look_at_a_tree():
    work = Work(PLAIN, PLAIN)
    work.change(replace(PLAIN, forest=CHOSEN.forest))
    work.change(replace(work.lesson, member="forest.2"))
    work.undo()
    assert (work.lesson.forest, work.lesson.member, work.undos) == (ForestChoices(), "forest.2", [])


def test_two_tabs_keep_a_choice_each_and_their_own_place():
    ours = replace(PLAIN, forest=CHOSEN.forest, member="forest.1")
    merged = merge(PLAIN, ours, replace(PLAIN, boosting=CHOSEN.boosting, member="gradient.1"))
    assert not merged.clashes and not changed(merged.lesson, CHOSEN) and merged.lesson.member == "forest.1"


def test_a_lessons_file_can_make_the_choices(tmp_path):
    (path := tmp_path / "a.toml").write_text('[forest]\ntrees = 3\nsamples = ["1 1"]\n[boosting]\nrate = 1\n')
    lesson = read_description(path).lesson("a", "x,y\n1,u\n2,v\n")
    assert (lesson.forest, lesson.boosting) == (ForestChoices(trees=3, samples=("1 1",)), BoostingChoices(rate=1.0))


def test_the_kind_of_boosting_suits_the_target():
    rent = replace(library().lessons["rent"], boosting=BoostingChoices("adaboost"))
    assert [ensembles.kind_of(lesson, "boosting") for lesson in (PLAIN, rent)] == ["adaboost", "gradient"]


@pytest.mark.parametrize("family", ["forest", "boosting"])
def test_pruning_and_picks_play_no_part(family):
    other = replace(CHOSEN, settings=replace(PLAIN.settings, prune="pessimistic"), picks={(): AtMost("Age", 32.5)})
    assert ensembles.recipe(other, family) == ensembles.recipe(CHOSEN, family)


def test_choices_outlast_edits_that_they_no_longer_fit():
    lesson = with_column_renamed(replace(CHOSEN, sheet=read_sheet("Name,x,y\nA,1,u\nB,2,v\n")), "x", "z")
    recipe = ensembles.recipe(lesson, "forest")
    forest, by_chance = recipe.grow(), recipe._replace(samples=()).grow()
    assert lesson.forest == CHOSEN.forest and recipe.plan.features == 1
    weights = [[tree.table.weights.tolist() for tree in one.trees] for one in (forest, by_chance)]
    assert weights[0] == [[2, 1], *weights[1][1:]]
    (problem,) = recipe.read_samples()[1]
    assert "tree 3" in problem and "“no”" in problem


@pytest.mark.parametrize(
    ("names", "typed", "tickets"),
    [
        (["A", "B", "C"], "{A, a; C}.", [0, 0, 2]),
        (["A", "B", "C"], "(3 1 1)", [2, 0, 0]),
        (["Ann Lee", "Bo", "C (2)"], "ann lee, C (2), Bo Bo", [0, 2, 1, 1]),
        (["3", "7", "1"], "3 1", [0, 2]),
        (["3", "7", "1"], "3 2", [2, 1]),
        (["a", "A", "b"], "A，a、B", [1, 0, 2]),
    ],
)
def test_samples_as_exercises_give_them(names, typed, tickets):
    sheet = read_sheet("ID,x,y\n" + "".join(f"{name},1,u\n" for name in names)).with_kind("ID", "names")
    assert SampleReader(Bag(sheet.table, 0)).tickets(typed) == tickets


def test_a_row_with_a_count_gives_its_tickets_in_turn():
    reader = SampleReader(Bag(read_sheet("a,count,y\np,2,u\nq,0,v\nr,3,v\n").table, 0))
    assert reader.tickets("1 1 1 3") == [0, 1, 0, 2]
    with pytest.raises(InputError, match="no row “2”"):
        reader.tickets("2")
