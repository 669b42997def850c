"""A tree as a run of questions to answer by hand."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from dtree_core.classroom.marking import Diagnosis, Figure, Slip, Sum, diagnose
from dtree_core.common import phrases
from dtree_core.common.errors import InputError
from dtree_core.explain import formulas, sentences, words
from dtree_core.explain.steps import Block
from dtree_core.explain.words import IMPURITY_NAME, SCORE_NAME
from dtree_core.learn.working import Split, Working
from dtree_core.model.routing import trace
from dtree_core.model.table import Case
from dtree_core.model.tree import Node, Tree

MOST_FEATURES = 6


@dataclass(frozen=True)
class Mark:
    is_right: bool
    remark: str
    slips: list[Slip] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Exercise:
    """Answered with a figure if it has a `sum`, or else with one of its `choices`."""

    title: str
    prompt: str
    hint: str
    working: list[Block]
    answer: str
    sum: Sum | None = None
    choices: dict[str, Mark] = field(default_factory=dict)

    def mark(self, typed: str) -> Mark:
        if not self.sum:
            if typed not in self.choices:
                raise InputError("Choose one of the answers first.")
            return self.choices[typed]
        figure = Figure.read(typed)
        found = diagnose(self.sum, figure)
        if found.is_right and found.rounding_fits:
            return Mark(True, f"Right. You rounded on the way; without that, it is {self.answer}.")
        if found.is_right:
            return Mark(True, f"Right. To three decimals it is {self.answer}.")
        if found.slips:
            return Mark(False, _name_the_slips(found), list(found.slips))
        if round(figure.value, 1) == figure.value == round(float(self.answer), 1):
            return Mark(False, "Close, but give at least two decimals.")
        return Mark(False, "Not quite, and none of the usual slips gives that. Check your counts first.")


def _name_the_slips(found: Diagnosis) -> str:
    slips = ", or ".join(slip.value for slip in found.slips)
    if len(found.slips) == 1:
        said = f"Not quite. It looks as if you {slips}."
    else:
        said = f"Not quite. More than one slip gives that figure, so check for each. Perhaps you {slips}."
    if found.rounding_fits:
        said += " Rounding early can give that figure too. If that is what you did, keep more decimals and try again."
    return said


def exercises(tree: Tree, case: Case, nodes: int = 4) -> list[Exercise]:
    """The root in full, then the next few nodes in brief, then the case."""
    found = [_impurity(tree.root, "the whole table", "the table")] if not tree.root.question else []
    for index in np.flatnonzero(tree.fanout)[:nodes]:
        found += _at_node(tree.node(index))
    return [*found, _classify(tree, case)]


def _at_node(node: Node) -> Iterator[Exercise]:
    working, table = Working.of(node), node.tree.table
    where = words.place(node) if node.parent else "the whole table"
    yield _impurity(node, where, f"node {node.index + 1}" if node.parent else "the table")
    splits = sentences.leading(working, MOST_FEATURES)
    if not node.parent:
        yield _branch(node, splits[0])
    for split in splits if not node.parent else splits[:2]:
        yield _score(node, working, split, where)

    best = {split.question for split in working.tied}
    offered = {split.question: split for split in [*splits, *working.tied[:MOST_FEATURES]]}
    score_name = SCORE_NAME[working.settings.criterion]
    assert node.question
    yield Exercise(
        f"The question at node {node.index + 1}" if node.parent else "The root",
        f"Which question should be asked at {words.place(node)}?",
        f"Work out the {score_name} of each, and take the highest."
        + " Only those whose gain is at least the mean may compete." * (working.settings.criterion == "gain-ratio"),
        [*sentences.candidates(node, working), " ".join(sentences.choice(node, working))],
        words.asks(node.question, table),
        choices={
            words.asks(question, table): Mark(True, "Right." + " It is one of several that tie." * (len(best) > 1))
            if question in best
            else Mark(
                False,
                f"Not quite. Its {score_name} is {sentences.ratio(split, working)}, and another question does better.",
            )
            for question, split in offered.items()
        },
    )


def _impurity_hint(node: Node) -> str:
    formula = formulas.impurity(node.counts, node.tree.settings.criterion).symbols
    return f"Count the rows of each class, divide each count by the total, and put those shares into {formula}."


def _impurity(node: Node, where: str, short: str) -> Exercise:
    criterion = node.tree.settings.criterion
    step, whole = (
        formulas.impurity(node.counts, criterion),
        Sum("impurity", criterion, node.tree.root.counts.tolist()),
    )
    return Exercise(
        f"{step.name} of {short}",
        f"What is the {IMPURITY_NAME[criterion]} of {where}?",
        _impurity_hint(node),
        [f"The rows: {sentences.census(node)}.", step],
        step.result,
        Sum("impurity", criterion, node.counts.tolist(), whole_table=[whole] if node.parent else []),
    )


def _branch(root: Node, split: Split) -> Exercise:
    """The most mixed branch of a candidate."""
    criterion = root.tree.settings.criterion
    steps = [formulas.impurity(counts, criterion) for counts in split.counts]
    branch = max(range(len(steps)), key=lambda at: steps[at].value)
    condition = words.condition(split.question, branch, root.tree.table)
    return Exercise(
        f"{steps[branch].name} of a branch",
        f"Take only the rows where {condition}. What is their {IMPURITY_NAME[criterion]}?",
        _impurity_hint(root),
        [steps[branch]],
        steps[branch].result,
        Sum(
            "impurity",
            criterion,
            split.counts[branch].tolist(),
            whole_table=[Sum("impurity", criterion, root.counts.tolist())],
        ),
    )


def _score(node: Node, working: Working, split: Split, where: str) -> Exercise:
    criterion, root = node.tree.settings.criterion, node.tree.root
    asked, steps = words.asks(split.question, node.tree.table), formulas.score(split, criterion)
    task = Sum("ratio" if criterion == "gain-ratio" else "gain", criterion, node.counts.tolist(), split.counts.tolist())
    if node.parent:  # the whole table's counts may creep in for the parent alone, or throughout
        at_root = [counts for counts in Working.of(root).ask(split.question).counts.tolist() if any(counts)]
        for_parent = replace(task, counts=root.counts.tolist())
        task = replace(task, whole_table=[for_parent, replace(for_parent, branches=at_root)])
    return Exercise(
        f"{phrases.capital(SCORE_NAME[criterion])} of {split.question.feature}"
        + f" at node {node.index + 1}" * bool(node.parent),
        f"What is the {SCORE_NAME[criterion]} of “{asked}” on {where}?",
        f"Find each branch's {IMPURITY_NAME[criterion]}, weight it by the branch's share of the rows, "
        "and take the total from the parent's."
        + " Then divide by the entropy of the branch sizes."
        * (criterion == "gain-ratio"),
        [*sentences.branches(split, working), *steps],
        steps[-1].result,
        task,
    )


def _classify(tree: Tree, case: Case) -> Exercise:
    path = trace(tree, case)
    used = {turn.question.feature for turn in path.turns}
    shown = [name for at, name in enumerate(case) if at < 2 * MOST_FEATURES or name in used]
    described = ", ".join(f"{name} = {words.cell(case[name])}" for name in shown)
    right, wrong = (
        Mark(True, "Right."),
        Mark(False, "Not quite. Start again at the root, and mind which side is YES."),
    )
    return Exercise(
        "A new case",
        f"Which class does the tree give this case? {described}",
        "Answer the root's question for this case, follow that branch, and repeat until you reach a leaf.",
        [
            *(f"{turn.question.feature}: {' '.join(sentences.turn(turn, tree)).strip()}" for turn in path.turns),
            sentences.vote(path.leaf),
        ],
        path.leaf.prediction,
        choices={name: right if name == path.leaf.prediction else wrong for name in tree.table.classes},
    )
