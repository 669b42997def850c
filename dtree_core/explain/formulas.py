"""Each calculation as a `Step`: in symbols, then with the table's numbers in it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.common.phrases import capital, count
from dtree_core.explain.steps import Step
from dtree_core.explain.words import answer, fixed
from dtree_core.learn.prune import Pruning
from dtree_core.learn.split import Split
from dtree_core.model.impurity import Impurity
from dtree_core.model.settings import SCORINGS, Scoring
from dtree_core.model.table import Table
from dtree_core.model.tree import Node

MOST_TERMS, FEW_CLASSES = 8, 3
COST_PLACES = 5  # a leaf is a small share of the rows
ZERO_TERM = (
    "A class with no rows adds nothing: its term, 0 × log₂(0), counts as 0. "
    "A calculator cannot find log₂(0), but as a share p gets close to 0, so does p × log₂(p)."
)


def rounded(value: float) -> float:
    """The value as it is printed."""
    return float(fixed(value).replace("−", "-"))


def adds_up(before: float, gain: float) -> bool:
    """Whether the printed figures, before and after a split, differ by just the printed gain."""
    return fixed(rounded(before) - rounded(before - gain)) == fixed(gain)


def written_out(counts: Ints) -> list[int]:
    """The classes to show. Of a few, even the empty ones, to show what becomes of 0; of many, the commonest."""
    if len(counts) <= FEW_CLASSES:
        return list(range(len(counts)))
    return [int(at) for at in np.sort(np.argsort(-counts, kind="stable")[:MOST_TERMS]) if counts[at]]


def _share(part: float, whole: float) -> str:
    return f"{part:.12g}/{whole:.12g}"


def shares(counts: Ints, table: Table, rows: Ints | None = None) -> list[Step]:
    total = counts.sum()
    return [
        Step(f"P({table.classes[at]})", "", _share(counts[at], total), counts[at] / total, of_class=at, rows=rows)
        for at in written_out(counts)
    ]


def impurity(counts: Ints, scoring: Scoring, name: str = "", symbols: bool = True, rows: Ints | None = None) -> Step:
    """`rows`, here and below, are the node's rows, for a page that lights them."""
    measure = scoring.impurity
    parts = tuple(_term(counts[at], counts.sum(), measure, at) for at in written_out(counts))
    total = max(len(parts), int(np.count_nonzero(counts)))
    results = [part.result for part in parts]
    added = sum(map(float, results))
    if measure.is_in_bits:  # each term has taken in its minus sign
        terms, by_hand = _joined(" + ", results, total), added
    else:
        terms, by_hand = measure.opening + _joined(" − ", results, total), 1 - added
    return Step(
        name or capital(measure.name),
        measure.formula if symbols else "",
        measure.opening + _joined(" − ", (part.written for part in parts), total),
        measure.of(counts),
        by_hand=by_hand if total == len(parts) else None,
        terms=terms,
        parts=parts,
        rows=rows,
    )


def _term(size: int, total: int, measure: Impurity, of_class: int) -> Step:
    """One class's term of an impurity: its p, and then log₂ p and the product, or else the square."""
    share = Step("p", "", _share(size, total), size / total)
    p = rounded(share.value)
    step = partial(Step, of_class=of_class, written=measure.term.format(p=share.numbers))
    if not measure.is_in_bits:
        return step("p²", "", f"{share.result}²", share.value**2, p * p, parts=(share,))
    if not size:
        return step("−p × log₂(p)", "", f"−{share.numbers} × log₂({share.numbers})", 0.0, note=ZERO_TERM)
    log = Step("log₂(p)", "", f"log₂({share.numbers})", math.log2(share.value))
    numbers = f"−{share.result} × ({log.result})"
    return step("−p × log₂(p)", "", numbers, -share.value * log.value, -p * rounded(log.value), parts=(share, log))


def remainder(
    branch_counts: Ints, scoring: Scoring, names: Sequence[str] = (), branch_rows: Sequence[Ints] = ()
) -> Step:
    """The branches' impurity, each weighted by its share of the rows. The first few may be given names and rows."""
    sizes = branch_counts.sum(axis=1)
    impurities = scoring.impurity.of_each(branch_counts)
    different, which = np.unique(impurities, return_inverse=True)  # there may be thousands of branches, most alike
    printed = np.array([rounded(one) for one in different])[which]
    terms, parts = [], []
    for at, counts in enumerate(branch_counts[:MOST_TERMS]):
        name = names[at] if names else f"branch {at + 1}"
        rows = branch_rows[at] if branch_rows else None
        share = _share(sizes[at], sizes.sum())
        note = f"This branch holds {sizes[at]:,} of the {count(sizes.sum(), 'row')}."
        parts.append(Step(f"Weight of {name}", "", share, sizes[at] / sizes.sum(), written=share, note=note, rows=rows))
        name = f"{scoring.impurity.letter}({name})"
        if sizes[at]:
            parts.append(impurity(counts, scoring, name, symbols=False, rows=rows))
        else:
            parts.append(Step(name, "", "0", 0.0, note="No row goes this way.", rows=rows))
        terms.append(f"{share} × {fixed(impurities[at])}")
    return Step(
        f"Weighted {scoring.impurity.name}",
        f"Σ nₖ/n × {scoring.impurity.letter}(branchₖ)",
        _joined(" + ", terms, len(sizes)),
        float(np.average(impurities, weights=sizes)),
        by_hand=float(np.average(printed, weights=sizes)),
        parts=tuple(parts),
    )


