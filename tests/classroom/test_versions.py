"""What earlier code saved opens as it did. See tests/cases/saved/README.md."""

import gzip
import json
from dataclasses import replace

import msgspec
import pytest
from keeping import Storage, Tab, contents, edited
from support import CASES

from dtree_core import InputError
from dtree_core.classroom import saving
from dtree_core.classroom.desk import Desk
from dtree_core.classroom.edits import SetCells
from dtree_core.classroom.keeping import Keeper, Report
from dtree_core.classroom.library import DEFAULT, library
from dtree_core.learn.grower import grow_tree
from dtree_core.model.questions import AtMost, Equals, OneOf
from dtree_core.model.settings import Settings
from dtree_core.render.json import to_dict

SAVED = CASES / "saved"
RELEASES = ["17cb0d6", "e2ff76a"]
NAMES = ["hours", "counts", "cart", "c45", "typed"]


def held(folder, name):
    return json.loads((SAVED / folder / f"{name}.json").read_text(encoding="utf-8"))


def linked(folder):
    return {name: saving.from_link(link) for name, link in held(folder, "links").items()}


def outline(lesson):
    tree = to_dict(grow_tree(lesson.sheet.table, lesson.settings))

    def question(split):
        return split and {key: value for key, value in split.items() if key not in ("gain", "score")}

    return {
        "features": tree["features"],
        "nodes": [[node["counts"], question(node["split"])] for node in tree["nodes"]],
    }


def tab_with(folder):
    storage = Storage()
    storage.records = held(folder, "indexed-db")
    return Tab(storage)


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("name", NAMES)
def test_a_link_of_version_1_grows_the_tree_that_it_did_and_so_does_its_next_link(release, name):
    lesson = linked(release)[name]
    assert outline(lesson) == held(release, "trees")[name]
    assert contents(saving.from_link(saving.to_link(lesson))) == contents(lesson)


@pytest.mark.parametrize("release", RELEASES)
def test_version_1_means_what_it_meant(release):
    lessons = linked(release)
    assert contents(saving.from_bytes((SAVED / release / "hours.dtree").read_bytes())) == contents(lessons["hours"])
    assert len(lessons["hours"].sheet.table.classes) == 11
    assert lessons["counts"].sheet.table.columns["count"].is_number
    assert (lessons["cart"].settings, lessons["cart"].built) == (Settings("gini"), {(): Equals("Color", "Red")})
    assert lessons["c45"].settings == Settings("gain-ratio", "multiway", blanks="together")
    assert (lessons["c45"].node, lessons["c45"].case) == ((0,), {"Sky": "rain"})


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("name", NAMES)
def test_an_edit_does_not_turn_it_into_a_quantity_or_counts(release, name):
    sheet = edited(linked(release)[name].sheet, SetCells(0, [3], ["snow"]))
    assert (sheet.is_quantity, sheet.counts) == (False, ())


def assert_restored(desk, release):
    for name, lesson in linked(release).items():
        assert contents(desk.work(f"own-{name}").lesson) == contents(lesson)
    card = desk.work("credit_card").lesson
    assert (card.sheet.grid.iloc[2, 4], card.settings) == ("Approved", Settings("gini"))
    assert not desk.notices


def test_local_storage_of_version_1_is_restored():
    keeper = Keeper(Desk(library().lessons, DEFAULT))
    links = [(key.partition(":")[2], link) for key, link in held("17cb0d6", "local-storage").items()]
    keeper.receive(Report(keeper.turn, {}, links=links))
    assert_restored(keeper.desk, "17cb0d6")


def test_records_of_version_1_are_restored_and_can_be_added_to():
    tab = tab_with("e2ff76a")
    assert_restored(tab.desk, "e2ff76a")
    tab.desk.switch_to("own-hours")
    tab.change(sheet=tab.lesson.sheet.with_quantity(True), held_out=linked("version-2")["votes"].held_out).settle()
    assert "table" not in tab.storage.sent[-1]
    assert Tab(tab.storage).everything() == tab.everything()
    tab.desk.reset("own-hours")
    assert (len(tab.lesson.sheet), tab.lesson.sheet.is_quantity, tab.lesson.held_out) == (13, False, None)


def test_version_2_opens_whole():
    prices, votes = linked("version-2").values()
    assert contents(saving.from_bytes((SAVED / "version-2" / "prices.dtree").read_bytes())) == contents(prices)
    assert prices.settings == Settings("sd", "subsets", 3, 1, 0.0, "shared", "cost-complexity", 0.125)
    table = prices.sheet.table
    assert (table.y.tolist(), table.weights.tolist()) == ([10.5, 11, 20, 24.25], [2, 1, 3, 1])
    assert prices.picks == {(): OneOf("Colour", ("blue", "red"))}
    assert prices.built == {(): OneOf("Colour", ("green", None)), (0,): AtMost("Size", 1.75)}
    assert prices.held_out.grid.to_numpy().tolist() == [["red", "1,25", "9,5", 'a;"b" 採用'], ["pink", "", "21", ""]]
    assert (prices.held_out.decimal, prices.node, prices.case) == (",", (1,), {"Size": "2,5"})
    assert votes.settings == Settings("error", "multiway", prune="reduced-error")
    assert (votes.sheet.table.classes, votes.sheet.table.weights.sum()) == (("Go", "Stay"), 30)
    assert list(votes.held_out.grid.columns) == ["Sky", "Wind", "Go", "Stay"]


def test_records_of_version_2_are_restored():
    desk = tab_with("version-2").desk
    for name, lesson in linked("version-2").items():
        work = desk.work(f"own-{name}")
        assert contents(work.lesson) == contents(lesson)
        assert (len(work.original.sheet), len(work.original.held_out.grid)) == (3, 1)


def opened_with(**changes):
    head, body = gzip.decompress((SAVED / "version-2" / "prices.dtree").read_bytes()).split(b"\n", 1)
    return saving.from_bytes(gzip.compress(json.dumps(json.loads(head) | changes).encode() + b"\n" + body))


@pytest.mark.parametrize("changes", [{"jungle": {"trees": 50}}, {"forest": {"age": 3}}, {"settings": {"rate": 0.1}}])
def test_a_field_from_a_later_release_is_never_dropped_in_silence(changes):
    with pytest.raises(InputError, match="newer"):
        opened_with(**changes)


def test_a_field_that_is_not_used_is_not_written_so_that_adding_one_needs_no_new_version():
    lesson = replace(linked("e2ff76a")["cart"], built={})
    head = msgspec.json.decode(gzip.decompress(saving.to_bytes(lesson)).split(b"\n")[0])
    assert set(head) == {"version", "title", "columns", "kinds", "target", "settings"}
    assert (head["version"], head["settings"]) == (2, {"criterion": "gini"})


@pytest.mark.parametrize("length", [0, 5, 10**6, -1])
def test_held_out_rows_that_are_not_where_they_should_be_are_refused(length):
    with pytest.raises(InputError, match="damaged"):
        opened_with(held_out={"columns": ["Colour", "Size", "Price", "Remark"], "decimal": ",", "length": length})
