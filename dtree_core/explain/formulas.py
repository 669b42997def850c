"""Each calculation as a `Step`: in symbols, then with the table's numbers in it."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.common.phrases import capital
from dtree_core.explain.steps import Step
from dtree_core.explain.words import fixed
from dtree_core.learn.prune import Link
from dtree_core.learn.working import Split
from dtree_core.model.settings import SCORINGS, Scoring
from dtree_core.model.table import Table

MOST_TERMS, FEW_CLASSES = 8, 3


def rounded(value: float) -> float:
    """The value as it is printed."""
    return float(fixed(value).replace("−", "-"))


def written_out(counts: Ints) -> list[int]:
    """The classes to show. Of a few, even the empty ones, to show what becomes of 0; of many, the commonest."""
    if len(counts) <= FEW_CLASSES:
        return list(range(len(counts)))
    return [int(at) for at in np.sort(np.argsort(-counts, kind="stable")[:MOST_TERMS]) if counts[at]]


def _share(part: float, whole: float) -> str:
    return f"{part:.12g}/{whole:.12g}"


def shares(counts: Ints, table: Table) -> list[Step]:
    total = counts.sum()
    return [
        Step(f"P({table.classes[at]})", "", f"{_share(counts[at], total)}", counts[at] / total, of_class=at)
        for at in written_out(counts)
    ]


def impurity(counts: Ints, scoring: Scoring, name: str = "", symbols: bool = True) -> Step:
    total = counts.sum()
    fractions = [f"{_share(counts[at], total)}" for at in written_out(counts)]
    terms = max(len(fractions), int(np.count_nonzero(counts)))
    measure = scoring.impurity
    numbers = measure.opening + _joined(" − ", (measure.term.format(p=share) for share in fractions), terms)
    return Step(name or capital(measure.name), measure.formula if symbols else "", numbers, measure.of(counts))


def remainder(branch_counts: Ints, scoring: Scoring) -> Step:
    """The branches' impurity, each weighted by its share of the rows."""
    sizes = branch_counts.sum(axis=1)
    parts = scoring.impurity.of_each(branch_counts)
    different, which = np.unique(parts, return_inverse=True)  # there may be thousands of branches, most alike
    printed = np.array([rounded(part) for part in different])[which]
    terms = (f"{_share(size, sizes.sum())} × {fixed(part)}" for size, part in zip(sizes, parts, strict=True))
    return Step(
        f"Weighted {scoring.impurity.name}",
        f"Σ nₖ/n × {scoring.impurity.letter}(branchₖ)",
        _joined(" + ", terms, len(sizes)),
        float(np.average(parts, weights=sizes)),
        by_hand=float(np.average(printed, weights=sizes)),
    )


def gain(split: Split, scoring: Scoring, symbols: bool = True) -> Step:
    before = scoring.impurity.of(split.counts.sum(axis=0))
    after = remainder(split.counts, scoring)
    return Step(
        "Gain",
        f"{scoring.impurity.letter}(parent) − {after.symbols}" if symbols else "",
        f"{fixed(before)} − ({after.numbers})",
        split.gain,
        by_hand=rounded(before) - (after.by_hand or 0.0),
    )


def split_information(split: Split, symbols: bool = True) -> Step:
    step = impurity(split.sizes, SCORINGS["entropy"])
    return Step("Split information", "−Σ nₖ/n × log₂(nₖ/n)" if symbols else "", step.numbers, step.value)


def score(split: Split, scoring: Scoring, symbols: bool = True) -> list[Step]:
    """The gain and, under gain ratio, the division that follows it."""
    steps = [gain(split, scoring, symbols)]
    if scoring.by_ratio and split.separates:
        information = split_information(split, symbols)
        places = 3 if rounded(information.value) else 9  # never print a division by 0.000
        top, bottom = fixed(split.gain, places), fixed(information.value, places)
        formula = "gain ÷ split information" if symbols else ""
        steps += [
            information,
            Step("Gain ratio", formula, f"{top} ÷ {bottom}", split.score, float(top) / float(bottom)),
        ]
    return steps


def alpha(link: Link) -> Step:
    as_leaf, as_branch = fixed(link.cost_as_leaf, 5), fixed(link.cost_as_branch, 5)
    return Step(
        "α",
        "(cost as a leaf − cost as a branch) ÷ (leaves − 1)",
        f"({as_leaf} − {as_branch}) ÷ ({link.leaves} − 1)",
        link.alpha,
        by_hand=(float(as_leaf) - float(as_branch)) / (link.leaves - 1),
        places=5,
    )


def _joined(sign: str, terms: Iterable[str], total: int) -> str:
    shown = list(islice(terms, MOST_TERMS))
    if total > MOST_TERMS:
        shown.append(f"… ({total - MOST_TERMS:,} more)")
    return sign.join(shown)
