"""C4.5 beside Weka's J48, and CART beside R's rpart, on whole trees in which nothing ties."""

import re

import numpy as np
import pandas as pd
import pytest
from other_tools import j48, needs_r, needs_weka, rpart

from dtree_core import grow
from dtree_core.learn.working import Working

C45 = {"criterion": "gain-ratio", "splits": "multiway", "blanks": "shared"}


def has_no_tie(tree):
    return all(len(Working.of(node).tied) == 1 for node in tree if node.question)


def mixed_table(seed, target):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {name: random.choice(list("abcdefghij")[:values], 300) for name, values in [("p", 5), ("q", 10)]}
    )
    frame["x"] = random.normal(size=len(frame)).round(3)
    y = frame.p.map(dict(zip("abcde", random.normal(size=5), strict=True))) + frame.x / 2 + random.normal(size=300)
    return frame.assign(y=y.round(3) if target == "quantity" else pd.qcut(y, target, list("uvw")[:target]).astype(str))


def groups(leaves):
    return {frozenset(np.flatnonzero(np.equal(leaves, leaf)).tolist()) for leaf in set(leaves)}


@needs_r
@pytest.mark.parametrize("target", [2, 3, "quantity"])
def test_cart_puts_the_rows_in_the_leaves_that_rpart_does(target):
    frames = [mixed_table(seed, target) for seed in range(20)]
    criterion = "variance" if target == "quantity" else "gini"
    trees = [grow(frame, "y", criterion=criterion, splits="subsets", max_depth=3) for frame in frames]
    theirs = rpart(frames, "minsplit = 2, minbucket = 1, cp = -1, maxdepth = 3")
    compared = [(tree, leaves) for tree, leaves in zip(trees, theirs, strict=True) if has_no_tie(tree)]
    assert sum(bool(tree.sets) for tree, _ in compared) >= 8
    assert [groups(tree.own_leaves) for tree, _ in compared] == [groups(leaves) for _, leaves in compared]


@needs_r
def test_rparts_own_limits_are_as_the_page_says():
    def halves(first, second):
        return pd.DataFrame({"x": range(first + second), "y": ["a"] * first + ["b"] * second})

    slight = pd.DataFrame({"x": [0] * 500 + [1] * 500, "y": list("a" * 252 + "b" * 248 + "a" * 248 + "b" * 252)})
    grown = rpart([halves(9, 10), halves(10, 10), halves(6, 14), slight])
    assert [sorted(map(len, groups(leaves))) for leaves in grown] == [[19], [10, 10], [7, 13], [1000]]


def table_with_blanks(seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({name: random.choice(list("abc"), 150) for name in "pqr"})
    y = (frame.p == "a") ^ ((frame.q == "b") & (frame.r != "c")) ^ (random.random(150) < 0.05)
    return frame.mask(random.random(frame.shape) < 0.1).assign(y=np.where(y, "yes", "no"))


def collapsed(tree):
    """Even unpruned, J48 drops each branch that gets no more rows right than its node alone."""
    wrong = np.array([node.size - node.counts.max() for node in tree])
    return tree.keeping(tree.gathered(np.where(tree.fanout == 0, wrong, 0)) < wrong - 1e-3)


def leaves_in_order(node):
    return [leaf for child in node.children for leaf in leaves_in_order(child)] if node.children else [node]


@needs_weka
@pytest.mark.parametrize("seed", range(4))
def test_c45_has_the_fractional_leaves_that_j48_has(seed):
    tree = collapsed(grow(table_with_blanks(seed), "y", min_gain=1e-6, **C45))
    printed = re.findall(r"(\w) = (\w): (\w+) \(([\d.]+)", "\n".join(j48(tree, "-U", "-M", "1")))
    theirs = [(feature, value, label, float(size)) for feature, value, label, size in printed if float(size)]
    assert any(size % 1 for *_, size in theirs)
    assert theirs == [
        (asked.feature, asked.categories[leaf.branch], leaf.prediction, pytest.approx(leaf.size, abs=0.00501))
        for leaf in leaves_in_order(tree.root)
        if (asked := leaf.parent.question)
    ]
