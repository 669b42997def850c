"""The five ways to prune, against a naive pruner, the books, SciPy and scikit-learn."""

from dataclasses import replace

import naive_pruner as naive
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pruning import trees_and_rows
from pytest import approx
from scipy.stats import chi2
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from support import CASES, CRITERIA

from dtree_core import grow
from dtree_core.common.errors import InputError
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.prune import chi_square, costs, methods_for, prune
from dtree_core.learn.prune.cross_validation import deal
from dtree_core.learn.prune.links import WeakestLinks
from dtree_core.model.records import Role


def trails(leaves):
    return sorted(leaf.trail for leaf in leaves)


def leaves(pruned):
    return trails(node for node in pruned.tree if not node.question)


@given(trees_and_rows())
def test_reduced_error_is_the_naive_pruners(case):
    tree, rows = case
    assert leaves(prune(tree, "reduced-error", rows)) == trails(naive.reduced_error(tree, rows))


@given(trees_and_rows(CRITERIA[:4]))
def test_the_methods_for_classes_are_the_naive_pruners(case):
    tree, _ = case
    assert leaves(prune(tree, "pessimistic")) == trails(naive.pessimistic(tree))
    assert leaves(prune(tree, "leaf-penalty")) == trails(naive.leaf_penalty(tree))
    assert leaves(prune(tree, "chi-square")) == trails(naive.chi_square(tree))


@given(trees_and_rows(), st.sampled_from([0.0, 1e-6, 0.013, 0.07, 0.3]))
def test_cost_complexity_leaves_the_cheapest_tree(case, alpha):
    tree, _ = case
    assert leaves(prune(tree, "cost-complexity", alpha=alpha)) == trails(naive.cost_complexity(tree, alpha))


@given(trees_and_rows())
def test_cross_validation_gives_what_the_slow_way_does(case):
    tree, _ = case
    pruned, table = prune(tree, "cost-complexity"), tree.table
    trial = pruned.cross_validation
    assert sum(deal(table)) == approx(table.weights)
    for held, errors in zip(deal(table) if tree.depth else [], trial.errors, strict=True):
        other = grow_tree(table.weighted(table.weights - held), tree.settings)
        slowly = [naive.error_of(other, naive.cost_complexity(other, a), table.weighted(held)) for a in trial.alphas]
        assert errors == approx(slowly, abs=1e-9)
    sizes = [len(naive.cost_complexity(tree, alpha)) for alpha in trial.alphas]
    assert sizes == sorted({*sizes, 1, tree.leaf_count}, reverse=True)
    assert trial.totals[trial.best] == approx(trial.totals.min(), abs=1e-9)
    assert (trial.totals[trial.best + 1 :] > trial.totals.min()).all()
    assert leaves(prune(tree, "cost-complexity", alpha=pruned.tree.settings.alpha)) == leaves(pruned)


@given(trees_and_rows(), st.integers(0, 99))
def test_row_order_changes_no_pruning(case, seed):
    tree, rows = case
    shuffled = grow_tree(tree.table.take(np.random.default_rng(seed).permutation(len(tree.table))), tree.settings)
    for method in methods_for(tree.table.target):
        assert leaves(prune(shuffled, method, rows)) == leaves(prune(tree, method, rows))


@given(trees_and_rows(pools=[[0, 1, 2, 5]]))
def test_counts_prune_as_their_rows_written_out_do(case):
    tree, rows = case
    copies = np.arange(len(tree.table)).repeat(tree.table.weights)
    written_out = grow_tree(tree.table.take(copies).weighted(np.ones(len(copies))), tree.settings)
    for method in methods_for(tree.table.target):
        assert leaves(prune(written_out, method, rows)) == leaves(prune(tree, method, rows))


