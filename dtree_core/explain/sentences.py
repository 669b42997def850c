"""The working of a node, and of a case's path, in words. Every sentence is computed."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from dtree_core.common.arrays import Bools, Numbers
from dtree_core.common.phrases import capital, indefinite, listing
from dtree_core.explain import blanks, figures, formulas, words
from dtree_core.explain.prose import paragraph, prose, term
from dtree_core.explain.steps import Block, Cell, Grid
from dtree_core.explain.targets import wording
from dtree_core.explain.words import cell, fixed
from dtree_core.learn.lineup import MOST_TRIED
from dtree_core.learn.split import Split
from dtree_core.learn.working import MOST_TIES, Working
from dtree_core.model.impurity import TIE
from dtree_core.model.questions import NO_BRANCH, YES, AtMost, Equals, OneOf, Question, Which
from dtree_core.model.records import Role
from dtree_core.model.routing import Turn
from dtree_core.model.settings import Prune, Scoring
from dtree_core.model.table import Case, Table
from dtree_core.model.tree import Node, Tree
from dtree_core.model.weights import heaviest

MOST_BRANCHES, MOST_TIES_NAMED = 12, 5  # written out; the rest are counted

_WHY_PRUNED: dict[Prune | None, str] = {
    None: "it was not worth keeping",
    "reduced-error": "it did no better on the validation rows than this leaf does",
    "pessimistic": "a cautious estimate of its errors was no lower than this leaf's",
    "leaf-penalty": "it did not save enough errors to pay for its extra leaves",
    "chi-square": "the difference between its branches could easily be chance",
    "cost-complexity": "it did not gain enough to pay for its extra leaves",
}


def cut_short(shown: int, total: int, noun: str) -> list[str]:
    return [f"Showing {shown:,} of {total:,} {noun}."] if shown < total else []


def census(node: Node) -> str:
    return wording(node.tree.table).census(node)


def branch_count(node: Node) -> int:
    return int(node.tree.fanout[node.index])


def how_mixed(node: Node) -> str:
    return wording(node.tree.table).how_impure(node)


def allowed(working: Working) -> str:
    """`question`, or `allowed question` where a limit, a draw or a branch of mere pieces may have ruled some out."""
    has_pieces = not np.array_equal(working.table.weights, working.whole.weights[working.rows])
    return "allowed question" if has_pieces or working.settings.draw else words.allowed("question", working.settings)


def about_the_impurity(node: Node) -> str:
    said = [how_mixed(node), *zero_terms([node.counts], node.tree.settings.scoring)]
    if not node.question:
        said.append(why_leaf(node))
    return paragraph(said)


def why_leaf(node: Node) -> str:
    settings, of_target = node.tree.settings, wording(node.tree.table)
    if node.role is Role.PURE:
        return f"{of_target.agreement(node)}, so there is nothing to split."
    if not node.tree.table.features:
        return "The table has no feature to ask about, so there is nothing to split."
    match node.reason:
        case Role.INSEPARABLE:
            where = " (blanks aside)" if settings.shares_blanks and node.tree.table.features.has_blanks.any() else ""
            return (
                f"These rows have different {of_target.answers}, but they are alike in every feature{where}, "
                "so no question can separate them."
            )
        case Role.MAX_DEPTH:
            return prose("The [[depth]] limit of {} stops the tree here.", settings.max_depth)
        case Role.MIN_LEAF:
            return _too_light(node)
        case Role.MIN_GAIN:
            return f"The question that would win here gains less than {settings.min_gain:g}, which your limits forbid."
        case Role.PRUNED:
            return prose("[[pruning|Pruning]] took away the question that was here: {}.", _WHY_PRUNED[settings.prune])
        case _:
            return "Its rows have not been split."


def _too_light(node: Node) -> str:
    settings = node.tree.settings
    if settings.min_leaf == 1:
        return prose(
            "A question here could only split off pieces of rows, which came from [[shared blanks]]. "
            "Two branches must each get at least as much as one whole row, so the tree stops."
        )
    least = f"a weight under {settings.min_leaf}" if words.is_weighted(node) else f"fewer than {settings.min_leaf} rows"
    if settings.shares_blanks and node.tree.table.features.has_blanks.any():
        least += " (not counting blanks)"
    return f"Every question would leave a branch with {least}, which your limits forbid."


def vote(leaf: Node) -> str:
    """Where its prediction comes from: a vote, or a mean. A case with no branch can end at a node that is no leaf."""
    return wording(leaf.tree.table).how_it_predicts(leaf, "at this node" if leaf.question else "in this leaf")


def about_a_leaf(leaf: Node) -> str:
    """What it predicts, why it is a leaf and, if its rows disagree, how the prediction is made."""
    said = prose("This [[node]] is a [[leaf]], and predicts {}. {}", words.prediction(leaf), why_leaf(leaf))
    return said if leaf.role is Role.PURE else paragraph([said, vote(leaf)])


def what_comes_next(child: Node) -> str:
    if not child.question:
        return about_a_leaf(child)
    return f"These rows are still {wording(child.tree.table).impure}, so they need another question."


def without_a_branch(node: Node) -> list[str]:
    """What becomes of the table's values that none of this node's rows have; nothing, if there are none."""
    if not (node.question and (unseen := node.unseen)):
        return []
    values = listing([f"“{value}”" for value in unseen], MOST_TIES_NAMED, last="or")
    return [
        f"No row here has {values} for {node.question.feature}, so a case with such a value has no branch. It stops "
        f"here, and takes this node's own {wording(node.tree.table).own_prediction}: {words.prediction(node)}."
    ]


def has_agreeing_leaves(tree: Tree) -> Bools:
    """For each node: is it a split into leaves that all predict the same? That is then its own prediction too."""
    slack = 0.0 if tree.table.classes else 1e-10 * figures.spread_of(tree.table)
    agrees = (tree.fanout == 0) & (abs(tree.predictions - tree.predictions[tree.parent]) <= slack)
    return np.asarray((tree.fanout > 0) & (tree.of_children(agrees.astype(int)) == tree.fanout))


def leaves_agree(node: Node) -> list[str]:
    """Why a split was made although it changes no prediction; nothing, for any other node."""
    tree, measure = node.tree, node.tree.settings.impurity
    if not has_agreeing_leaves(tree)[node.index]:
        return []
    leaves = "Both leaves" if branch_count(node) == 2 else f"All {branch_count(node):,} leaves"
    said = f"{leaves} of this split say {words.prediction(node)}, so it changes no prediction."
    gain = tree.gains[node.index] * tree.root.size / node.size
    if gain <= measure.tie(node.impurity):
        return [f"{said} It was made in case a later question would gain something, but the tree stops there."]
    before, after = words.apart(node.impurity, node.impurity - gain, at=node)
    alike = "vote alike" if tree.table.classes else "have the same mean"
    return [
        f"{said} It was made because a tree always looks for less {wording(tree.table).impure} branches, "
        f"even if they {alike}. It lowers the {measure.name} from {before} to {after}."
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
            rule += f"{_first_of_a_feature(winner, as_wide)} settles it"
        else:
            rule += f"the earlier column settles it, and then {_first_of_a_feature(winner, as_wide)}"
    score = f"{indefinite(working.settings.scoring.score_name)} of {words.figure(winner.score, working)}"
    return f"A tie: {among} each have {score}. {rule}: {names[0]} wins."


def _first_of_a_feature(winner: Split, others: Sequence[Split]) -> str:
    """What puts the winner before the tied questions about its own feature."""

    def size(split: Split) -> int:
        return len(split.question.categories) if isinstance(split.question, OneOf) else 1

    rivals = [split for split in others if split.question.feature == winner.question.feature]
    larger = [split for split in rivals if size(split) > size(winner)]
    if not larger:
        return "the value that comes first"
    return "the smaller set" if len(larger) == len(rivals) else "the smaller set whose values come first"


GAP = (
    "A cut lies between two values, and its gap is the distance between them. We divide that by the feature's whole "
    "range, so that different features can be compared. A question about text counts as a gap of 1. "
    "This rule only makes sure that you get the same tree every time. Any of the tied questions is a right answer."
)


def neighbours(question: AtMost, working: Working) -> tuple[float, float]:
    values = working.table.columns[question.feature].values
    return float(values[values <= question.threshold].max()), float(values[values > question.threshold].min())


def extent(feature: str, working: Working) -> tuple[float, float]:
    """The range that a gap is divided by. A row of weight 0 has no part in it."""
    values = working.whole.columns[feature].values[working.whole.counted_rows]
    return float(np.nanmin(values)), float(np.nanmax(values))


def why_this_cut(question: Question, working: Working) -> list[str]:
    """A feature's own questions are compared by gain under every criterion, so this speaks only of gain."""
    if isinstance(question, Which):
        values = f"{len(question.categories):,}"
        return [prose("These rows have {} different values, and a [[multiway split]] gives each a branch.", values)]
    if not isinstance(question, AtMost):
        rival = f"No {allowed(working)} about {question.feature}"
        best = f"gains more than “{words.asks(question, working.whole)}”."
        if sets := sets_tried(question.feature, working):
            return [paragraph([*sets, f"{rival} that we tried {best}"])]
        if isinstance(question, Equals) and question.category is None:
            return [f"We can also ask whether {question.feature} was filled in at all. {rival} gains more."]
        return [
            f"Words cannot be lined up and cut like numbers, so we try each value against all the rest. {rival} {best}"
        ]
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


