"""Telling a learner that the branch she had chosen is gone."""

from dtree_core.explain import words
from dtree_core.model.tree import Node


def went_back(lost: str, now: Node) -> str:
    """`lost` is the place where she was, as `words.place` gave it."""
    return f"The tree no longer has {lost}, so you are back at {words.place(now)}."
