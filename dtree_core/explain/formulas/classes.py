"""How mixed some classes are, from the weight of each: entropy, Gini impurity and the error rate."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from dtree_core.common.arrays import Ints, Numbers
from dtree_core.common.phrases import capital
from dtree_core.explain.figures import read, read_share, share
from dtree_core.explain.formulas.group import MOST_TERMS, joined
from dtree_core.explain.steps import Step
from dtree_core.model.impurity import ERROR, Impurity
from dtree_core.model.table import Table

FEW_CLASSES = 3
ZERO_TERM = (
    "A class with no rows adds nothing: its term, 0 × log₂(0), counts as 0. "
    "A calculator cannot find log₂(0), but as a share p gets close to 0, so does p × log₂(p)."
)


def written_out(counts: Numbers) -> list[int]:
    """The classes to show. Of a few, even the empty ones, to show what becomes of 0; of many, the commonest."""
    if len(counts) <= FEW_CLASSES:
        return list(range(len(counts)))
    return [int(at) for at in np.sort(np.argsort(-counts, kind="stable")[:MOST_TERMS]) if counts[at]]


def fraction(name: str, part: float, whole: float) -> Step:
    written = share(part, whole)
    return Step(name, "", written, part / whole, read_share(part, whole), written=written)


def shares(counts: Numbers, table: Table, rows: Ints | None = None) -> list[Step]:
    """Each class's; a quantity has none."""
    return [
        replace(fraction(f"P({table.classes[at]})", counts[at], counts.sum()), of_class=at, rows=rows)
        for at in (written_out(counts) if table.classes else [])
    ]


def impurity(counts: Numbers, measure: Impurity) -> Step:
    if measure is ERROR:
        return _error_rate(counts)
    sizes, whole = counts.tolist(), counts.sum().item()  # NumPy's own numbers are slow to print
    parts = tuple(_term(sizes[at], whole, measure, at) for at in written_out(counts))
    total = max(len(parts), int(np.count_nonzero(counts)))
    results = [part.result for part in parts]
    added = sum(map(read, results))
    if measure.is_in_bits:  # each term has taken in its minus sign
        terms, by_hand = joined(" + ", results, total), added
    else:
        terms, by_hand = measure.opening + joined(" − ", results, total), 1 - added
    return Step(
        capital(measure.name),
        measure.formula,
        measure.opening + joined(" − ", (part.written for part in parts), total),
        measure.of(counts),
        by_hand=by_hand if total == len(parts) else None,
        terms=terms,
        parts=parts,
    )


def _term(size: float, total: float, measure: Impurity, of_class: int) -> Step:
    """One class's term of an impurity: its p, and then log₂ p and the product, or else the square."""
    p = fraction("p", size, total)
    step = partial(Step, of_class=of_class, written=measure.term.format(p=p.numbers))
    if not measure.is_in_bits:
        return step("p²", "", f"{p.result}²", p.value**2, read(p.result) ** 2, parts=(p,))
    if not size:
        return step("−p × log₂(p)", "", f"−{p.numbers} × log₂({p.numbers})", 0.0, note=ZERO_TERM)
    while not read(p.result):  # a rare class keeps a digit, or its term would begin −0.000
        p = replace(p, places=p.places + 1)
    log = Step("log₂(p)", "", f"log₂({p.numbers})", math.log2(p.value), math.log2(read_share(size, total)))
    numbers = f"−{p.result} × ({log.result})"
    return step("−p × log₂(p)", "", numbers, -p.value * log.value, -read(p.result) * read(log.result), parts=(p, log))


def _error_rate(counts: Numbers) -> Step:
    shown, commonest = written_out(counts), int(counts.argmax())
    largest = replace(fraction("The largest p", counts[commonest], counts.sum()), of_class=commonest)
    listed = joined(", ", (share(counts[at], counts.sum()) for at in shown), int(np.count_nonzero(counts)))
    return Step(
        capital(ERROR.name),
        ERROR.formula,
        f"1 − max({listed})",
        ERROR.of(counts),
        by_hand=1 - read(largest.result),
        terms=f"1 − {largest.result}",
        parts=(largest,),
    )
