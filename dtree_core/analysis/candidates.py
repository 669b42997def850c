"""Each feature's best question at every node of a tree.

A `Working` finds the same for one node, but sorts that node's rows afresh. Here the tree is grown a second time, with
the questions that it already has, so the rows are sorted only once.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dtree_core.learn.grower import grow_tree
from dtree_core.learn.offers import Offer, value_of
from dtree_core.learn.search import Presorted, Search
from dtree_core.model.questions import Question
from dtree_core.model.records import Records, Role, decode
from dtree_core.model.tree import Tree


class Candidate(NamedTuple):
    question: Question
    gain: float
    score: float


def candidates(tree: Tree, presorted: Presorted | None = None) -> list[list[Candidate]]:
    """For each node, in column order. A pure node has none."""
    found: list[list[Candidate]] = []

    def review(search: Search, _: Records, level: Records) -> None:
        own = slice(len(found), len(found) + len(level))
        search = search._replace(wants_candidates=True, max_depth=tree.depth + 1)
        found.extend([] for _ in range(len(level)))
        for at in np.flatnonzero(level["role"] != Role.PURE).tolist():
            search.choose(node := level[at : at + 1])
            offers = map(Offer._make, search.candidates.tolist())
            found[own.start + at] = [_candidate(offer, search, node, tree) for offer in offers if offer.feature >= 0]
        _ask_again(tree, own, search, level)

    # With no depth allowed, the grower leaves the searching to the review.
    grow_tree(tree.table, replace(tree.settings, max_depth=0, min_gain=0), review, presorted=presorted)
    return found


def _candidate(offer: Offer, search: Search, node: Records, tree: Tree) -> Candidate:
    column, tidy = tree.table.features[offer.feature], tree.settings.impurity.tidy
    codes = []
    if offer.role == Role.ONE_OF:
        codes = search.lineup.members(offer.feature, offer.high)
    elif offer.role == Role.WHICH:
        present = set(column.values[search.rows[node[0]["start"] : node[0]["stop"]]].tolist())
        codes = sorted(present - {column.blank_code} if search.shares_blanks else present)
    question = decode(column, offer.role, value_of(offer), offer.blanks, codes)
    return Candidate(question, tidy(offer.gain), tidy(offer.score))


def _ask_again(tree: Tree, own: slice, search: Search, level: Records) -> None:
    """Give the level the tree's `own` questions, which a learner or pruning may have changed."""
    for field in "role", "feature", "value", "blanks":
        level[field] = tree.records[own][field]
    for at in np.flatnonzero(level["role"] == Role.ONE_OF).tolist():
        stretch = slice(level[at]["start"], level[at]["stop"])
        codes = search.cells[level[at]["feature"], search.rows[stretch]]
        search.is_in_set[stretch] = np.isin(codes, tree.sets[own.start + at])
