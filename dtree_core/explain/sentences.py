"""The working of a node, and of a case's path, in words. Every sentence is computed."""

from collections.abc import Iterator, Sequence

import numpy as np

from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.phrases import capital, listing
from dtree_core.explain import formulas, words
from dtree_core.explain.steps import Block, Grid, Mix
from dtree_core.explain.words import IMPURITY_NAME, SCORE_NAME, cell, fixed
from dtree_core.learn.working import MOST_TIES, Split, Working
from dtree_core.model import criteria
from dtree_core.model.criteria import TIE
from dtree_core.model.questions import NO_BRANCH, AtMost, Equals, Question
from dtree_core.model.routing import Turn
from dtree_core.model.settings import Criterion
from dtree_core.model.table import Case, Table
from dtree_core.model.tree import Node, Role, Tree

MOST_FEATURES, MOST_BRANCHES = 12, 12  # written out; the rest are counted


def cut_short(shown: int, total: int, noun: str) -> list[str]:
    return [f"Showing {shown:,} of {total:,} {noun}."] if shown < total else []


def census(node: Node) -> str:
    return words.census(node.counts, node.tree.table)


def how_mixed(node: Node) -> str:
    present, name = node.counts[node.counts > 0], IMPURITY_NAME[node.tree.settings.criterion]
    if len(present) == 1:
        return f"There is one class here, so there is no doubt about any row: the {name} is 0."
    most = float(criteria.impurity(np.ones(len(present), dtype=int), node.tree.settings.criterion))
    if present.min() == present.max():
        return (
            f"The {len(present)} classes are evenly mixed: "
            f"{fixed(most)} is as high as the {name} of {len(present)} classes goes."
        )
    return f"One class alone would give 0, and {len(present)} classes in equal numbers would give {fixed(most)}."


def why_leaf(node: Node) -> str:
    settings = node.tree.settings
    if node.role is Role.PURE:
        rows = "Its one row is" if node.size == 1 else f"All {node.size:,} rows are"
        return f"{rows} {node.prediction}, so there is nothing to split."
    if not node.tree.table.features:
        return "The table has no feature to ask about, so there is nothing to split."
    return {
        Role.INSEPARABLE: (
            "These rows are identical in every feature but differ in class, so no question can separate them."
        ),
        Role.MAX_DEPTH: f"The depth limit of {settings.max_depth} stops the tree here.",
        Role.MIN_LEAF: (
            f"Every question would leave a branch with fewer than {settings.min_leaf} rows, the least allowed."
        ),
        Role.MIN_GAIN: f"The best question gains less than {settings.min_gain:g}, the least allowed.",
        Role.UNSPLIT: "It has not been split.",
    }[node.reason]


def vote(leaf: Node) -> str:
    most = int(leaf.counts.max())
    if most == leaf.size:
        return f"{'The one row' if most == 1 else f'All {most:,} rows'} in this leaf voted {leaf.prediction}."
    if np.count_nonzero(leaf.counts == most) > 1:
        return f"The leaf's vote is tied ({census(leaf)}), so it goes to {leaf.prediction}, which sorts first."
    return f"{most:,} of the {leaf.size:,} rows in this leaf voted {leaf.prediction} ({census(leaf)})."


def leading(working: Working, most: int = MOST_FEATURES) -> list[Split]:
    """The candidates in column order; if there are too many, the best of them."""
    first = working.winner.question.feature if working.winner else None
    best = sorted(working.candidates, key=lambda split: (split.question.feature != first, -split.score))[:most]
    return sorted(best, key=working.candidates.index)


def candidates(node: Node, working: Working) -> list[Block]:
    criterion, shown = working.settings.criterion, leading(working)
    header = ["Best question", f"{capital(IMPURITY_NAME[criterion])} left", "Gain"]
    rows = []
    for split in shown:
        rows.append([words.asks(split.question, working.whole), fixed(node.impurity - split.gain), fixed(split.gain)])
        if criterion == "gain-ratio":
            rows[-1] += [formulas.split_information(split).result, ratio(split, working)]
    header += ["Split information", "Gain ratio"] if criterion == "gain-ratio" else []
    asked = node.question.feature if node.question else None
    marked = next((at for at, split in enumerate(shown) if split.question.feature == asked), None)
    return [Grid(header, rows, marked), *cut_short(len(shown), len(working.candidates), "features, the best ones")]


def ratio(split: Split, working: Working) -> str:
    return fixed(split.score) + ("" if working.in_the_running(split) else " (gain below the mean)")


def choice(node: Node, working: Working) -> list[str]:
    """Which question wins, and why."""
    winner, question, table = working.winner, node.question, working.whole
    if not (winner and question):
        return [f"This node is a leaf. {why_leaf(node)}"]
    best, score_name = words.asks(winner.question, table), SCORE_NAME[working.settings.criterion]
    said = []
    if not all(map(working.in_the_running, working.candidates)):
        said.append(
            f"As in C4.5, only the features that gain at least the mean, {fixed(working.mean_gain)}, compete on ratio."
        )
    if len(working.tied) == 1:
        said.append(f"“{best}” wins, with a {score_name} of {fixed(winner.score)}.")
    else:
        said.append(tie(working))
    if question != winner.question:
        said.append(f"You took “{words.asks(question, table)}” instead, which is just as good on these rows.")
    if winner.gain <= TIE:
        said.append("No question gains anything here. One is asked anyway, since the next may then gain a lot.")
    return said