@given(trees_and_rows())
def test_each_decision_sees_the_tree_that_the_earlier_ones_left(case):
    tree, rows = case
    for method in methods_for(tree.table.target):
        pruned = prune(tree, method, rows)
        assert pruned.tree.settings.prune == method
        for node in pruned.tree:
            assert (node.role == Role.PRUNED) == (node.question != tree.at(node.trail).question)
        for turn, decision in enumerate(pruned.decisions):
            lost = len(pruned.branch(turn)[1]) - 1 if decision.is_cut else 0
            assert pruned.after(turn).leaf_count - pruned.after(turn + 1).leaf_count == lost


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e6, 1e9), (1, 1e9)])
def test_the_scale_of_a_quantity_changes_no_pruning(scale, shift):
    random = np.random.default_rng(0)
    x = random.integers(50, size=90)
    tree = grow(pd.DataFrame({"x": x, "y": x // 10 * 8 + random.integers(12, size=90)}), criterion="variance")

    def pruned(table, method):
        return prune(grow_tree(table.take(np.arange(60)), tree.settings), method, table.take(np.arange(60, 90)))

    for method in methods_for(tree.table.target):
        moved = tree.table.with_y(tree.table.y * scale + shift)
        assert leaves(pruned(moved, method)) == leaves(pruned(tree.table, method))
        assert 1 < pruned(moved, method).tree.leaf_count < 20


@pytest.mark.parametrize(
    ("criterion", "estimator"), [("gini", DecisionTreeClassifier), ("variance", DecisionTreeRegressor)]
)
def test_alpha_is_scikit_learns_with_weights_too(criterion, estimator):
    random = np.random.default_rng(1)
    x = pd.DataFrame(random.normal(size=(1000, 2)).astype("float32"), columns=["a", "b"])
    y, weight = x.a * x.b + random.normal(size=len(x)), random.choice([0.5, 1.25, 2], size=len(x))
    y = (y > 0) if criterion == "gini" else y
    tree = grow(x.assign(y=y), criterion=criterion, max_depth=4, weight=weight)
    path = estimator(max_depth=4, random_state=0).cost_complexity_pruning_path(x, y, weight).ccp_alphas
    assert WeakestLinks(tree).alphas == approx(path[1:])
    for alpha in path:
        theirs = estimator(max_depth=4, random_state=0, ccp_alpha=alpha).fit(x, y, weight)
        assert prune(tree, "cost-complexity", alpha=float(alpha)).tree.leaf_count == theirs.get_n_leaves()


def test_the_health_plan_is_pruned_as_in_witten_and_frank():
    tree = grow(CASES / "textbook" / "health_plan.csv", splits="multiway")
    assert costs.pessimistic(tree).as_leaf / tree.sizes == approx([0.449, 0.474, 0.719, 0.474], abs=5e-4)
    (decision,) = prune(tree, "pessimistic").decisions
    assert (decision.figure / 14, decision.limit / 14) == approx((0.449, 0.509), abs=5e-4)
    assert decision.is_cut


def test_the_restaurant_keeps_patrons_and_loses_hungry():
    guests = [("None", "No", "No")] * 2 + [("Some", "No", "Yes")] + [("Some", "Yes", "Yes")] * 3
    guests += [("Full", "No", "No")] * 2 + [("Full", "Yes", "No"), ("Full", "Yes", "Yes")] * 2
    pruned = prune(grow(pd.DataFrame(guests, columns=["Patrons", "Hungry", "Waits"]), splits="multiway"), "chi-square")
    hungry, patrons = pruned.decisions
    assert hungry[1:] == (approx(1.5), approx(3.841, abs=5e-4), True)
    assert patrons[1:] == (approx(20 / 3), approx(5.991, abs=5e-4), False)
    assert pruned.tree.leaf_count == 3


@pytest.mark.parametrize("freedom", [1, 2, 3, 8, 99, 1000, 500_001])
def test_the_chi_square_distribution_is_scipys(freedom):
    assert chi_square.critical_value(freedom) == approx(chi2.isf(0.05, freedom), rel=1e-9)
    for statistic in 0, 0.01, freedom / 2, freedom, 3 * freedom + 20:
        assert chi_square.chance_of(statistic, freedom) == approx(chi2.sf(statistic, freedom), rel=1e-6, abs=1e-12)


def test_a_validation_row_with_no_branch_counts_against_the_branch_too():
    frame = pd.DataFrame({"colour": ["red", "red", "blue", "green", "blue"], "y": ["a", "a", "b", "b", "b"]})
    table = grow(frame, text=["colour"]).table
    tree = grow_tree(table.take(np.arange(3)), replace(grow(frame).settings, splits="multiway"))
    assert prune(tree, "reduced-error", table.take(np.array([3]))).decisions == [(0, 1, 1, True)]
    assert prune(tree, "reduced-error", table.take(np.array([3, 4]))).decisions == [(0, 2, 1, False)]


def test_cross_validation_tells_its_progress_even_on_two_rows():
    told = []
    tree = grow(pd.DataFrame({"x": [1, 2], "y": ["a", "b"]}))
    assert prune(tree, "cost-complexity", progress=lambda *news: told.append(news)).tree.leaf_count == 1
    assert told == [(0, 2), (1, 2), (2, 2)]


@pytest.mark.parametrize(
    ("method", "alpha", "why"),
    [
        ("pessimistic", None, "is a quantity"),
        ("leaf-penalty", None, "Use reduced-error or cost-complexity"),
        ("chi-square", None, "is a quantity"),
        ("reduced-error", None, "needs validation rows"),
        ("reduced-error", 0.1, "belongs to cost-complexity"),
        ("cost-complexity", -1, "from 0 up"),
        ("shears", None, "must be one of"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(method, alpha, why):
    tree = grow(CASES / "textbook" / "regression.csv", criterion="variance")
    with pytest.raises(InputError, match=why):
        prune(tree, method, alpha=alpha)
