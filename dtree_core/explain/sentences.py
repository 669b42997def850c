"""The working of a node, and of a case's path, in words. Every sentence is computed."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from dtree_core.common.arrays import Bools, Ints
from dtree_core.common.phrases import capital, indefinite, listing
from dtree_core.explain import formulas, words
from dtree_core.explain.prose import paragraph, prose, term
from dtree_core.explain.steps import Block, Grid, Mix
from dtree_core.explain.words import cell, fixed
from dtree_core.learn.split import Split
from dtree_core.learn.working import MOST_TIES, Working
from dtree_core.model.impurity import TIE
from dtree_core.model.questions import NO_BRANCH, AtMost, Equals, Question
from dtree_core.model.records import Role
from dtree_core.model.routing import Turn
from dtree_core.model.settings import Scoring
from dtree_core.model.table import Case, Table
from dtree_core.model.tree import Node, Tree

MOST_BRANCHES, MOST_TIES_NAMED = 12, 5  # written out; the rest are counted


def cut_short(shown: int, total: int, noun: str) -> list[str]:
    return [f"Showing {shown:,} of {total:,} {noun}."] if shown < total else []


def census(node: Node) -> str:
    return words.census(node.counts, node.tree.table)


def branch_count(node: Node) -> int:
    return int(node.tree.fanout[node.index])


def how_mixed(node: Node) -> str:
    present = node.counts[node.counts > 0]
    name = node.tree.settings.impurity.name
    if len(present) == 1:
        return prose("These rows are [[pure]]: they all have one class. There is no doubt, so the {} is 0.", name)
    most = node.tree.settings.impurity.of(np.ones(len(present), dtype=int))
    if present.min() == present.max():
        return (
            f"The {len(present)} classes are evenly mixed, so a guess is as hard as it can be. "
            f"With {len(present)} classes, the {name} never goes above {fixed(most)}."
        )
    return (
        f"If all the rows had one class, the {name} would be 0. An even mix of {len(present)} would give {fixed(most)}."
    )


def about_the_impurity(node: Node) -> str:
    said = [how_mixed(node), *zero_terms([node.counts], node.tree.settings.scoring)]
    if not node.question:
        said.append(why_leaf(node))
    return paragraph(said)


def why_leaf(node: Node) -> str:
    settings = node.tree.settings
    if node.role is Role.PURE:
        rows = "Its one row is" if node.size == 1 else f"All {node.size:,} rows are"
        return f"{rows} {node.prediction}, so there is nothing to split."
    if not node.tree.table.features:
        return "The table has no feature to ask about, so there is nothing to split."
    return {
        Role.INSEPARABLE: (
            "These rows have different classes, but they are alike in every feature, so no question can separate them."
        ),
        Role.MAX_DEPTH: prose("The [[depth]] limit of {} stops the tree here.", settings.max_depth),
        Role.MIN_LEAF: (
            f"Every question would leave a branch with fewer than {settings.min_leaf} rows, which your limits forbid."
        ),
        Role.MIN_GAIN: (
            f"The question that would win here gains less than {settings.min_gain:g}, which your limits forbid."
        ),
        Role.UNSPLIT: "Its rows have not been split.",
    }[node.reason]


def vote(leaf: Node) -> str:
    most = int(leaf.counts.max())
    if most == leaf.size:
        return f"{'The one row' if most == 1 else f'All {most:,} rows'} in this leaf voted {leaf.prediction}."
    if np.count_nonzero(leaf.counts == most) > 1:
        return (
            f"The vote in this leaf is tied ({census(leaf)}). "
            f"We take {leaf.prediction}, only because its name comes first in order."
        )
    return f"{most:,} of the {leaf.size:,} rows in this leaf voted {leaf.prediction} ({census(leaf)})."


def about_a_leaf(leaf: Node) -> str:
    """What it predicts, why it is a leaf and, if its rows disagree, how they voted."""
    said = prose("This [[node]] is a [[leaf]], and predicts {}. {}", leaf.prediction, why_leaf(leaf))
    return said if leaf.role is Role.PURE else paragraph([said, vote(leaf)])


def what_comes_next(child: Node) -> str:
    return "These rows are still mixed, so they need another question." if child.question else about_a_leaf(child)


def has_agreeing_leaves(tree: Tree) -> Bools:
    """For each node: is it a split into leaves that all predict one class? That class is then its own vote too."""
    agrees = (tree.fanout == 0) & (tree.votes == tree.votes[tree.parent])
    return np.asarray((tree.fanout > 0) & (tree.of_children(agrees.astype(int)) == tree.fanout))


def leaves_agree(node: Node) -> list[str]:
    """Why a split was made although it changes no prediction; nothing, for any other node."""
    tree = node.tree
    if not has_agreeing_leaves(tree)[node.index]:
        return []
    leaves = "Both leaves" if branch_count(node) == 2 else f"All {branch_count(node):,} leaves"
    said = f"{leaves} of this split say {node.prediction}, so it changes no prediction."
    gain = tree.gains[node.index] * tree.root.size / node.size
    if gain <= TIE:
        return [f"{said} It was made in case a later question would gain something, but the tree stops there."]
    before, after = words.apart(node.impurity, node.impurity - gain)
    return [
        f"{said} It was made because a tree always looks for less mixed branches, even if they vote alike. "
        f"It lowers the {tree.settings.impurity.name} from {before} to {after}."
    ]


def tie(working: Working) -> str:
    winner, *others = working.tied
    names = [f"“{words.asks(split.question, working.whole)}”" for split in working.tied]
    among = f"{MOST_TIES} or more questions" if len(names) == MOST_TIES else listing(names, MOST_TIES_NAMED)
    as_wide = [split for split in others if abs(split.gap - winner.gap) <= TIE]
    features = {split.question.feature for split in as_wide}
    if not as_wide:
        gaps = listing(words.apart(*(split.gap for split in working.tied)), MOST_TIES_NAMED)
        rule = f"The widest gap settles it ({gaps})"
    else:
        rule = f"The widest gap, {fixed(winner.gap)}, is shared. Between the questions that have it, "
        if winner.question.feature not in features:
            rule += "the earlier column settles it"
        elif len(features) == 1:
            rule += "the value that comes first settles it"
        else:
            rule += "the earlier column settles it, and then the value that comes first"
    score = f"{indefinite(working.settings.scoring.score_name)} of {fixed(winner.score)}"
    return f"A tie: {among} each have {score}. {rule}: {names[0]} wins."


GAP = (
    "A cut lies between two values, and its gap is the distance between them. We divide that by the feature's whole "
    "range, so that different features can be compared. A question about text counts as a gap of 1. "
    "This rule only makes sure that you get the same tree every time. Any of the tied questions is a right answer."
)


def neighbours(question: AtMost, working: Working) -> tuple[float, float]:
    values = working.table.columns[question.feature].values
    return float(values[values <= question.threshold].max()), float(values[values > question.threshold].min())


def why_this_cut(question: Question, working: Working) -> list[str]:
    """A feature's own questions are compared by gain under every criterion, so this speaks only of gain."""
    if isinstance(question, Equals):
        rival = f"No {words.allowed('question', working.settings)} about {question.feature}"
        if question.category is None:
            return [f"We can also ask whether {question.feature} was filled in at all. {rival} gains more."]
        return [
            "Words cannot be lined up and cut like numbers, so we try each value against all the rest. "
            f"{rival} gains more than “{words.asks(question, working.whole)}”."
        ]
    if not isinstance(question, AtMost):
        values = f"{len(question.categories):,}"
        return [prose("These rows have {} different values, and a [[multiway split]] gives each a branch.", values)]
    low, high = neighbours(question, working)
    cut = words.threshold(question.threshold, working.whole.columns[question.feature])
    is_exact = _printed(cell(low)) + _printed(cell(high)) == 2 * _printed(cut)
    said = [
        f"The highest value on the YES side is {cell(low)}, and the lowest on the NO side is {cell(high)}. "
        "Any cut between them splits these rows in the same way, so we cut halfway: "
        f"({cell(low)} + {cell(high)}) ÷ 2 {'=' if is_exact else '≈'} {cut}."
    ]
    if question.blanks != NO_BRANCH:
        side = ("YES", "NO")[question.blanks]
        said.append(f"Some rows have a blank here. We tried them on each side, and they all go to {side}.")
    return said


