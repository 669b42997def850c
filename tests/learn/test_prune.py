"""Cost-complexity pruning."""

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from dtree_core import grow
from dtree_core.learn.prune.costs import Costs
from dtree_core.learn.prune.links import WeakestLinks
from dtree_core.learn.working import Working


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
@pytest.mark.parametrize("seed", [0, 2, 3])
def test_pruning_and_importance_agree_with_scikit_learn(criterion, seed):
    random = np.random.default_rng(seed)
    x = pd.DataFrame(random.normal(size=(3000, 3)).astype("float32"), columns=list("abc"))
    y = (x.a * x.b + x.c + random.normal(size=len(x))).round().clip(-1, 1)
    tree = grow(x.assign(y=y), criterion=criterion, max_depth=5, min_leaf=60)
    assert all(len(Working.of(node).tied) == 1 for node in tree if node.question)
    theirs = DecisionTreeClassifier(criterion=criterion, max_depth=5, min_samples_leaf=60).fit(x, y)
    path, pruning = theirs.cost_complexity_pruning_path(x, y), WeakestLinks(tree)
    assert pruning.alphas == pytest.approx(path.ccp_alphas[1:])
    costs = pruning.along_the_way(Costs.of_leaves(pruning.costs))
    assert costs == pytest.approx(path.impurities)
    assert tree.feature_gains / tree.feature_gains.sum() == pytest.approx(theirs.feature_importances_)
