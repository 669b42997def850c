"""Rules and nested ifs."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from support import frame_of, options, tables

from dtree_core import grow
from dtree_core.explain import rules, words
from dtree_core.render import dot, python, sql, text


def spelled_out(tree):
    """Each rule's conditions, with every group replaced by what it means."""
    groups, found = {}, []
    for line in text.rules(tree).splitlines():
        if "no branch" in line:
            continue
        name, premise = re.match(r"(?:LET (.*) MEAN |IF |ALWAYS.*)(.*?)(?: THEN .*)?$", line).groups()
        conditions = [one for part in premise.split(" AND ") if part for one in groups.get(part, [part])]
        if name:
            groups[name] = conditions
        else:
            found.append(conditions)
    return found


def holds(condition, case):
    name, sign, value = condition.removesuffix(" or blank").split(" ", 2)
    if sign == "is":
        return (case[name] is None) == (value == "blank")
    if sign in "=≠":
        return (case[name] == value) == (sign == "=")
    if case[name] is None:
        return condition.endswith(" or blank")
    return (case[name] <= float(value.replace("−", "-"))) == (sign == "≤")


@pytest.mark.parametrize("most", [1, 30])
@settings(max_examples=60)
@given(tables, options)
def test_each_row_meets_the_rule_of_its_leaf_and_no_other(most, table, options):
    tree = grow(frame_of(*table), **options)
    leaves = sorted((node for node in tree if not node.question), key=lambda node: node.trail)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rules, "MOST_REPEATED", most)
        premises = spelled_out(tree)
    for leaf, premise in zip(leaves, premises, strict=True):
        met = [row for row in range(len(tree.table)) if all(holds(one, tree.table.case(row)) for one in premise)]
        assert met == leaf.rows.tolist(), words.place(leaf)


def test_a_value_makes_the_values_ruled_out_needless():
    tree = grow(pd.DataFrame({"x": ["east", "north", "west"] * 2, "y": list("abc") * 2}))
    assert text.rules(tree, sizes=False).splitlines() == [
        "IF x = east THEN y = a",
        "IF x = north THEN y = b",
        "IF x ≠ east AND x ≠ north THEN y = c",
    ]


def many_words(size):
    return pd.DataFrame({"x": [f"v{n:04}" for n in range(size)] * 2, "y": ["ab"[n % 2] for n in range(size)] * 2})


def many_features(size):
    return pd.DataFrame(np.eye(size)).add_prefix("f").assign(y=["ab"[n % 2] for n in range(size)])


def words_between_numbers(size):
    """Each number is asked about below a longer list of words ruled out."""
    counts = np.arange(size, 0, -1) + 1
    own = np.repeat(np.arange(size), counts)
    is_word = own % 2 == 0
    y = np.array(list("abc"))[own % 3]
    return pd.DataFrame({"x": np.where(is_word, own.astype(str), "none"), "n": np.where(is_word, size, own), "y": y})


@pytest.mark.parametrize("splits", ["binary", "multiway"])
@pytest.mark.parametrize("table", [many_words, many_features, words_between_numbers])
def test_every_export_is_in_proportion_to_the_tree(table, splits):
    tree = grow(table(400), splits=splits)
    assert len(tree) > 300
    for write in text.rules, python.program, sql.expression, lambda one: "".join(text.nested_ifs(one)):
        assert len(write(tree)) < 250 * len(tree)
    assert len(dot.source(tree)) < 1200 * len(tree)