def _printed(number: str) -> Fraction:
    return Fraction(number.replace("−", "-"))


def branches(split: Split, working: Working, brief: bool = False) -> list[Block]:
    scoring = working.settings.scoring
    total = int(split.sizes.sum())
    rows: list[Sequence[str | Mix]] = [
        [
            words.answer(split.question, branch) if brief else words.condition(split.question, branch, working.whole),
            Mix(counts, brief),
            f"{counts.sum()}/{total}",
            fixed(scoring.impurity.of(counts)),
        ]
        for branch, counts in enumerate(split.counts[:MOST_BRANCHES])
    ]
    header = ["Branch", "Rows", "Weight", scoring.impurity.letter if brief else capital(scoring.impurity.name)]
    return [Grid(header, rows), *cut_short(len(rows), len(split.counts), "branches")]


def what_it_gained(split: Split, node: Node) -> list[str]:
    name = node.tree.settings.impurity.name
    if (np.count_nonzero(split.counts, axis=1) == 1).all():
        said: list[str] = [
            prose("A perfect split! Every [[branch]] holds just one class, so no {} is left.", term(name))
        ]
    elif split.gain <= TIE:
        said = ["Each branch has the same mix as its parent, so this question gains nothing by itself."]
    else:
        before, after = words.apart(node.impurity, node.impurity - split.gain)
        said = [f"The question takes the {name} from {before} down to {after}."]
        if not formulas.adds_up(node.impurity, split.gain):
            said.append(f"Those two are rounded: from the exact figures, the drop is {fixed(split.gain)}.")
    if node.tree.leaves_under[node.index] > branch_count(node):
        said.append(
            prose("A mixed branch is just a smaller table, so we use the same steps again. That is [[recursion]].")
        )
    return said + leaves_agree(node)


