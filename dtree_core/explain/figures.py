"""How a number is printed: to a few decimals if it is near 1, and to as many digits at any other scale."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from weakref import WeakKeyDictionary

from dtree_core.common.phrases import amount
from dtree_core.learn.working import Working
from dtree_core.model.impurity import SD, TIE, Impurity
from dtree_core.model.table import Table, Value
from dtree_core.model.tree import Node

BLANK = "(blank)"
USUAL_PLACES, USUAL_DIGITS, MOST_DIGITS = 3, 6, 14
TINY, HUGE = 1e-6, 1e12  # past these, a figure is written as a spreadsheet writes it: 1.25e−9
MOST_ZEROS = 9  # after the point; to more decimals, nothing is just 0

_asked_for: ContextVar[int | None] = ContextVar("decimals", default=None)
_spreads: WeakKeyDictionary[Table, float] = WeakKeyDictionary()


class UpTo(int):
    """So many decimals at most. A figure that is exact in fewer has fewer, since 36.000 is read as thousands."""


@contextmanager
def decimals(wanted: int | None) -> Iterator[None]:
    """Within this block, figures have so many decimals in place of the usual three."""
    token = _asked_for.set(wanted)
    try:
        yield
    finally:
        _asked_for.reset(token)


def _usual_places() -> int:
    wanted = _asked_for.get()
    return USUAL_PLACES if wanted is None else wanted


def places(size: float = 1.0) -> int:
    """The decimals that suit figures of about this size. Below 0, they round to tens, hundreds and so on."""
    usual = _usual_places()
    digits = USUAL_DIGITS if _asked_for.get() is None else MOST_DIGITS
    if not 0 < abs(size) < math.inf:
        return usual
    power = math.floor(math.log10(abs(size)) + 1e-9)
    if power < -1:
        return usual - power
    fewest = 0 if abs(size) < HUGE else digits - 1 - power
    return max(fewest, min(usual, digits - 1 - power))


def quantity_places(size: float) -> int:
    """For figures that come from a quantity. Decimals that were asked for are all printed."""
    return UpTo(places(size)) if _asked_for.get() is None else places(size)


def fixed(result: float, places: int | None = None) -> str:
    """A computed figure, rounded as by hand: 0.0625 is 0.063, and nothing is −0.000."""
    to = _usual_places() if places is None else places
    nudged = result + math.copysign(min(abs(result) * 1e-12, 10.0 ** -(to + 3)), result)  # so that halves go up
    printed = f"{nudged:z.{to}f}" if to >= 0 else f"{round(nudged, to):z.0f}"
    is_tiny = abs(float(printed)) < TINY if float(printed) else to > MOST_ZEROS
    if to < 0 or is_tiny:
        printed = f"{Decimal(repr(float(printed))).normalize():e}".replace("+", "") if float(printed) else "0"
    elif isinstance(to, UpTo) and abs(float(printed) - result) <= 10.0 ** -(to + 6):
        printed = _without_last_zeros(printed)
    return printed.replace("-", "−")


def _without_last_zeros(printed: str) -> str:
    return printed.rstrip("0").removesuffix(".") if "." in printed and "e" not in printed else printed


def read(printed: str) -> float:
    """A printed figure, as someone who checks the sum would type it in."""
    return float(printed.replace("−", "-"))


def rounded(value: float, to: int | None = None) -> float:
    return read(fixed(value, to))


def trimmed(value: float, to: int) -> str:
    """With no zeros at the end: 4.72, not 4.720."""
    return _without_last_zeros(fixed(value, to))


def percent_places(share: float) -> int:
    """One decimal, or as many as show that a share is not quite 100%, or not quite 0%."""
    to = 1
    while 0 < share < 1 and to < 9 and rounded(100 * share, to) in (0, 100):
        to += 1
    return to


def bracketed(printed: str) -> str:
    """A negative figure, as it stands after another sign."""
    return f"({printed})" if printed.startswith("−") else printed


def cell(value: Value) -> str:
    """A value from a table, in full."""
    if value is None:
        return BLANK
    if isinstance(value, str):
        return value
    return repr(float(value) + 0.0).removesuffix(".0").replace("-", "−")


def weight(size: float) -> str:
    """As it stands in a formula, where a comma would be misread."""
    return amount(size).replace(",", "")


def share(part: float, whole: float) -> str:
    return f"{weight(part)}/{weight(whole)}"


def read_share(part: float, whole: float) -> float:
    """What the printed share comes to."""
    return read(weight(part)) / read(weight(whole))


def places_of(measure: Impurity, impurity: float) -> int:
    """For the figures of a node with this impurity. Those of classes are always near 1."""
    return quantity_places(impurity) if measure.is_for_quantity else places()


def places_at(at: Node | Working) -> int:
    return places_of(_measure(at), at.impurity)


def figure(value: float, at: Node | Working) -> str:
    """An impurity or a gain, at the scale of the node that it belongs to."""
    return fixed(value, places_at(at))


def apart(first: float, *others: float, at: Node | Working | None = None) -> list[str]:
    """Figures that a sentence compares, with as many decimals as show how the first differs from the others."""
    tie = _measure(at).tie(at.impurity) if at else TIE
    unequal = [other for other in others if abs(other - first) > tie]
    to = places_at(at) if at else places()
    while any(rounded(other, to) == rounded(first, to) for other in unequal):
        to += 1
    return [fixed(one, to) for one in (first, *others)]


def _measure(at: Node | Working) -> Impurity:
    return (at.tree.settings if isinstance(at, Node) else at.settings).impurity


def spread_of(table: Table) -> float:
    """The standard deviation of a table's quantity."""
    if table not in _spreads:
        _spreads[table] = SD.of(table.sums(table.counted_rows))
    return _spreads[table]


def places_among(value: float, spread: float) -> int:
    """Enough to show an amount, and to tell it from others that are so spread out. A rounding error shows as 0."""
    is_noise = abs(value) <= 1e-6 * spread
    return quantity_places(spread if is_noise else min(spread or math.inf, abs(value)))


def quantity(value: float, table: Table) -> str:
    """A mean, a prediction or an error, in the units of the table's target."""
    return trimmed(value, places_among(value, spread_of(table)))


def observed(value: float, table: Table) -> str:
    """A row's own amount: as it was typed, or rounded if it was computed, as a residual is."""
    is_typed = float(f"{value:.12g}") == value
    return cell(value).replace("e−0", "e−") if is_typed else quantity(value, table)
