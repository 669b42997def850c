"""Sets of values, shared blanks, and values that have no branch."""

import any_tree
import naive
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, books, grown, roughly, tables

from dtree_core import InputError, grow
from dtree_core.learn import sharing, tally
from dtree_core.learn.by_hand import build_tree, grow_with_picks
from dtree_core.learn.working import Working
from dtree_core.model.questions import Equals, OneOf
from dtree_core.model.routing import leaves_of, trace

pytestmark = pytest.mark.filterwarnings("ignore:.*has a value that no row")


@st.composite
def cases(draw):
    """Each has sets or shared blanks, and one more column with enough values, and blanks, for them to matter."""
    columns, y, options = draw(any_tree.cases(tables))
    random, pool = np.random.default_rng(draw(st.integers(0, 99))), [*"abcde", None]
    many = [pool[at] for at in [0, *random.integers(6, size=len(y) - 1)]]
    return columns | {"many": many}, y, options | draw(books)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("rows_each", [1, 10**9], ids=["tallied", "sorted"])
@settings(max_examples=60)
@given(cases())
def test_agrees_with_the_naive_grower(rows_each, case):
    columns, y, options = case
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tally, "LEAST_ROWS_EACH", rows_each)
        assert grown(columns, y, **options).to_dict()["nodes"] == roughly(naive.grow(columns, y, **options))


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("criterion", ["gini", "gain-ratio", "variance"])
@pytest.mark.parametrize("values", [12, 13, 14, 30])
def test_up_to_twelve_values_every_set_is_tried_and_more_are_cut_in_order(criterion, values):
    random = np.random.default_rng(values)
    columns = {"x": [f"v{at:02}" for at in [*range(values), *random.integers(values, size=20)]]}
    y = random.integers(3, size=values + 20).tolist()
    y = y if criterion == "variance" else [f"c{label}" for label in y]
    options = {"criterion": criterion, "splits": "subsets", "max_depth": 0 if values == 12 else 1}
    root = grown(columns, y, **options).to_dict()["nodes"][0]
    assert root == roughly(naive.grow(columns, y, **options)[0])
    assert len(root["candidates"][0]["among"]) > 1


@settings(max_examples=80)
@given(cases())
def test_rows_cases_and_working_all_find_the_same_tree(case):
    columns, y, options = case
    tree = grown(columns, y, **options)
    table = tree.table
    by_route = [trace(tree, table.case(row)).leaf.index for row in range(len(table))]
    assert tree.own_leaves.tolist() == leaves_of(tree, table.columns, len(table)).tolist() == by_route
    questions = {node.trail: node.question for node in tree if node.question}
    for again in build_tree(table, tree.settings, questions), grow_with_picks(table, tree.settings, questions):
        assert [(node.question, node.size) for node in again] == [(node.question, node.size) for node in tree]
    for node in filter(lambda node: node.question, tree):
        working = Working.of(node)
        assert node.weights.sum() == pytest.approx(node.size)
        assert working.winner.question == node.question
        for split in working.tied:
            assert working.ask(split.question).score == pytest.approx(working.winner.score, abs=1e-9)


@given(cases(), st.integers(0, 99))
def test_a_new_value_or_a_new_blank_goes_one_way_alone_or_in_a_frame(case, seed):
    columns, y, options = case
    tree, random = grown(columns, y, **options), np.random.default_rng(seed)
    pools = {c.name: [None, 0.5 if c.is_number else "new", *columns[c.name]] for c in tree.table.features}
    new = [{name: pool[random.integers(min(len(pool), 6))] for name, pool in pools.items()} for _ in range(20)]
    alone = tree.table.target.answers(tree.predictions[[trace(tree, one).leaf.index for one in new]])
    assert tree.predict(pd.DataFrame(new)).tolist() == alone.tolist()


def test_cart_asks_about_two_of_four_colours():
    root = Working.of(grow(CASES / "awkward" / "four_colours.csv", criterion="gini", splits="subsets").root).winner
    assert (root.question, root.gain) == (OneOf("Color", ("Blue", "Yellow")), 0.5)


def test_a_set_with_one_value_left_is_asked_as_that_value():
    tree = grown({"x": list("aabc")}, list("ppqq"))
    assert Working.of(tree.root).ask(OneOf("x", ("a", "z"))).question == Equals("x", "a")


def test_a_value_with_no_branch_takes_its_nodes_vote_and_a_blank_the_heaviest_branch():
    tree = grown({"x": list("aaabbcc")}, list("pppqqqq"), splits="multiway")
    assert tree.predict(pd.DataFrame({"x": ["new", None]})).tolist() == ["q", "p"]
    assert trace(tree, {"x": "new"}).turns[-1].stops


def test_a_shared_blank_is_divided_as_the_other_rows_are():
    tree = grown({"x": [1.0, 1.0, 1.0, 2.0, None]}, list("pppqq"), blanks="shared")
    assert [child.counts.tolist() for child in tree.root.children] == [[3, 0.75], [0, 1.25]]
    assert (tree.root.size, tree.rows_right) == (5, 4)
    assert Working.of(tree.root).winner.gain == pytest.approx(4 / 5 * 0.811278)


def test_too_many_pieces_are_refused(monkeypatch):
    monkeypatch.setattr(sharing, "MOST_PIECES", 11)
    with pytest.raises(InputError, match="too many pieces"):
        grown({"x": [*"abc", None, None, None]}, list("pqrpqr"), splits="multiway", blanks="shared")