def turn(step: Turn, tree: Tree) -> tuple[str, str]:
    """One comparison written out, and a remark on it if it needs one."""
    question, value = step.question, step.value
    taken = words.answer(question, step.branch)
    if step.had_no_branch:
        had = "a blank" if value is None else f"“{cell(value)}”"
        remark = f"No row at this node had {had} for {question.feature}, so we follow the branch with the most rows."
        sizes = tree.sizes[tree.parent == step.node.index]
        if np.count_nonzero(sizes == sizes.max()) > 1:
            remark += " More than one branch has that many, so we take the first of them."
        return f"{cell(value)} has no branch → {taken}", remark
    truth = ("true", "false")[step.branch] if isinstance(question, AtMost | Equals) else ""
    if isinstance(question, AtMost) and isinstance(value, float | int):
        cut = words.threshold(question.threshold, tree.table.columns[question.feature], also=value)
        remark = f"{cell(value)} is exactly on the threshold. ≤ means “less than or equal to”, so the answer is YES."
        return (f"{cell(value)} ≤ {cut} is {truth} → {taken.split()[0]}", remark if value == question.threshold else "")
    if isinstance(question, AtMost):
        return f"{cell(None)} → {taken.split()[0]}", "This value is blank, so it follows the rows that were blank here."
    if isinstance(question, Equals):
        return f"{cell(value)} = {cell(question.category)} is {truth} → {taken}", ""
    return f"{question.feature} is {cell(value)} → {taken}", ""


def zero_terms(many_counts: Sequence[Ints], scoring: Scoring) -> list[str]:
    """Said only where a formula shows such a term."""
    shows_none = all(counts.all() or len(counts) > formulas.FEW_CLASSES for counts in many_counts)
    if shows_none or not scoring.impurity.is_in_bits:
        return []
    return [formulas.ZERO_TERM]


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
                    f"{words.cell(high)}. The tree still answers, but please check the unit."
                )