def sets_tried(feature: str, working: Working) -> list[str]:
    """Which sets of a text feature's values are tried; nothing, where each is just one value against the rest."""
    if not working.settings.tries_sets or working.whole.columns[feature].is_number:
        return []
    values = len(working.values_of(feature))
    if values < 4:
        return []
    if values <= MOST_TRIED:
        said = "{} has {} values here. There are {} ways to divide them into two [[set of values|sets]]. We try each."
        return [prose(said, feature, values, f"{2 ** (values - 1) - 1:,}")]
    order = "mean"
    if classes := working.whole.classes:
        order = f"share of {classes[heaviest(working.counts)[0]]}, the commonest class here"
    said = (
        "{} has {} values here. Past {}, there are too many [[set of values|sets]] to try them all. "
        "So we put the values in order of their {}, and try each of the {} places to cut that line in two."
    )
    return [prose(said, feature, f"{values:,}", MOST_TRIED, order, f"{values - 1:,}")]


def distances(group: formulas.Group) -> list[Block]:
    """Each row's value, its distance from the mean, and that distance's square."""
    terms = formulas.squares(group).parts
    rows = []
    for row, weight, square in zip(group.rows, group.weights, terms, strict=False):
        rows.append([group.table.row_name(row), words.observed(group.table.y[row], group.table)])
        if group.is_weighted:
            rows[-1].append(figures.weight(weight))
        rows[-1] += [square.parts[-1].result, square.result]
    header = ["Row", group.table.target.name, "Distance from the mean", "Distance²"]
    if group.is_weighted:
        header[2:] = ["Weight", "Distance from the mean", "Weight × distance²"]
    return [Grid(header, rows), *cut_short(len(rows), len(group.rows), "rows")]