def tie(working: Working) -> str:
    winner, table = working.tied[0], working.whole
    names = [f"“{words.asks(split.question, table)}”" for split in working.tied]
    among = f"{MOST_TIES} or more questions" if len(names) == MOST_TIES else listing(names, 5)
    gaps = listing([fixed(split.gap) for split in working.tied], 5)
    rule = {
        "gap": f"The widest gap settles it ({gaps})",
        "column": "No gap is wider than all the others, so the earlier column settles it",
        "value": "Neither gap nor column decides, so the value that comes first settles it",
    }[working.settled_by]
    score = f"a {SCORE_NAME[working.settings.criterion]} of {fixed(winner.score)}"
    return f"A tie: {among} each have {score}. {rule}: {names[0]} wins."


GAP = (
    "A cut's gap is the distance between the values on either side of it, as a share of that feature's range. "
    "A text question has gap 1. The rule only makes the tree repeatable: any of the tied questions is a right answer."
)


def neighbours(question: AtMost, working: Working) -> tuple[float, float]:
    values = working.table.columns[question.feature].values
    return float(values[values <= question.threshold].max()), float(values[values > question.threshold].min())


def why_this_cut(question: Question, working: Working) -> list[str]:
    if isinstance(question, Equals) and question.category is None:
        return [f"Whether {question.feature} was filled in at all is a question too, and here none is better."]
    if isinstance(question, Equals):
        return [
            f"Text has no order to cut, so each value is tried against all the rest. None beats {question.category}."
        ]
    if not isinstance(question, AtMost):
        return [
            f"A multiway split makes one branch for each of the {len(question.categories):,} values among these rows."
        ]
    low, high = neighbours(question, working)
    cut = words.threshold(question.threshold, working.whole.columns[question.feature])
    is_exact = cut == cell(question.threshold) != cell(low)
    said = [
        f"The highest value on the YES side is {cell(low)}, and the lowest on the NO side is {cell(high)}. "
        "Any cut between them splits these rows alike, so we take the midpoint: "
        f"({cell(low)} + {cell(high)}) ÷ 2 {'=' if is_exact else '≈'} {cut}."
    ]
    if question.blanks != NO_BRANCH:
        said.append(f"Blanks were tried on each side. They go together to {('YES', 'NO')[question.blanks]}.")
    return said


def branches(split: Split, working: Working, brief: bool = False) -> list[Block]:
    criterion, total = working.settings.criterion, int(split.sizes.sum())
    rows: list[Sequence[str | Mix]] = [
        [
            words.answer(split.question, branch) if brief else words.condition(split.question, branch, working.whole),
            Mix(counts, brief),
            f"{counts.sum()}/{total}",
            fixed(float(criteria.impurity(counts, criterion))),
        ]
        for branch, counts in enumerate(split.counts[:MOST_BRANCHES])
    ]
    header = ["Branch", "Rows", "Weight", formulas.letter(criterion) if brief else capital(IMPURITY_NAME[criterion])]
    return [Grid(header, rows), *cut_short(len(rows), len(split.counts), "branches")]


def what_it_gained(split: Split, node: Node) -> str:
    name = IMPURITY_NAME[node.tree.settings.criterion]
    if (np.count_nonzero(split.counts, axis=1) == 1).all():
        return f"A perfect split: every branch holds one class, so no {name} is left."
    if split.gain <= TIE:
        return "Each branch has the same mix as its parent, so this question gains nothing by itself."
    return f"The question takes the {name} from {fixed(node.impurity)} down to {fixed(node.impurity - split.gain)}."


def turn(step: Turn, tree: Tree) -> tuple[str, str]:
    """One comparison written out, and a remark on it if it needs one."""
    question, value = step.question, step.value
    taken = words.answer(question, step.branch)
    if step.had_no_branch:
        had = "a blank" if value is None else f"“{cell(value)}”"
        remark = f"No row at this node had {had} for {question.feature}, so the case follows the branch with most rows."
        return f"{cell(value)} has no branch → {taken}", remark
    truth = ("true", "false")[step.branch] if isinstance(question, AtMost | Equals) else ""
    if isinstance(question, AtMost) and isinstance(value, float | int):
        cut = words.threshold(question.threshold, tree.table.columns[question.feature], also=value)
        remark = f"{cell(value)} is exactly on the threshold. ≤ includes it, so the answer is YES."
        return (f"{cell(value)} ≤ {cut} is {truth} → {taken.split()[0]}", remark if value == question.threshold else "")
    if isinstance(question, AtMost):
        return f"{cell(None)} → {taken.split()[0]}", "A blank goes the way that this node's own blanks went."
    if isinstance(question, Equals):
        return f"{cell(value)} = {cell(question.category)} is {truth} → {taken}", ""
    return f"{question.feature} is {cell(value)} → {taken}", ""


def impurity_by_level(tree: Tree) -> Floats:
    """The size-weighted impurity of the leaves, were the tree to stop at each depth."""
    return tree.down_to_each_depth(tree.sizes * tree.impurities) / len(tree.table)


def zero_terms(many_counts: Sequence[Ints], criterion: Criterion) -> list[str]:
    """Said only where a formula shows such a term."""
    if criterion == "gini" or all(counts.all() or len(counts) > formulas.FEW_CLASSES for counts in many_counts):
        return []
    return ["0 × log₂(0) counts as 0: log₂(0) has no value, but p × log₂(p) shrinks to 0 as p does."]


def surprises(case: Case, table: Table) -> Iterator[str]:
    """Values unlike any that the tree learned from."""
    for name, value in case.items():
        column = table.columns[name]
        if isinstance(value, str) and value not in column.codes:
            yield f"No row of the table has “{value}” for {name}."
        elif isinstance(value, float) and len(column.distinct):
            low, high = float(column.distinct[0]), float(column.distinct[-1])
            if not low - (high - low) / 2 <= value <= high + (high - low) / 2:
                yield (
                    f"{name} = {words.cell(value)} is far outside the table's range, {words.cell(low)} to "
                    f"{words.cell(high)}. The tree still answers, but check the unit."
                )
