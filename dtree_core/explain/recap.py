"""The course told again, as questions for the learner, each with its answer."""

from dtree_core.common.phrases import listing
from dtree_core.explain import sentences, words
from dtree_core.explain.prose import prose, term
from dtree_core.explain.words import cell, fixed
from dtree_core.model.routing import Route
from dtree_core.model.table import Case
from dtree_core.model.tree import Node, Tree

MOST_CHILDREN = 8


def questions(tree: Tree, case: Case, path: Route, noun: str) -> list[tuple[str, str]]:
    root, scoring = tree.root, tree.settings.scoring
    impurity = term(scoring.impurity.name)
    values = listing([f"{name} = {cell(value)}" for name, value in case.items()])
    asked: list[tuple[str, str]] = [
        (f"What do we know about the new {noun}?", f"We know that {values}." if values else "We know nothing."),
        (
            "How mixed were the rows at the start?",
            prose("We had {}, so the {} was {}.", sentences.census(root), impurity, fixed(root.impurity)),
        ),
    ]
    if question := root.question:
        turns = listing([sentences.turn(turn, tree)[0] for turn in path.turns], last="and then")
        asked += [
            (
                "How mixed were they after the best question?",
                prose("In the [[branch|branches]], the {} was {}.", impurity, _children(root)),
            ),
            (
                "How much did that question tell us?",
                prose(
                    "Its {} was {}. That is how much the {} dropped.",
                    term(scoring.gain_name),
                    fixed(tree.gains[0]),
                    scoring.impurity.name,
                ),
            ),
            ("Which question was it?", prose("The [[root]] asks about “{}”.", words.asks(question, tree.table))),
            (f"Which way does the new {noun} go?", prose("This is the [[path]]: {}.", turns)),
        ]
    else:
        asked.append(("Which question did the tree ask?", f"It asked none. {sentences.why_leaf(root)}"))
    verdict = prose("The [[leaf]] says {}. {}", path.leaf.prediction, sentences.vote(path.leaf))
    return [*asked, ("What does the tree predict?", verdict)]


def _children(node: Node) -> str:
    shown = [node.child(branch) for branch in range(min(sentences.branch_count(node), MOST_CHILDREN))]
    said = [f"{fixed(child.impurity)} ({words.arrival(child)})" for child in shown]
    if more := sentences.branch_count(node) - len(shown):
        said.append(f"{more:,} more")
    return listing(said, most=len(said))
