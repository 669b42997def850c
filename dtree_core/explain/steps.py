"""What an explanation is made of. The page, the terminal and the handout each print these their own way."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from dtree_core.common.arrays import Ints, Numbers
from dtree_core.explain import figures
from dtree_core.explain.figures import fixed, read, rounded


@dataclass(frozen=True)
class Step:
    """One calculation: `name = symbols = numbers = terms = result`. Only the name may hold the user's text."""

    name: str
    symbols: str
    numbers: str  # arithmetic in + − × ÷ / ² √ log₂ max; a sum that is cut short holds "…"
    value: float
    by_hand: float | None = None  # what the last line comes to, where its figures are rounded
    of_class: int | None = None
    places: int = field(default_factory=figures.places)
    terms: str = ""  # `numbers` again, with each term worked out
    parts: tuple["Step", ...] = ()  # where the figures of the last line come from, in their order
    written: str = ""  # how a part stands in the `numbers` above it, if not as its result
    note: str = ""
    # The table's rows that it is about; if None, those of the step above. `of_class` narrows them to one class.
    rows: Ints | None = field(default=None, compare=False)

    @property
    def result(self) -> str:
        return fixed(self.value, self.places)

    @property
    def relation(self) -> str:
        return "=" if self.by_hand is None or rounded(self.by_hand, self.places) == read(self.result) else "≈"


@dataclass(frozen=True, eq=False)
class Mix:
    """How many rows there are of each class."""

    counts: Numbers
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
    about: Sequence[int] = ()  # for each of `rows`, the table's row that it is about, if they are about any


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


Block = str | Step | Grid | Heading  # a `str` is a paragraph
