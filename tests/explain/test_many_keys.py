"""What a newcomer is told on the pages about many trees."""

import pytest
from support import CASES

from dtree_core.classroom.library import library
from dtree_core.explain import many_keys
from dtree_core.explain.adaboost import rounds, sums
from dtree_core.explain.gradient import story
from dtree_core.learn.adaboost import adaboost
from dtree_core.learn.gradient import gradient_boost
from dtree_core.model.plan import Plan
from dtree_core.model.settings import Settings
from dtree_core.tables.reading import read_sheet

TEN = read_sheet((CASES / "textbook" / "adaboost.csv").read_bytes()).table
BOOSTED = adaboost(TEN, Settings("error"), Plan("adaboost", 3))


@pytest.mark.parametrize(("name", "said"), [("loaves", "its class: Good or Spoilt."), ("rent", "its Rent ₹000.")])
def test_the_rows_are_introduced(name, said):
    lesson = library().lessons[name]
    assert many_keys.the_rows(lesson.sheet.table, lesson.story.noun).endswith(said)


def test_a_mixed_leaf_is_read_out():
    stump = BOOSTED.trees[0]
    assert "“0.4 of 0.7” means that the leaf's rows count for 0.7 together" in many_keys.the_boxes(stump, stump)


def test_the_first_screen_gives_the_weights_and_the_meaning_of_a_say_before_their_sums():
    start, error, meaning, say = rounds.in_brief(BOOSTED, 1)
    assert "1 ÷ 10 = 0.1" in start and "how much its vote counts" in meaning
    assert (error.result, say.result) == ("0.3000", "0.4236")


def test_z_adds_up_the_column():
    total = sums.total(BOOSTED, 1)
    assert (total.numbers, total.result) == ("7 × 0.0655 + 3 × 0.1528", "0.9165")


def test_a_leaf_names_its_rows_since_the_charts_may_not_show_its_feature():
    model = gradient_boost(library().lessons["rent"].sheet.table, Settings(max_depth=1), Plan("gradient", 1))
    assert story.what_it_adds(model, 1, 0)[0].rows[0][0] == "Size ≤ 50 (rows A, B, C and D)"
