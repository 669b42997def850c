"""One case's way down a tree, for paper and the terminal."""

from dtree_core.common.phrases import listing
from dtree_core.explain import sentences, words
from dtree_core.explain.steps import Block, Heading
from dtree_core.model.routing import trace
from dtree_core.model.table import Case
from dtree_core.model.tree import Tree

MOST_VALUES = 30  # of the case's, written out


def blocks(tree: Tree, case: Case) -> list[Block]:
    route = trace(tree, case)
    said: list[Block] = [Heading("The case's path")]
    if case:
        values = [f"{name} = {words.cell(value)}" for name, value in case.items()]
        said.append(f"The case has {listing(values, MOST_VALUES)}.")
    said += sentences.surprises(case, tree.table)
    if not route.turns:
        said.append(f"This tree asks no question. {sentences.why_leaf(tree.root)}")
    for number, turn in enumerate(route.turns, start=1):
        comparison, remark = sentences.turn(turn, tree)
        said.append(f"{number}. {words.inquiry(turn.question, tree.table)} {comparison}. {remark}".rstrip())
    return [
        *said,
        sentences.vote(route.leaf),
        f"The tree predicts {tree.table.target.name} = {words.prediction(route.leaf)}.",
    ]
