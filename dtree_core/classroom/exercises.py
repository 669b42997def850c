"""A tree as a run of questions to answer by hand."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from dtree_core.classroom.marking import Diagnosis, Figure, Slip, Sum, diagnose
from dtree_core.common import phrases
from dtree_core.common.errors import InputError
from dtree_core.explain import contest, formulas, sentences, words
from dtree_core.explain.prose import paragraph, prose, term
from dtree_core.explain.steps import Block
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.routing import trace
from dtree_core.model.table import Case
from dtree_core.model.tree import Node, Tree

MOST_CHOICES = 6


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
            return Mark(False, "You are close. Please give at least two decimals.")
        return Mark(False, "Not quite. Start by counting the rows of each class again.")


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
    found = [] if tree.depth else [_impurity(tree.root)]
    for index in np.flatnonzero(tree.fanout)[:nodes]:
        found += _at_node(tree.node(index))
    return [*found, _classify(tree, case)]


def _at_node(node: Node) -> Iterator[Exercise]:
    working = Working.of(node)
    offers = contest.leading(working, node.question, MOST_CHOICES)
    yield _impurity(node)
    if not node.parent:
        yield _branch(node, offers[0])
    for split in offers[:2] if node.parent else offers:
        yield _score(node, working, split)
    yield _question(node, working, offers)


def _rows_of(node: Node) -> str:
    return words.place(node) if node.parent else "the whole table"


def _question(node: Node, working: Working, offers: list[Split]) -> Exercise:
    right = Mark(
        True, "Right. Other questions tie with it, and they would be right too." if len(working.tied) > 1 else "Right."
    )
    choices = {}
    for split in [*offers, *working.tied[:MOST_CHOICES]]:
        mark = right if working.is_tied(split) else Mark(False, f"Not quite. {contest.why_not(split, working)}")
        choices[words.asks(split.question, working.whole)] = mark
    assert node.question
    return Exercise(
        f"The question at node {node.index + 1}" if node.parent else "The root",
        f"Which question should be asked at {words.place(node)}?",
        contest.rule(working.settings),
        [*contest.candidates(node, working), paragraph(contest.choice(node, working))],
        words.asks(node.question, working.whole),
        choices=choices,
    )


def _impurity_hint(node: Node) -> str:
    formula = formulas.impurity(node.counts, node.tree.settings.scoring).symbols
    return f"Count the rows of each class, and divide each count by the total. Each share is one p in {formula}."


def _impurity(node: Node) -> Exercise:
    scoring = node.tree.settings.scoring
    step = formulas.impurity(node.counts, scoring, rows=node.rows)
    whole = Sum("impurity", scoring, node.tree.root.counts.tolist())
    return Exercise(
        f"{step.name} of node {node.index + 1}" if node.parent else f"{step.name} of the table",
        prose("What is the {} of {}?", term(scoring.impurity.name), _rows_of(node)),
        _impurity_hint(node),
        [f"The rows here are {sentences.census(node)}.", step],
        step.result,
        Sum("impurity", scoring, node.counts.tolist(), whole_table=[whole] if node.parent else []),
    )


def _branch(root: Node, split: Split) -> Exercise:
    """The most mixed branch of a candidate."""
    scoring = root.tree.settings.scoring
    branch = int(scoring.impurity.of_each(split.counts).argmax())
    step = formulas.impurity(split.counts[branch], scoring)
    condition = words.condition(split.question, branch, root.tree.table)
    return Exercise(
        f"{step.name} of a branch",
        prose("Take only the rows where {}. What is their {}?", condition, term(scoring.impurity.name)),
        _impurity_hint(root),
        [step],
        step.result,
        Sum(
            "impurity",
            scoring,
            split.counts[branch].tolist(),
            whole_table=[Sum("impurity", scoring, root.counts.tolist())],
        ),
    )


def _score(node: Node, working: Working, split: Split) -> Exercise:
    scoring = node.tree.settings.scoring
    root = node.tree.root
    steps = formulas.score(split, scoring, rows=node.rows)
    title = f"{phrases.capital(scoring.score_name)} of {split.question.feature}"
    hint = (
        f"Find each branch's {scoring.impurity.name}, and multiply it by that branch's share of the rows. "
        f"Add these up, and subtract the total from the {scoring.impurity.name} before the question."
    )
    task = Sum("gain", scoring, node.counts.tolist(), split.counts.tolist())
    if scoring.by_ratio:
        hint += " Then divide by the entropy of the branch sizes."
        task = replace(task, kind="ratio")
    if node.parent:  # the whole table's counts may creep in for the parent alone, or throughout
        at_root = [counts for counts in Working.of(root).ask(split.question).counts.tolist() if any(counts)]
        for_parent = replace(task, counts=root.counts.tolist())
        task = replace(task, whole_table=[for_parent, replace(for_parent, branches=at_root)])
        title += f" at node {node.index + 1}"
    return Exercise(
        title,
        prose(
            "What is the {} of “{}” on {}?",
            term(scoring.score_name),
            words.asks(split.question, working.whole),
            _rows_of(node),
        ),
        hint,
        [*sentences.branches(split, working), *steps],
        steps[-1].result,
        task,
    )


def _classify(tree: Tree, case: Case) -> Exercise:
    path = trace(tree, case)
    used = {turn.question.feature for turn in path.turns}
    shown = [name for at, name in enumerate(case) if at < 2 * MOST_CHOICES or name in used]
    described = ", ".join(f"{name} = {words.cell(case[name])}" for name in shown)
    right = Mark(True, "Right.")
    wrong = Mark(False, "Not quite. Start again at the root, and check which branch each answer leads to.")
    turns = []
    for turn in path.turns:
        comparison, remark = sentences.turn(turn, tree)
        turns.append(f"{turn.question.feature}: {comparison}. {remark}".strip())
    return Exercise(
        "A new case",
        f"Which class does the tree give this case? {described}",
        "Answer the root's question for this case, follow that branch, and repeat until you reach a leaf.",
        [*turns, sentences.vote(path.leaf)],
        path.leaf.prediction,
        choices={name: right if name == path.leaf.prediction else wrong for name in tree.table.classes},
    )