def branches(split: Split, working: Working, brief: bool = False) -> list[Block]:
    measure, of_target = working.settings.impurity, wording(working.whole)
    rows: list[list[Cell]] = []
    for branch, counts in enumerate(split.counts[:MOST_BRANCHES]):
        impurity = measure.of(counts)
        rows.append(
            [
                words.answer(split.question, branch)
                if brief
                else words.condition(split.question, branch, working.whole),
                *of_target.branch_cells(split, branch, working.whole, brief),
                words.share(split.sizes[branch], split.sizes.sum()),
                fixed(impurity, figures.places_of(measure, impurity)),
            ]
        )
    header = ["Branch", *of_target.branch_titles, "Weight", measure.letter if brief else capital(measure.name)]
    return [*blanks.set_aside(split, working), Grid(header, rows), *cut_short(len(rows), len(split.counts), "branches")]


def what_it_gained(split: Split, node: Node) -> list[str]:
    measure, of_target = node.tree.settings.impurity, wording(node.tree.table)
    before = measure.of(split.counts.sum(axis=0))
    drop = split.gain / (split.known_share or 1.0)
    said: list[str] = []
    if split.blank_weight:
        said.append(f"We look only at the rows that have a value for {split.question.feature}.")
    if before and not measure.of_each(split.counts).any():
        perfect = "A perfect split! Every [[branch]] holds just one {}, so no {} is left."
        said.append(prose(perfect, of_target.answer, term(measure.name)))
    elif drop <= measure.tie(before):
        said.append(of_target.no_gain(measure))
    else:
        high, low = words.apart(before, before - drop, at=node)
        said.append(f"The question takes the {measure.name} from {high} down to {low}.")
        if not formulas.adds_up(before, drop, figures.places_at(node)):
            said.append(f"Those two are rounded: from the exact figures, the drop is {words.figure(drop, node)}.")
    if split.blank_weight and drop > measure.tie(before):
        known = split.sizes.sum()
        said.append(
            f"Those rows are {words.share(known, known + split.blank_weight)} of the node, "
            f"so only that much of the drop counts: {words.figure(split.gain, node)}."
        )
    if node.tree.leaves_under[node.index] > branch_count(node):
        branch = "A mixed branch" if node.tree.table.classes else "A branch whose values differ"
        said.append(prose("{} is just a smaller table, so we use the same steps again. That is [[recursion]].", branch))
    return said + leaves_agree(node)


