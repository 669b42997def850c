"""Rules, JSON and pictures of a quantity, weights, sets, shared blanks, values with no branch and pruned trees."""

import json
import re

import pandas as pd
import pytest
from any_tree import trees
from hypothesis import given, settings
from support import CASES, tables

from dtree_core import grow
from dtree_core.explain import words
from dtree_core.learn.working import Working
from dtree_core.model.records import Role
from dtree_core.model.routing import trace
from dtree_core.render import dot, text
from dtree_core.render.json import to_dict


def holds(condition, case):
    name, sign, value = re.match(r"(\S+) (is one of|is none of|\S+) (.*?)(?: or blank)?$", condition).groups()
    x = case[name]
    if x is None and condition.endswith(" or blank"):
        return True
    if sign == "is":
        return (x is None) == (value == "blank")
    if sign in "≤>":
        return x is not None and (x <= float(value.replace("−", "-"))) == (sign == "≤")
    return (words.cell(x) in value.split(", ")) == (sign in ("=", "is one of"))


@settings(max_examples=200)
@given(trees(tables))
def test_each_row_meets_one_rule_which_gives_its_prediction(tree):
    rules = [re.match(r"(?:IF (.*) THEN|ALWAYS) y = (\S+)", line).groups() for line in text.rules(tree).splitlines()]
    assert len(rules) == tree.leaf_count + sum(bool(node.unseen) for node in tree)
    for case in map(tree.table.case, range(len(tree.table))):
        met = [says for premise, says in rules if not premise or all(holds(c, case) for c in premise.split(" AND "))]
        assert met == [words.prediction(trace(tree, case).leaf)]


@given(trees(tables))
def test_the_json_has_each_nodes_working(tree):
    nodes = json.loads(json.dumps(to_dict(tree)))["nodes"]
    for node, found in zip(tree, nodes, strict=True):
        offered = [] if node.role is Role.PURE else Working.of(node).candidates
        assert [one["feature"] for one in found["candidates"]] == [one.question.feature for one in offered]
        assert [one["score"] for one in found["candidates"]] == pytest.approx([one.score for one in offered], abs=1e-9)
        assert (found["split"] is None) == (node.question is None)
        for weight in found["counts"].values() if tree.table.classes else [found["weight"]]:
            assert isinstance(weight, int) == (abs(weight - round(weight)) < 1e-13)


@settings(max_examples=40)
@given(trees(tables))
def test_the_picture_has_each_node_and_each_dashed_leaf(tree):
    svg = dot.picture(tree, "svg").decode()
    assert svg.count('class="node"') == len(tree) + sum(bool(node.unseen) for node in tree)
    assert ("stroke-dasharray" in svg) == any(node.unseen for node in tree)


def test_a_value_with_no_branch_has_a_rule_but_is_no_node():
    tree = grow(CASES / "awkward" / "unseen_category.csv", splits="multiway")
    (rule,) = [line for line in text.rules(tree).splitlines() if "no branch" in line]
    assert re.fullmatch(r"IF size = big AND colou?r = yellow THEN \w+ = yes .*", rule, re.IGNORECASE)
    assert len(tree.to_dict()["nodes"]) == len(tree)


def test_a_set_and_a_mean():
    frame = pd.DataFrame({"x": list("abcd") * 2, "y": [1.5, 1.5, 9, 9] * 2})
    tree = grow(frame, criterion="variance", splits="subsets")
    assert tree.to_dict()["nodes"][0]["split"]["among"] == ["a", "b"]
    assert text.rules(tree).splitlines()[0].startswith("IF x is one of a, b THEN y = 1.5")
