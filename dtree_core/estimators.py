"""Our trees as scikit-learn estimators, for pipelines, cross-validation and grid search."""

import json
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtree_core.api import DecisionTree
from dtree_core.api.options import Options
from dtree_core.api.reading import table_of
from dtree_core.common import phrases
from dtree_core.common.errors import InputError
from dtree_core.model.settings import Blanks, Criterion, Prune, Splits
from dtree_core.tables.frame_attrs import FrameAttrs

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data
except ImportError as error:
    raise ImportError("The estimators need scikit-learn 1.6 or later. Run: pip install -U scikit-learn") from error

__all__ = ["TreeClassifier", "TreeRegressor"]


class _TreeEstimator(BaseEstimator):  # type: ignore[misc]
    """Nothing is guessed: every column of X is a feature, and the estimator says what kind of target y is."""

    _for_quantity: bool

    def __init__(
        self,
        *,
        method: str | None = None,
        criterion: Criterion | None = None,
        splits: Splits | None = None,
        blanks: Blanks | None = None,
        max_depth: int | None = None,
        min_leaf: int = 1,
        min_gain: float = 0.0,
        prune: Prune | None = None,
        alpha: float | None = None,
    ) -> None:
        self.method = method
        self.criterion = criterion
        self.splits = splits
        self.blanks = blanks
        self.max_depth = max_depth
        self.min_leaf = min_leaf
        self.min_gain = min_gain
        self.prune = prune
        self.alpha = alpha

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        options = self._options()
        frame = self._frame(X, is_fitting=True)
        if y is None:
            raise InputError(f"{type(self).__name__} requires y to be passed, but the target y is None.")
        target = phrases.numbered(str(getattr(y, "name", None) or "y"), frame.columns)
        y = column_or_1d(check_array(y, ensure_2d=False, dtype=None, input_name="y"), warn=True)
        if len(y) != len(frame):
            raise InputError(f"X has {phrases.count(len(frame), 'row')}, but y has {len(y):,}.")
        frame.attrs["dtree"] = json.dumps(vars(FrameAttrs(features=list(frame.columns))))
        frame[target] = self._checked(y)
        weight = False if sample_weight is None else np.asarray(sample_weight)
        if sample_weight is not None and not np.any(weight):
            raise InputError("Every weight is zero, so there is nothing to learn from.")
        table, _ = table_of(frame, target, (), (), weight, self._for_quantity)
        tree = DecisionTree.of(options.grow(table))
        if self.prune or self.alpha is not None:
            tree = tree.prune(self.prune or "cost-complexity", alpha=self.alpha)
        self.tree_ = tree
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        check_is_fitted(self)
        return np.asarray(self.tree_.predict(self._frame(X)))

    @property
    def feature_importances_(self) -> NDArray[Any]:
        check_is_fitted(self)
        return self.tree_.importances.to_numpy()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.string = True
        return tags

    def _checked(self, y: NDArray[Any]) -> NDArray[Any]:
        return y

    def _options(self) -> Options:
        options = Options(
            self.method, self.criterion, self.splits, self.blanks, self.max_depth, self.min_leaf, self.min_gain
        )
        if options.quantity not in (None, self._for_quantity):
            other = TreeRegressor if options.quantity else TreeClassifier
            raise InputError(f"The criterion {self.criterion!r} is for {other.__name__}.")
        if self.prune == "reduced-error":
            raise InputError('fit takes no validation rows. Afterwards, call .tree_.prune("reduced-error", rows).')
        return options

    def _frame(self, X: Any, is_fitting: bool = False) -> pd.DataFrame:
        """With the columns named as the tree knows them. A DataFrame's keep their own types."""
        if isinstance(X, pd.DataFrame):
            validate_data(self, X, reset=is_fitting, skip_check_array=True)
        else:
            mixed = np.array(X, dtype=object) if isinstance(X, list) else X  # or NumPy would make its numbers text
            X = validate_data(self, mixed, reset=is_fitting, dtype=None, ensure_all_finite="allow-nan")
        names = getattr(self, "feature_names_in_", [f"x{at}" for at in range(self.n_features_in_)])
        return pd.DataFrame(X).set_axis(list(names), axis=1)


class TreeClassifier(ClassifierMixin, _TreeEstimator):  # type: ignore[misc]
    """Takes the options of `grow`, and `prune` and `alpha`. Once it is fitted, `tree_` can explain itself."""

    _for_quantity = False

    def predict(self, X: Any) -> NDArray[Any]:
        return super().predict(X).astype(self.classes_.dtype)

    def predict_proba(self, X: Any) -> NDArray[Any]:
        check_is_fitted(self)
        shares = self.tree_.predict_proba(self._frame(X))
        return np.asarray(shares.reindex(columns=self.classes_, fill_value=0.0))  # all of a class may weigh 0

    def _checked(self, y: NDArray[Any]) -> NDArray[Any]:
        check_classification_targets(y)
        self.classes_ = np.unique(y)
        return y


class TreeRegressor(RegressorMixin, _TreeEstimator):  # type: ignore[misc]
    """Takes the options of `grow`, and `prune` and `alpha`. Once it is fitted, `tree_` can explain itself."""

    _for_quantity = True
