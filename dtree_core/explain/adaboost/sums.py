"""AdaBoost's calculations. Rounds are numbered from 1."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtree_core.analysis.adaboost import Vote, class_count, tried, wrong_rows
from dtree_core.explain import figures
from dtree_core.explain.figures import read
from dtree_core.explain.steps import Step
from dtree_core.learn.adaboost import AdaBoost

LEAST_PLACES, MOST_APART, MOST_TERMS = 4, 6, 10
MOST_ADDED = 40  # rows


def places(value: float = 1.0) -> int:
    """At least four decimals, since each round builds on the last; and more for a small weight."""
    usual = max(figures.places(), LEAST_PLACES)
    return usual + max(0, -2 - math.floor(math.log10(abs(value)) + 1e-9)) if value else usual


def figure(value: float) -> str:
    return figures.fixed(value, places(value))


def brief(value: float) -> str:
    """With no zeros at the end."""
    return figures.trimmed(value, places(value))


def error(model: AdaBoost, number: int) -> Step:
    one = tried(model)[number - 1]
    wrong = wrong_rows(one)
    numbers, by_hand = _added(one.weights[wrong].tolist())
    return replace(_step("Error ε", "the wrong rows' weights, added up", numbers, one.error, by_hand), rows=wrong)


def error_in_full(model: AdaBoost, number: int) -> Step:
    """Each weight in it opens to where it came from."""
    one = tried(model)[number - 1]
    wrong = wrong_rows(one).tolist()
    if len(wrong) > MOST_APART:
        return error(model, number)
    origins = [new_weight(model, number - 1, row) if number > 1 else first_weight(model, row) for row in wrong]
    parts = [replace(origin, written=brief(weight)) for origin, weight in zip(origins, one.weights[wrong], strict=True)]
    return replace(error(model, number), parts=tuple(parts))


def first_weight(model: AdaBoost, row: int) -> Step:
    table = model.table
    own, whole = table.weights[row].item(), table.weights.sum().item()
    numbers = f"{figures.weight(own)} ÷ {figures.weight(whole)}"
    step = _step(f"Weight of row {table.row_name(row)}", "", numbers, own / whole, figures.read_share(own, whole))
    return replace(step, rows=np.array([row]))


def say(model: AdaBoost, number: int) -> Step:
    one, classes = model.played[number - 1], class_count(model.table)
    shown = brief(one.error)
    symbols, numbers = "ln((1 − ε) ÷ ε)", f"ln((1 − {shown}) ÷ {shown})"
    if classes > 2:
        symbols, numbers = f"({symbols} + ln(K − 1))", f"({numbers} + ln({classes} − 1))"
    by_hand = (math.log((1 - read(shown)) / read(shown)) + math.log(classes - 1)) / 2
    return _step("Its say α", f"1/2 × {symbols}", f"1/2 × {numbers}", one.say, by_hand)


def multiplied(model: AdaBoost, number: int, row: int) -> Step:
    one = model.played[number - 1]
    name = f"Row {model.table.row_name(row)}, multiplied"
    return replace(_times(name, "w", one.weights[row], one.say, one.is_wrong[row]), rows=np.array([row]))


def total(model: AdaBoost, number: int) -> Step:
    """Z, the sum of the multiplied weights."""
    one, rows = model.played[number - 1], model.table.counted_rows
    if len(rows) <= MOST_ADDED:
        numbers, by_hand = _added(one.multiplied[rows].tolist())
        if by_hand is not None:
            return _step("Their sum Z", "", numbers, one.multiplied.sum(), by_hand)
    # Too many to write out. Before, the wrong rows weighed ε together, and the right ones the rest.
    wrong = _times("The wrong rows, multiplied", "ε", one.error, one.say, is_wrong=True)
    right = _times("The right rows, multiplied", "(1 − ε)", 1 - one.error, one.say, is_wrong=False)
    symbols, numbers = f"{wrong.symbols} + {right.symbols}", f"{wrong.result} + {right.result}"
    added = _step("Their sum Z", symbols, numbers, wrong.value + right.value, read(wrong.result) + read(right.result))
    return replace(added, parts=(wrong, right))


def new_weight(model: AdaBoost, number: int, row: int) -> Step:
    top, bottom = multiplied(model, number, row), total(model, number)
    name, numbers = f"New weight of row {model.table.row_name(row)}", f"{top.result} ÷ {bottom.result}"
    scaled = _step(name, "multiplied ÷ Z", numbers, top.value / bottom.value, read(top.result) / read(bottom.result))
    return replace(scaled, parts=(top, bottom), rows=top.rows)


def says_for(model: AdaBoost, vote: Vote, of_class: int) -> Step:
    says = [one.say for one, choice in zip(model.played, vote.choices, strict=False) if choice == of_class]
    numbers, by_hand = _added(says)
    name = f"Total say for {model.table.classes[of_class]}"
    return replace(_step(name, "", numbers, vote.totals[of_class], by_hand), of_class=of_class)


def signed(vote: Vote) -> Step:
    """The books' f(x), for two classes."""
    against, towards = map(brief, vote.totals.tolist())
    value, by_hand = vote.totals[1] - vote.totals[0], read(towards) - read(against)
    return Step("f", "", f"{towards} − {against}", value, by_hand, places=places())


def _times(name: str, symbol: str, weight: float, say: float, is_wrong: bool) -> Step:
    power = say if is_wrong else -say
    symbols = f"{symbol} × exp({'α' if is_wrong else '−α'})"
    by_hand = read(brief(weight)) * math.exp(read(brief(power)))
    return _step(name, symbols, f"{brief(weight)} × exp({brief(power)})", weight * math.exp(power), by_hand)


def _added(amounts: Sequence[float]) -> tuple[str, float | None]:
    """The sum as it is written, and what that comes to. In a long one, equal terms are taken together."""
    terms = [(amount, 1) for amount in amounts] if len(amounts) <= MOST_APART else _alike(amounts)
    written = [brief(amount) if times == 1 else f"{times} × {brief(amount)}" for amount, times in terms[:MOST_TERMS]]
    if len(terms) > MOST_TERMS:
        return " + ".join([*written, "…"]), None
    return " + ".join(written) or "0", sum(times * read(brief(amount)) for amount, times in terms)


def _alike(amounts: Sequence[float]) -> list[tuple[float, int]]:
    """Each amount, and how often it comes. The same factors in another order give a slightly different float."""
    fractions, powers = np.frexp(amounts)
    return list(Counter(np.ldexp(fractions.round(12), powers).tolist()).items())


def _step(name: str, symbols: str, numbers: str, value: float, by_hand: float | None) -> Step:
    return Step(name, symbols, numbers, float(value), by_hand, places=places(value))
