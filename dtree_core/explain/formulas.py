"""Each calculation as a `Step`: in symbols, then with the table's numbers in it."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.common.phrases import capital
from dtree_core.explain.steps import Step
from dtree_core.explain.words import IMPURITY_NAME, by_gini, by_ratio, fixed
from dtree_core.learn.prune import Link
from dtree_core.learn.working import Split
from dtree_core.model import criteria
from dtree_core.model.settings import Criterion
from dtree_core.model.table import Table

MOST_TERMS, FEW_CLASSES = 8, 3


def rounded(value: float) -> float:
    """The value as it is printed."""
    return float(fixed(value).replace("−", "-"))


def letter(criterion: Criterion) -> str:
    return "G" if by_gini(criterion) else "H"


def written_out(counts: Ints) -> list[int]:
    """The classes to show. Of a few, even the empty ones, to show what becomes of 0; of many, the commonest."""
    if len(counts) <= FEW_CLASSES:
        return list(range(len(counts)))
    return [int(at) for at in np.sort(np.argsort(-counts, kind="stable")[:MOST_TERMS]) if counts[at]]


def shares(counts: Ints, table: Table) -> list[Step]:
    total = int(counts.sum())
    return [
        Step(f"P({table.classes[at]})", "", f"{counts[at]}/{total}", counts[at] / total, of_class=at)
        for at in written_out(counts)
    ]


def impurity(counts: Ints, criterion: Criterion, name: str = "", symbols: bool = True) -> Step:
    total = int(counts.sum())
    fractions = [f"{counts[at]}/{total}" for at in written_out(counts)]
    terms = max(len(fractions), int(np.count_nonzero(counts)))
    if by_gini(criterion):
        formula = "1 − Σ pᵢ²"
        numbers = "1 − " + _joined(" − ", (f"({share})²" for share in fractions), terms)
    else:
        formula = "−Σ pᵢ × log₂(pᵢ)"
        numbers = "−" + _joined(" − ", (f"{share} × log₂({share})" for share in fractions), terms)
    value = float(criteria.impurity(counts, criterion))
    return Step(name or capital(IMPURITY_NAME[criterion]), formula if symbols else "", numbers, value)


def remainder(branch_counts: Ints, criterion: Criterion) -> Step:
    """The branches' impurity, each weighted by its share of the rows."""
    sizes = branch_counts.sum(axis=1)
    parts = criteria.impurity(branch_counts, criterion)
    different, which = np.unique(parts, return_inverse=True)  # there may be thousands of branches, most alike
    printed = np.array([rounded(part) for part in different])[which]
    terms = (f"{size}/{sizes.sum()} × {fixed(part)}" for size, part in zip(sizes, parts, strict=True))
    return Step(
        f"Weighted {IMPURITY_NAME[criterion]}",
        f"Σ nₖ/n × {letter(criterion)}(branchₖ)",
        _joined(" + ", terms, len(sizes)),
        float(np.average(parts, weights=sizes)),
        by_hand=float(np.average(printed, weights=sizes)),
    )


def gain(split: Split, criterion: Criterion, symbols: bool = True) -> Step:
    before = float(criteria.impurity(split.counts.sum(axis=0), criterion))
    after = remainder(split.counts, criterion)
    return Step(
        "Gain",
        f"{letter(criterion)}(parent) − {after.symbols}" if symbols else "",
        f"{fixed(before)} − ({after.numbers})",
        split.gain,
        by_hand=rounded(before) - (after.by_hand or 0.0),
    )


def split_information(split: Split, symbols: bool = True) -> Step:
    step = impurity(split.sizes, "entropy")
    return Step("Split information", "−Σ nₖ/n × log₂(nₖ/n)" if symbols else "", step.numbers, step.value)


def score(split: Split, criterion: Criterion, symbols: bool = True) -> list[Step]:
    """The gain and, under gain ratio, the division that follows it."""
    steps = [gain(split, criterion, symbols)]
    if by_ratio(criterion) and split.separates:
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
