"""A tree as plain data, with every feature's best question at every node."""

from typing import Any

from dtree_core.common import compiled
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import NO_BRANCH, AtMost, Equals, OneOf, Question
from dtree_core.model.records import Role
from dtree_core.model.tree import Node, Tree


def to_dict(tree: Tree) -> dict[str, Any]:
    table = tree.table
    with compiled.job(table.features.cells.size):  # each node is small, but there are many
        nodes = [_node(node) for node in tree]
    return {"target": table.target.name, "features": list(table.columns), "rows": tree.root.size, "nodes": nodes}


def _node(node: Node) -> dict[str, Any]:
    classes = node.tree.table.classes
    if classes:
        counts = {name: count for name, count in zip(classes, node.counts.tolist(), strict=True) if count}
        figures = {"counts": counts, "impurity": node.impurity, "prediction": node.prediction}
    else:
        figures = {"weight": node.size, "impurity": node.impurity, "prediction": node.mean}
    candidates, split = [], None
    if node.role is not Role.PURE:
        working = Working.of(node)
        candidates = working.candidates
        if question := node.question:  # which may be one that the learner chose
            split = next((one for one in candidates if one.question == question), None) or working.ask(question)
    return figures | {
        "candidates": [_split(one) for one in candidates],
        "split": split and _split(split),
        "children": [child.index for child in node.children],
    }


def _split(split: Split) -> dict[str, Any]:
    return _question(split.question) | {"gain": split.gain, "score": split.score}


def _question(question: Question) -> dict[str, Any]:
    if isinstance(question, AtMost):
        blanks = {} if question.blanks == NO_BRANCH else {"blanks": ("yes", "no")[question.blanks]}
        return {"feature": question.feature, "threshold": question.threshold, **blanks}
    if isinstance(question, Equals):
        return {"feature": question.feature, "category": question.category}
    kind = "among" if isinstance(question, OneOf) else "categories"
    return {"feature": question.feature, kind: list(question.categories)}
