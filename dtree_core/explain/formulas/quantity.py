"""How spread out a quantity is: the mean, each distance and its square, the variance and its root."""

import math
from dataclasses import replace

from dtree_core.common.arrays import Numbers
from dtree_core.common.phrases import capital
from dtree_core.explain import figures
from dtree_core.explain.figures import bracketed, observed, quantity_places, read, trimmed, weight
from dtree_core.explain.formulas.group import Group, joined
from dtree_core.explain.steps import Step
from dtree_core.model.impurity import SD, VARIANCE, Impurity

MOST_ROWS = 15  # a sum is written out in full for a table that someone might do by hand
FEW_ROWS = 3  # of any more, the first few show how it goes


def mean(group: Group, name: str = "Mean", symbols: bool = True) -> Step:
    to = _places_of_mean(group)
    shown = range(_rows_shown(group))
    values = [observed(group.y[at], group.table) for at in shown]
    if group.is_weighted:
        values = [_times_weight(bracketed(value), group, at) for at, value in enumerate(values)]
    added = joined(" + ", values, len(group.rows), MOST_ROWS).replace(" + −", " − ")
    total = trimmed(group.mean * group.size, to + _extra_places(group.size))
    formula = "Σ wᵢ × yᵢ ÷ Σ wᵢ" if group.is_weighted else "Σ yᵢ ÷ n"
    is_a_sum = len(group.rows) > 1 or group.is_weighted
    return Step(
        name,
        formula if symbols else "",
        f"({added}) ÷ {weight(group.size)}" if is_a_sum else f"{total} ÷ 1",
        group.mean,
        by_hand=read(total) / read(weight(group.size)),
        places=to,
        terms=f"{total} ÷ {weight(group.size)}" if is_a_sum else "",
        rows=group.lit,
    )


def squares(group: Group, name: str = "Sum of squares", symbols: bool = True) -> Step:
    """It has a part for each row shown, whose own parts are the mean and that row's distance from it."""
    total = VARIANCE.of(group.counts) * group.size
    to = quantity_places(total / len(group.rows))
    centre = replace(mean(group, "mean", symbols=False), rows=None)
    parts = tuple(_square(group, at, centre, to) for at in range(_rows_shown(group)))
    formula = "Σ wᵢ × (yᵢ − mean)²" if group.is_weighted else "Σ (yᵢ − mean)²"
    return Step(
        name,
        formula if symbols else "",
        joined(" + ", (part.written for part in parts), len(group.rows), MOST_ROWS),
        total,
        by_hand=sum(read(part.result) for part in parts) if len(parts) == len(group.rows) else None,
        places=to,
        terms=joined(" + ", (part.result for part in parts), len(group.rows), MOST_ROWS),
        parts=parts,
        rows=group.lit,
    )


def _square(group: Group, at: int, centre: Step, to: int) -> Step:
    value = observed(group.y[at], group.table)
    middle = trimmed(centre.value, centre.places)
    distance = Step(
        "distance",
        "",
        f"{value} − {bracketed(middle)}",
        float(group.y[at] - group.mean),
        by_hand=read(value) - read(middle),
        places=centre.places,
    )
    return Step(
        "weight × distance²" if group.is_weighted else "distance²",
        "",
        _times_weight(_squared(distance.result), group, at),
        float(group.weights[at] * distance.value**2),
        by_hand=read(weight(group.weights[at])) * read(distance.result) ** 2,
        places=to,
        parts=(centre, distance),
        written=_times_weight(f"({distance.numbers})²", group, at),
        rows=None if group.lit is None else group.lit[at : at + 1],
    )


def impurity(of: Group | Numbers, measure: Impurity) -> Step:
    """From bare sums, the sum of squares has no working of its own."""
    variance = _variance(of)
    if measure is VARIANCE:
        return variance
    deviation = math.sqrt(variance.value)
    return Step(
        capital(SD.name),
        f"√({variance.symbols})",
        f"√({variance.numbers})",
        deviation,
        by_hand=math.sqrt(read(variance.result)),
        places=quantity_places(deviation),
        terms=f"√{variance.result}",
        parts=(replace(variance, symbols="", written=variance.numbers),),
    )


def _variance(of: Group | Numbers) -> Step:
    counts = of.counts if isinstance(of, Group) else of
    variance, size = VARIANCE.of(counts), float(counts[0])
    formula = VARIANCE.formula
    parts: tuple[Step, ...] = ()
    total = trimmed(variance * size, quantity_places(variance) + _extra_places(size))
    if isinstance(of, Group):
        parts = (squares(of),)
        total = parts[0].result
        if of.is_weighted:
            formula = f"{parts[0].symbols} ÷ Σ wᵢ"
    by_hand = read(total) / read(weight(size))
    numbers = f"{total} ÷ {weight(size)}"
    return Step(
        capital(VARIANCE.name), formula, numbers, variance, by_hand, places=quantity_places(variance), parts=parts
    )


def _places_of_mean(group: Group) -> int:
    return figures.places_among(group.mean, SD.of(group.counts) or figures.spread_of(group.table))


def _extra_places(size: float) -> int:
    """A total that will be divided by a small weight needs more decimals than the answer."""
    return max(0, -math.floor(math.log10(size) + 1e-9))


def _rows_shown(group: Group) -> int:
    return len(group.rows) if len(group.rows) <= MOST_ROWS else FEW_ROWS


def _times_weight(term: str, group: Group, at: int) -> str:
    return f"{weight(group.weights[at])} × {term}" if group.is_weighted else term


def _squared(number: str) -> str:
    return f"({number})²" if "e" in number else f"{bracketed(number)}²"
