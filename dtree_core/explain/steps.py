"""What an explanation is made of. The page, the terminal and the handout each print these their own way."""

from collections.abc import Sequence
from dataclasses import dataclass

from dtree_core.common.arrays import Ints
from dtree_core.explain.words import fixed


@dataclass(frozen=True)
class Step:
    """One calculation: `name = symbols = numbers = result`. Only the name may hold the user's text."""

    name: str
    symbols: str
    numbers: str  # arithmetic in + − × ÷ / ² log₂; a sum that is cut short holds "…"
    value: float
    by_hand: float | None = None  # what `numbers` comes to, where its terms are rounded
    of_class: int | None = None
    places: int = 3

    @property
    def result(self) -> str:
        return fixed(self.value, self.places)

    @property
    def relation(self) -> str:
        return "=" if self.by_hand is None or fixed(self.by_hand, self.places) == self.result else "≈"


@dataclass(frozen=True, eq=False)
class Mix:
    """How many rows there are of each class."""

    counts: Ints
    brief: bool = False  # markers alone, without the classes' names


@dataclass(frozen=True)
class Label:
    """A class, by its position; printed with its marker and colour."""

    of_class: int


Cell = str | Mix | Label


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    marked: int | None = None  # the row that wins


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


Block = str | Step | Grid | Heading  # a `str` is a paragraph
