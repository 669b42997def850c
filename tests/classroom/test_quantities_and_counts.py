"""Lessons of a quantity, and of counts."""

import pytest

from dtree_core.classroom.description import Description
from dtree_core.classroom.library import library
from dtree_core.classroom.own_tables import own_lesson, with_choices
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.working import Working
from dtree_core.model.settings import METHODS
from dtree_core.tables.reading import read_sheet

SCORES = "sky,score,count\nsun,10,3\nfog,20,1\nrain,40,2\n"


def test_rent_can_be_done_by_hand():
    lesson = library().lessons["rent"]
    tree = grow_tree(lesson.sheet.table, lesson.settings.suited_to(lesson.sheet.table.target))
    figures = sorted((node.depth, round(node.mean, 9), round(node.impurity, 9)) for node in tree)
    assert figures == [(0, 15, 36), (1, 10, 4), (1, 20, 18), (2, 8, 0), (2, 12, 0), (2, 16, 0), (2, 24, 4)]
    assert all(len(Working.of(node).tied) <= 1 for node in tree if node.question)
    assert {node.question.feature for node in tree if node.question} == {"Size", "Location"}
    assert "made up" in lesson.story.source


@pytest.mark.parametrize(
    ("entries", "is_quantity", "counts"),
    [
        ({}, False, ()),
        ({"quantity": True, "counts": ["count"]}, True, ("count",)),
        ({"settings": {"criterion": "sd"}}, True, ()),
        ({"settings": {"criterion": "sd"}, "quantity": False}, False, ()),
        ({"counts": ["score", "count"]}, False, ("score", "count")),
    ],
)
def test_a_description_says_how_its_table_is_read(entries, is_quantity, counts):
    sheet = Description(**entries).lesson("scores", SCORES).sheet
    assert (sheet.is_quantity, sheet.counts) == (is_quantity, counts)


def test_a_description_can_say_that_nothing_counts_the_rows():
    table = "sky,play,count\nsun,yes,3\nfog,no,1\n"
    assert Description().lesson("days", table).sheet.counts == ("count",)
    assert Description(counts=[]).lesson("days", table).sheet.counts == ()


def test_the_choices_outlast_reading_the_file_again():
    first = read_sheet(SCORES)
    again = with_choices(
        read_sheet(SCORES.replace("count", "n")), first, first.with_counts(["count"]).with_quantity(True)
    )
    assert (again.target, again.is_quantity, again.counts) == ("score", True, ("n",))


def test_a_new_table_keeps_the_whole_method():
    assert own_lesson("Mine", read_sheet(SCORES), METHODS["C4.5"].settings()).settings.method == "C4.5"
