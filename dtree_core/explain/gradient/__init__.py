"""Gradient boosting, worked round by round."""

from dtree_core.explain.gradient.rounds import case, working
from dtree_core.explain.gradient.sums import error, leaf, residual, start, updated

QUESTION = "Can small trees correct each other's misses?"
LEAD = "Start with one plain guess. Then grow a small tree on what was missed, add a little of it, and go round again."

__all__ = ["LEAD", "QUESTION", "case", "error", "leaf", "residual", "start", "updated", "working"]