def left_by(split: Split, scoring: Scoring, rows: Ints | None = None) -> Step:
    """The remainder of a split, with its branches named."""
    shown = range(min(len(split.counts), MOST_TERMS))
    branch_rows = []
    if rows is not None:
        branch_of_row = split.question.branches(split.rows.columns[split.question.feature])
        branch_rows = [rows[branch_of_row == branch] for branch in shown]
    names = [answer(split.question, branch) for branch in shown]
    return replace(remainder(split.counts, scoring, names, branch_rows), rows=rows)


def gain(split: Split, scoring: Scoring, symbols: bool = True, rows: Ints | None = None) -> Step:
    before = impurity(split.counts.sum(axis=0), scoring, f"{scoring.impurity.letter}(parent)", symbols=False)
    after = left_by(split, scoring, rows)
    return Step(
        capital(scoring.gain_name),
        f"{before.name} − {after.symbols}" if symbols else "",
        f"{before.result} − ({after.numbers})",
        split.gain,
        by_hand=rounded(before.value) - (after.by_hand or 0.0),
        parts=(before, *after.parts),
        rows=rows,
    )


def split_information(split: Split, symbols: bool = True) -> Step:
    """The entropy of the branches' sizes, so each term belongs to a branch and not to a class."""
    step = impurity(split.sizes, SCORINGS["entropy"], "Split information")
    parts = tuple(replace(part, of_class=None) for part in step.parts)
    return replace(step, symbols="−Σ nₖ/n × log₂(nₖ/n)" if symbols else "", parts=parts)


def score(split: Split, scoring: Scoring, symbols: bool = True, rows: Ints | None = None) -> list[Step]:
    """The gain and, under gain ratio, the division that follows it."""
    gained = gain(split, scoring, symbols, rows)
    if not (scoring.by_ratio and split.separates):
        return [gained]
    information = split_information(split, symbols)
    places = 3 if rounded(information.value) else 9  # never print a division by 0.000
    top, bottom = fixed(split.gain, places), fixed(information.value, places)
    ratio = Step(
        "Gain ratio",
        "information gain ÷ split information" if symbols else "",
        f"{top} ÷ {bottom}",
        split.score,
        by_hand=float(top) / float(bottom),
        parts=(replace(gained, symbols="", written=top), replace(information, symbols="", written=bottom)),
        rows=rows,
    )
    return [gained, information, ratio]


def alpha(pruning: Pruning, collapses: int) -> Step:
    """Of the link that goes next."""
    link = pruning.links[collapses]
    as_leaf = _cost("Cost as a leaf", [pruning.tree.node(link.node)], link.cost_as_leaf)
    as_branch = _cost("Cost as a branch", pruning.leaves_lost(collapses), link.cost_as_branch)
    return Step(
        "α",
        "(cost as a leaf − cost as a branch) ÷ (leaves − 1)",
        f"({as_leaf.result} − {as_branch.result}) ÷ ({link.leaves} − 1)",
        link.alpha,
        by_hand=(float(as_leaf.result) - float(as_branch.result)) / (link.leaves - 1),
        places=COST_PLACES,
        parts=(as_leaf, as_branch),
    )


def _cost(name: str, leaves: Sequence[Node], value: float) -> Step:
    """Each leaf's share of all the rows × its impurity."""
    tree = leaves[0].tree
    scoring, total = tree.settings.scoring, tree.root.size
    shown = leaves[:MOST_TERMS]
    parts = tuple(
        replace(impurity(leaf.counts, scoring, symbols=False), written=fixed(leaf.impurity, COST_PLACES))
        for leaf in shown
    )
    terms = (f"{_share(leaf.size, total)} × {part.written}" for leaf, part in zip(shown, parts, strict=True))
    by_hand = sum(leaf.size / total * float(fixed(leaf.impurity, COST_PLACES)) for leaf in leaves)
    return Step(name, "", _joined(" + ", terms, len(leaves)), value, by_hand, places=COST_PLACES, parts=parts)


def _joined(sign: str, terms: Iterable[str], total: int) -> str:
    shown = list(islice(terms, MOST_TERMS))
    if total > MOST_TERMS:
        shown.append(f"… ({total - MOST_TERMS:,} more)")
    return sign.join(shown)
