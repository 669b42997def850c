"""What is said of an edit is true, or nothing is said."""

import re
from dataclasses import replace
from random import Random

import pytest

from dtree_core.classroom.edits import SetCells, applied
from dtree_core.classroom.library import library
from dtree_core.explain import changes, words
from dtree_core.learn.grower import grow_tree
from dtree_core.model.routing import trace
from dtree_core.model.settings import METHODS, Settings

CARD = library().lessons["credit_card"].sheet
EVERY_METHOD = [Settings(c, s) for c in ("entropy", "gini", "gain-ratio") for s in ("binary", "multiway")]


def tree_of(sheet, settings=EVERY_METHOD[0]):
    return grow_tree(sheet.table, settings)


@pytest.mark.parametrize("settings", EVERY_METHOD, ids=str)
@pytest.mark.parametrize("name", ["credit_card", "play_tennis", "vegetables"])
def test_each_sentence_is_true_of_the_two_trees(name, settings):
    random, sheet = Random(1), library().lessons[name].sheet
    case = {column.name: 1.0 if column.is_number else column.categories[0] for column in sheet.table.features}
    for _ in range(15):
        label = random.choice(sheet.table.classes)
        edit = SetCells(sheet.names.index(sheet.target), [random.randrange(len(sheet))], [label])
        before, after = tree_of(sheet, settings), tree_of(sheet.with_grid(applied(sheet.grid, [edit])), settings)
        said = changes.what_changed(before, after)

        named, old, new = re.match(r"(Entropy|Gini impurity) (?:is still|changed from (\S+) to) (\S+)\.", said).groups()
        assert (named == "Gini impurity") == (settings.criterion == "gini")
        assert [float(old or new), float(new)] == pytest.approx([before.root.impurity, after.root.impurity], abs=6e-4)
        was, now = (words.asks(tree.root.question, tree.table) for tree in (before, after))
        assert (f"The root is still {now}." if was == now else f"The root moved from {was} to ") in said
        assert (f"to {after.leaf_count}." in said.partition("went")[2]) == (before.leaf_count != after.leaf_count)
        was, now = (trace(tree, case).leaf.prediction for tree in (before, after))
        ending = f"still {now}." if was == now else f"now {now}, not {was}."
        assert changes.verdict(before, after, case, "case").endswith(ending)


def test_two_different_measures_are_not_compared():
    said = changes.what_changed(tree_of(CARD), tree_of(CARD, METHODS["CART"].settings()))
    assert said == "The root is still Credit Score ≤ 675."


def test_two_different_targets_are_not_compared():
    sheet = library().lessons["play_tennis"].sheet
    before, after = tree_of(sheet), tree_of(replace(sheet, target="Wind"))
    assert "Entropy" not in changes.what_changed(before, after)
    assert changes.verdict(before, after, dict.fromkeys(before.table.columns), "day") == ""


def test_a_renamed_root_has_not_moved():
    said = changes.what_changed(tree_of(CARD), tree_of(CARD.renamed("Credit Score", "Rating")))
    assert said == "Entropy is still 1.000. The root now asks Rating ≤ 675."


def test_the_case_is_not_mistaken_for_a_point_that_was_added():
    sheet = library().lessons["red_green"].sheet
    added = sheet.with_row({"x0": "0", "x1": "0", sheet.target: "Green"})
    said = changes.verdict(tree_of(sheet), tree_of(added), {"x0": 15.0, "x1": 7.0}, "point")
    assert said == "The point on the Classify page (x0 = 15, x1 = 7) is still Red."