def turn(step: Turn, tree: Tree) -> tuple[str, str]:
    """One comparison written out, and a remark on it if it needs one."""
    question, value = step.question, step.value
    if step.stops:
        return f"{cell(value)} has no branch → stop here", (
            f"No row at this node had “{cell(value)}” for {question.feature}, so the case can go no further. "
            f"It takes this node's own {wording(tree.table).own_prediction}, {words.prediction(step.node)}."
        )
    taken = words.answer(question, step.branch)
    if step.had_no_branch:
        return f"{cell(value)} has no branch → {taken}", _follows_the_heaviest(step)
    truth = "true" if step.branch == YES else "false"
    if isinstance(question, AtMost) and isinstance(value, float | int):
        cut = words.threshold(question.threshold, tree.table.columns[question.feature], also=value)
        remark = f"{cell(value)} is exactly on the threshold. ≤ means “less than or equal to”, so the answer is YES."
        return (f"{cell(value)} ≤ {cut} is {truth} → {taken.split()[0]}", remark if value == question.threshold else "")
    if isinstance(question, AtMost):
        return f"{cell(None)} → {taken.split()[0]}", "This value is blank, so it follows the rows that were blank here."
    if isinstance(question, Equals):
        return f"{cell(value)} = {cell(question.category)} is {truth} → {taken}", ""
    if isinstance(question, OneOf):
        return f"{cell(value)} is {'' if step.branch == YES else 'not '}one of them → {taken}", ""
    return f"{question.feature} is {cell(value)} → follow that branch", ""


def _follows_the_heaviest(step: Turn) -> str:
    tree = step.node.tree
    most = "weight" if words.is_weighted(step.node) else "rows"
    why = f"No row at this node had a blank for {step.question.feature}"
    if tree.table.columns[step.question.feature].blank[step.node.rows].any():
        why = (
            f"The rows with a blank for {step.question.feature} were shared between the branches. A case takes one path"
        )
    remark = f"{why}, so we follow the branch with the most {most}."
    sizes = tree.sizes[tree.parent == step.node.index]
    if len(heaviest(sizes)) > 1:
        remark += (
            f" More than one branch has that {'many' if most == 'rows' else 'much'}, so we take the first of them."
        )
    return remark


def zero_terms(many_counts: Sequence[Numbers], scoring: Scoring) -> list[str]:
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
