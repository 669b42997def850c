"""A tree as plain data, with every feature's best question at every node."""

from typing import Any

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.learn.search import Search
from dtree_core.learn.working import Working, denoised
from dtree_core.model.questions import NO_BRANCH, AtMost, Equals, Question
from dtree_core.model.routing import leaves_of
from dtree_core.model.tree import Node, Role, Tree, decode


def to_dict(tree: Tree) -> dict[str, Any]:
    table, candidates = tree.table, _candidates(tree)
    nodes = [
        {
            "counts": {name: n for name, n in zip(table.classes, node.counts.tolist(), strict=True) if n},
            "impurity": node.impurity,
            "prediction": node.prediction,
            "candidates": candidates[node.index],
            "split": _split(node, candidates[node.index]),
            "children": [child.index for child in node.children],
        }
        for node in tree
    ]
    return {"target": table.target, "features": list(table.columns), "rows": len(table), "nodes": nodes}


def question_to_dict(question: Question) -> dict[str, Any]:
    if isinstance(question, AtMost):
        blanks = {} if question.blanks == NO_BRANCH else {"blanks": ("yes", "no")[question.blanks]}
        return {"feature": question.feature, "threshold": question.threshold, **blanks}
    if isinstance(question, Equals):
        return {"feature": question.feature, "category": question.category}
    return {"feature": question.feature, "categories": list(question.categories)}


def _scored(question: Question, gain: float, score: float) -> dict[str, Any]:
    return question_to_dict(question) | {"gain": gain, "score": score}


def _split(node: Node, candidates: list[dict[str, Any]]) -> dict[str, Any] | None:
    if not (question := node.question):
        return None
    asked = question_to_dict(question)
    for candidate in candidates:
        if asked.items() <= candidate.items():
            return dict(candidate)
    split = Working.of(node).ask(question)  # a question that the learner chose
    return _scored(question, split.gain, split.score)


def _candidates(tree: Tree) -> list[list[dict[str, Any]]]:
    """Searched a level at a time, from the deepest up. A pure node has nothing to ask."""
    table = tree.table
    found: list[list[dict[str, Any]]] = [[] for _ in range(len(tree))]
    search, node_of_row = Search(table, tree.settings), leaves_of(tree, table.features, len(table))
    for level in reversed(tree.levels):
        node_of_row = np.where(node_of_row >= level.stop, tree.parent[node_of_row], node_of_row)
        rows = np.flatnonzero((node_of_row >= level.start) & (tree.role[node_of_row] != Role.PURE))
        if not len(rows):
            continue
        nodes, node = np.unique(node_of_row[rows], return_inverse=True)
        rows_of = np.split(rows[node.argsort()], tree.sizes[nodes].cumsum())
        offers = search.candidates(search.level(rows, node, tree.counts[nodes]))
        asked = (array.tolist() for array in (offers.node, offers.feature, offers.role, offers.value, offers.blanks))
        for at, feature, role, value, blanks, gain, score in zip(
            *asked, denoised(offers.gain), denoised(offers.score), strict=True
        ):
            column = table.features[feature]
            if blanks != NO_BRANCH and not np.isnan(column.values[rows_of[at]]).any():
                blanks = NO_BRANCH
            present: Ints | tuple[()] = np.unique(column.values[rows_of[at]]) if role == Role.WHICH else ()
            found[nodes[at]].append(_scored(decode(column, role, value, blanks, present), gain, score))
    return found
