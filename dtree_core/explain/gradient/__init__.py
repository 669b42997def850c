"""Gradient boosting, worked round by round."""

from dtree_core.explain.gradient.rounds import case, working
from dtree_core.explain.gradient.sums import error, leaf, residual, start, updated

__all__ = ["case", "error", "leaf", "residual", "start", "updated", "working"]
