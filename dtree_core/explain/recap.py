"""The course told again, as questions for the learner, each with its answer."""

from dtree_core.common.phrases import listing
from dtree_core.explain import sentences, targets, words
from dtree_core.explain.prose import prose, term
from dtree_core.explain.words import cell
from dtree_core.learn.working import Working
from dtree_core.model.questions import Question
from dtree_core.model.routing import Route
from dtree_core.model.table import Case
from dtree_core.model.tree import Node, Tree

MOST_CHILDREN = 8


def questions(tree: Tree, case: Case, path: Route, noun: str) -> list[tuple[str, str]]:
    root, scoring = tree.root, tree.settings.scoring
    impurity = term(scoring.impurity.name)
    unlike = targets.wording(tree.table).impure
    values = listing([f"{name} = {cell(value)}" for name, value in case.items()])
    asked: list[tuple[str, str]] = [
        (f"What do we know about the new {noun}?", f"We know that {values}." if values else "We know nothing."),
        (
            f"How {unlike} were the rows at the start?",
            prose("We had {}, so the {} was {}.", sentences.census(root), impurity, words.figure(root.impurity, root)),
        ),
    ]
    if question := root.question:
        turns = listing([sentences.turn(turn, tree)[0] for turn in path.turns], last="and then")
        asked += [
            (
                f"How {unlike} were they after the best question?",
                prose("In the [[branch|branches]], the {} was {}.", impurity, _children(root)),
            ),
            (
                "How much did that question tell us?",
                _gain(root, question),
            ),
            ("Which question was it?", prose("The [[root]] asks about “{}”.", words.asks(question, tree.table))),
            (f"Which way does the new {noun} go?", prose("This is the [[path]]: {}.", turns)),
        ]
    else:
        asked.append(("Which question did the tree ask?", f"It asked none. {sentences.why_leaf(root)}"))
    who = "With no branch to follow, the last node" if path.leaf.question else prose("The [[leaf]]")
    verdict = prose("{} says {}. {}", who, words.prediction(path.leaf), sentences.vote(path.leaf))
    return [*asked, ("What does the tree predict?", verdict)]


def _gain(root: Node, question: Question) -> str:
    tree, scoring = root.tree, root.tree.settings.scoring
    gain, meaning = tree.gains[0], f"That is how much the {scoring.impurity.name} dropped"
    if tree.settings.shares_blanks and tree.table.columns[question.feature].take(root.rows).blank.any():
        gain = Working.of(root).ask(question).gain
        meaning += " among the rows that have a value, multiplied by their share of all the rows"
    return prose("Its {} was {}. {}.", term(scoring.gain_name), words.figure(gain, root), meaning)


def _children(node: Node) -> str:
    shown = [node.child(branch) for branch in range(min(sentences.branch_count(node), MOST_CHILDREN))]
    said = [f"{words.figure(child.impurity, node)} ({words.arrival(child)})" for child in shown]
    if more := sentences.branch_count(node) - len(shown):
        said.append(f"{more:,} more")
    return listing(said, most=len(said))
