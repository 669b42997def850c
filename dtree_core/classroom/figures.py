"""A number as a learner types it, and how exact it has to be."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

from dtree_core.common.errors import InputError
from dtree_core.tables import cells

MOST_TYPED = 40  # characters


@dataclass(frozen=True)
class Scale:
    """The size of a sum's figures. An answer must be right to a hundredth of the unit."""

    unit: float = 1.0
    has_units: bool = False  # those of a quantity, in which 12% is 12

    @classmethod
    def of(cls, size: float) -> "Scale":
        """For amounts of about this size, which are then wanted to three digits."""
        power = math.floor(math.log10(size) + 1e-9) if 0 < size < math.inf else 0
        return cls(10.0 ** max(power, -300), has_units=True)

    @property
    def step(self) -> float:
        return self.unit / 100


PLAIN = Scale()


@dataclass(frozen=True)
class Figure:
    """A typed number, and how far from the truth its last digit lets it be."""

    value: float
    tolerance: float

    @classmethod
    def read(cls, typed: str, scale: Scale = PLAIN, near: float = 1.0) -> "Figure":
        """1,250 may be a little over one, or over a thousand. It is whichever is more like `near`."""
        text = re.sub(r"(?i)^[=≈~]|bits?$|\s", "", typed.strip())[:MOST_TYPED]
        top, slash, bottom = re.sub(r"[×x*]10\^", "e", text).partition("/")
        tops, divisors = _readings(top), _readings(bottom if slash else "1")
        if not tops or not any(divisors):
            raise InputError("That is not a number. Type one such as 0.247, 0,247, .25 or 3/8.")
        percent = 100 if text.endswith("%") and not scale.has_units else 1

        def unlikeness(value: float) -> float:
            return abs(math.log(abs(value) + scale.step) - math.log(abs(near) + scale.step))

        value = min((one / divisor / percent for one in tops for divisor in divisors), key=unlikeness)
        step = scale.step / 10 if slash else min(_last_place(top, value), scale.step)
        return cls(value, step / 2 + 1e-12 * scale.unit + 4 * math.ulp(near))

    def is_among(self, values: Iterable[float], leeway: float = 0.0) -> bool:
        return any(abs(value - self.value) <= max(self.tolerance, leeway) for value in values)


def _readings(text: str) -> list[float]:
    values = [cells.measure(text, ".")[0]]
    if "," in text:
        values.append(cells.measure(text, ",")[0])
    return [value for value in values if value is not None and not math.isnan(value)]


def _last_place(text: str, value: float) -> float:
    """What 1 is worth in the last digit that was typed. The zeros that end a whole number do not count."""
    written = re.split(r"(?i)(?<=[\d.,])e", text)[0]
    digits = re.sub(r"\D", "", written)
    if not value:
        return 10.0 ** -len(re.sub(r"^[^.,]*|\D", "", written)) if len(digits) > 1 else math.inf
    place = float(f"{abs(value) / int(digits):.0e}")
    return place if place < 1 else place * 10.0 ** (len(digits) - len(digits.rstrip("0")))
