"""A tree, or many, as plain data, with every feature's best question at every node."""

import math
from typing import Any

from dtree_core.analysis.candidates import Candidate, candidates
from dtree_core.analysis.testing import Results
from dtree_core.common import compiled
from dtree_core.learn.adaboost import AdaBoost
from dtree_core.learn.search import Presorted
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.predictor import Model
from dtree_core.model.questions import NO_BRANCH, AtMost, Equals, OneOf, Question
from dtree_core.model.tree import Node, Tree


def to_dict(model: Model, test: Results | None = None) -> dict[str, Any]:
    table = model.table
    data = {"target": table.target.name, "features": list(table.columns), "rows": whole(table.weights.sum().item())}
    data |= _ensemble(model) if isinstance(model, Ensemble) else _tree(model)
    if test:
        data["test"] = {"rows": whole(test.size), "score": test.score}
    return data


def _tree(tree: Tree, presorted: Presorted | None = None) -> dict[str, Any]:
    nodes = [_node(node, offered) for node, offered in zip(tree, candidates(tree, presorted), strict=True)]
    data: dict[str, Any] = {"nodes": nodes}
    if tree.settings.prune:
        data["prune"] = tree.settings.prune
    if tree.settings.alpha is not None:
        data["alpha"] = tree.settings.alpha
    return data


def _ensemble(ensemble: Ensemble) -> dict[str, Any]:
    table, plan = ensemble.table, ensemble.plan
    with compiled.job(plan.job_size(table)):
        presorted = Presorted.of(table, table.counted_rows)
        trees = [_tree(tree, presorted) for tree in ensemble.trees]
    data: dict[str, Any] = {"ensemble": plan.kind}
    if table.classes:
        data["classes"] = list(table.classes)
    if isinstance(ensemble, AdaBoost):
        for tree, one in zip(trees, ensemble.played, strict=True):
            tree |= {"error": one.error, "say": one.say}
    elif plan.kind == "gradient":
        start = ensemble.start.tolist()
        data |= {
            "start": dict(zip(table.classes, start, strict=True)) if table.classes else start[0],
            "rate": plan.rate,
        }
        for tree, member in zip(trees, ensemble.members, strict=True):
            if table.classes:
                tree["class"] = table.classes[member.totals[0]]
            for node, step in zip(tree["nodes"], (member.amounts / plan.rate).tolist(), strict=True):
                node["step"] = step
    else:
        data["seed"] = int(plan.seed)
    return data | {"trees": trees}


def whole(weight: float) -> float:
    """As an integer, if it is one but for rounding: three pieces of a third make 1 row."""
    return round(weight) if math.isclose(weight, round(weight), rel_tol=1e-12) and weight < 2**53 else weight


def _node(node: Node, offered: list[Candidate]) -> dict[str, Any]:
    if classes := node.tree.table.classes:
        counts = {name: whole(count) for name, count in zip(classes, node.counts.tolist(), strict=True) if count}
        figures = {"counts": counts, "impurity": node.impurity, "prediction": node.prediction}
    else:
        figures = {"weight": whole(node.size), "impurity": node.impurity, "prediction": node.mean}
    split = None
    if question := node.question:  # which may be one that the learner chose
        split = next((one for one in offered if one.question == question), None) or Working.of(node).ask(question)
    return figures | {
        "candidates": [_split(one) for one in offered],
        "split": split and _split(split),
        "children": [child.index for child in node.children],
    }


def _split(split: Candidate | Split) -> dict[str, Any]:
    return _question(split.question) | {"gain": split.gain, "score": split.score}


def _question(question: Question) -> dict[str, Any]:
    if isinstance(question, AtMost):
        blanks = {} if question.blanks == NO_BRANCH else {"blanks": ("yes", "no")[question.blanks]}
        return {"feature": question.feature, "threshold": question.threshold, **blanks}
    if isinstance(question, Equals):
        return {"feature": question.feature, "category": question.category}
    kind = "among" if isinstance(question, OneOf) else "categories"
    return {"feature": question.feature, kind: list(question.categories)}
