"""A tree as a run of questions to answer by hand."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtree_core.classroom import posing
from dtree_core.classroom.marking import Exercise, Mark
from dtree_core.common import phrases
from dtree_core.explain import contest, formulas, sentences, solution, words
from dtree_core.explain.formulas import Group
from dtree_core.explain.prose import paragraph, prose, term
from dtree_core.explain.steps import Block
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.impurity import ENTROPY, ERROR, GINI, SD, VARIANCE
from dtree_core.model.records import Role
from dtree_core.model.routing import trace
from dtree_core.model.table import Case
from dtree_core.model.tree import Node, Tree

MOST_CHOICES = 6
MOST_NODES = 4  # whose questions are asked for
MOST_DEPTH = 4  # a deeper node's place is too long to be given in full

_SHARES = "Count the rows of each class, and divide each count by the total. Each share is one p in {}."
_SQUARES = "Find the mean. Square each row's distance from it, add up the squares, and divide by the number of rows."
HINTS = {
    **{impurity: _SHARES.format(impurity.formula) for impurity in (ENTROPY, GINI)},
    ERROR: "Find the commonest class. Count the rows that have any other class, and divide by the number of rows.",
    VARIANCE: _SQUARES,
    SD: f"{_SQUARES} Then take the square root.",
}


def exercises(tree: Tree, case: Case) -> list[Exercise]:
    """The root in full, then the next few nodes in brief, then what the tree predicts."""
    found = at_the_root(tree)
    for index in np.flatnonzero(tree.fanout)[1:MOST_NODES]:
        found += _at_node(tree.node(index))
    found += _leaf_mean(tree)
    found.append(new_case(tree, case))
    if not trace(tree, case).leaf.question and (stranger := _case_with_no_branch(tree)):
        found.append(replace(new_case(tree, stranger), title="Another new case"))
    return found


def at_the_root(tree: Tree) -> list[Exercise]:
    """No prompt among these gives away which question wins."""
    root = tree.root
    prompt = prose("What is the [[mean]] of {} in the whole table?", tree.table.target.name)
    found = [*_mean("Mean of the table", prompt, Group.of(root), tree), _impurity(root)]
    if root.question:
        working = Working.of(root)
        offers = contest.leading(working, root.question, MOST_CHOICES)
        found += _branch(root, offers[0])
        found += [_score(root, working, split) for split in offers]
        found.append(_question(root, working, offers))
    return found


def _at_node(node: Node) -> list[Exercise]:
    working = Working.of(node)
    offers = contest.leading(working, node.question, MOST_CHOICES)
    return [_impurity(node), *(_score(node, working, split) for split in offers[:2]), _question(node, working, offers)]


def _rows_of(node: Node) -> str:
    return words.place(node) if node.parent else "the whole table"


def _hint(hint: str, group: Group) -> str:
    if (group.table.weights[group.rows] != 1).any():
        return f"{hint} A line with a count of 5 stands for 5 rows, so count it 5 times."
    return hint


def _advice(tree: Tree) -> str:
    if tree.table.classes:
        return "Start by counting the rows of each class again."
    return "Start by checking which rows you took, and their mean."


def _pieces(node: Node) -> list[str]:
    if np.array_equal(node.weights, node.tree.table.weights[node.rows]):
        return []
    return [prose("Some rows came here in pieces, since the method has [[shared blanks]].")]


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
        given=_pieces(node),
    )


def _mean(title: str, prompt: str, group: Group, tree: Tree, given: list[str] | None = None) -> Iterator[Exercise]:
    """Classes have none."""
    if not tree.table.classes:
        yield Exercise(
            title,
            prompt,
            _hint(f"Add up these rows' {tree.table.target.name}, and divide by the number of rows.", group),
            [formulas.mean(group)],
            words.quantity(group.mean, tree.table),
            posing.mean(group, tree),
            given=given or [],
            advice="Start by checking which rows you took.",
        )


def _leaf_mean(tree: Tree) -> Iterator[Exercise]:
    """The heaviest leaf whose rows differ."""
    leaves = np.flatnonzero((tree.fanout == 0) & (tree.role != Role.PURE) & (tree.depths <= MOST_DEPTH))
    if tree.depth and len(leaves):
        leaf = tree.node(leaves[tree.sizes[leaves].argmax()])
        prompt = prose("The tree makes a [[leaf]] of {}. What does that leaf predict?", words.place(leaf))
        yield from _mean("What a leaf predicts", prompt, Group.of(leaf), tree, _pieces(leaf))


def _impurity(node: Node) -> Exercise:
    name = node.tree.settings.impurity.name
    return _impurity_of(
        Group.of(node),
        node.tree,
        f"{phrases.capital(name)} of {f'node {node.index + 1}' if node.parent else 'the table'}",
        prose("What is the {} of {}?", term(name), _rows_of(node)),
        _pieces(node),
    )


def _branch(root: Node, split: Split) -> Iterator[Exercise]:
    """The least pure branch of a candidate."""
    tree, impurity = root.tree, root.tree.settings.impurity
    branch = int(impurity.of_each(split.counts).argmax())
    group = Group.in_branch(split, branch, root.rows)
    rows = f"Take only the rows where {words.condition(split.question, branch, tree.table)}."
    given = [f"Leave out the rows that have a blank for {split.question.feature}."] if split.blank_weight else []
    as_leaf = prose("{} If they were a [[leaf]], what would it predict?", rows)
    yield from _mean("Mean of a branch", as_leaf, group, tree, given)
    prompt = prose("{} What is their {}?", rows, term(impurity.name))
    yield _impurity_of(group, tree, f"{phrases.capital(impurity.name)} of a branch", prompt, given)


def _impurity_of(group: Group, tree: Tree, title: str, prompt: str, given: list[str]) -> Exercise:
    steps = formulas.in_full(group, tree.settings.scoring)
    working: list[Block] = [*steps]
    if tree.table.classes:
        working.insert(0, f"The rows here are {words.census(group.counts, tree.table)}.")
    hint = _hint(HINTS[tree.settings.impurity], group)
    task = posing.impurity(group, tree)
    return Exercise(title, prompt, hint, working, steps[-1].result, task, given=given, advice=_advice(tree))


def _score(node: Node, working: Working, split: Split) -> Exercise:
    scoring, feature = node.tree.settings.scoring, split.question.feature
    steps = formulas.score(split, scoring, rows=node.rows)
    title = f"{phrases.capital(scoring.score_name)} of {feature}"
    hint = (
        f"Find each branch's {scoring.impurity.name}, and multiply it by that branch's share of the rows. "
        f"Add these up, and subtract the total from the {scoring.impurity.name} before the question."
    )
    given = _pieces(node)
    if split.blank_weight:
        given.append(prose("Some rows have no value for {}, and the method has [[shared blanks]].", feature))
        hint += f" Do all this with only the rows that have a value for {feature}. Multiply by their share of the node."
    if scoring.by_ratio:
        hint += " Then divide by the entropy of the branch sizes"
        hint += ", with the blanks as one more branch." if split.blank_weight else "."
    return Exercise(
        f"{title} at node {node.index + 1}" if node.parent else title,
        prose(
            "What is the {} of “{}” on {}?",
            term(scoring.score_name),
            words.asks(split.question, working.whole),
            _rows_of(node),
        ),
        _hint(hint, Group.of(node)),
        [*sentences.branches(split, working), *steps],
        steps[-1].result,
        posing.score(node, split),
        given=given[-1:],
        advice=_advice(node.tree),
        offer=words.asks(split.question, working.whole) if working.in_the_running(split) else "",
    )


def new_case(tree: Tree, case: Case) -> Exercise:
    path, table = trace(tree, case), tree.table
    used = {turn.question.feature for turn in path.turns}
    shown = [name for at, name in enumerate(case) if at < 2 * MOST_CHOICES or name in used]
    described = ", ".join(f"{name} = {words.cell(case[name])}" for name in shown)
    hint = "Answer the root's question for this case, follow that branch, and repeat until you reach a leaf."
    if path.leaf.question:
        hint += " If its value has no branch, the case stops at that node, which then answers as a leaf would."
    elif any(turn.had_no_branch for turn in path.turns):
        hint += " A blank that has no branch of its own follows the branch with the most rows."
    turns = []
    for turn in path.turns:
        comparison, remark = sentences.turn(turn, tree)
        turns.append(f"{turn.question.feature}: {comparison}. {remark}".strip())
    asked = Exercise(
        "A new case",
        f"Which class does the tree give this case? {described}",
        hint,
        [*turns, sentences.vote(path.leaf)],
        words.prediction(path.leaf),
        given=list(_where_it_stops(path.leaf)),
        advice="Start again at the root, and check which branch each answer leads to.",
    )
    if table.classes:
        right, wrong = Mark(True, "Right."), Mark(False, f"Not quite. {asked.advice}")
        return replace(asked, choices={name: right if name == asked.answer else wrong for name in table.classes})
    prompt = f"What value of {table.target.name} does the tree predict for this case? {described}"
    return replace(asked, prompt=prompt, sum=posing.prediction(path.leaf))


def _where_it_stops(end: Node) -> Iterator[str]:
    """The table alone does not show the limits, or what pruning took. The case's own end is always told."""
    tree = end.tree
    if np.isin(tree.role, (Role.MAX_DEPTH, Role.MIN_GAIN)).any() or tree.settings.min_leaf > 1:
        yield f"Remember the method's limits. {solution.method(tree.settings)}."
    pruned = np.flatnonzero(tree.role == Role.PRUNED).tolist()
    named = sorted(sorted(pruned, key=lambda index: index != end.index)[:MOST_NODES])
    if named:
        places = "; ".join(words.place(tree.node(index)) for index in named)
        more = f"; and {len(pruned) - len(named):,} more that this case does not reach" if named != pruned else ""
        yield prose("[[pruning|Pruning]] has made a leaf of {}{}.", places, more)


def _case_with_no_branch(tree: Tree) -> Case | None:
    """One of the table's rows, with a value changed to one that has no branch at a question near the root."""
    for node in map(tree.node, np.flatnonzero(tree.role == Role.WHICH)[: 4 * MOST_NODES]):
        if node.question and node.unseen:
            case = tree.table.case(int(node.rows[0])) | {node.question.feature: node.unseen[0]}
            if trace(tree, case).leaf == node:
                return case
    return None
