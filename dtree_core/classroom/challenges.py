"""The verdict on a tree that a learner has built for a lesson's challenge."""

from typing import Literal, NamedTuple

import numpy as np

from dtree_core.classroom.lesson import Challenge
from dtree_core.common.phrases import count, listing
from dtree_core.model.records import Role
from dtree_core.model.tree import Tree


class Verdict(NamedTuple):
    outcome: Literal["open", "met", "missed"]
    said: list[str]


def how_it_does(tree: Tree) -> str:
    leaves, rows = count(tree.leaf_count, "leaf", "leaves"), count(tree.root.size, "row")
    return f"The tree has {leaves}, and it gets {tree.rows_right:,} of the {rows} right."


def judge(challenge: Challenge, own: Tree, greedy: Tree) -> Verdict:
    """A challenge stays open until the tree is right on every row, or has no leaf left to split."""
    leaves = count(own.leaf_count, "leaf", "leaves")
    if challenge.is_met(own):
        praise = f"Well done! You met the challenge with {leaves}. The greedy tree has {greedy.leaf_count:,}."
        return Verdict("met", [praise])
    task = f"Here is your challenge. {challenge.text}"
    wrong = len(own.table) - own.rows_right
    mixed = map(own.node, np.flatnonzero(own.role == Role.UNSPLIT))
    if wrong and any(leaf.reason is Role.UNSPLIT for leaf in mixed):
        return Verdict("open", [task])

    faults = []
    if wrong:
        faults.append(f"gets {count(wrong, 'row')} wrong")
    if forbidden := [f"“{name}”" for name in challenge.forbidden_in(own)]:
        faults.append(f"asks about {listing(forbidden)}, which the challenge rules out")
    if own.leaf_count > challenge.most_leaves:
        faults.append(f"has {leaves}, and the challenge allows at most {challenge.most_leaves:,}")
    said = ["The challenge is not met yet."] if wrong else ["Every row is right, but the challenge is not met."]
    said += [f"Your tree {fault}." for fault in faults]
    return Verdict("missed", [" ".join([*said, "You can undo a split, or start again."]), task])
