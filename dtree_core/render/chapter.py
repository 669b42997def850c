"""What step 2 is made of, whether it is about classes or a quantity."""

from collections.abc import Sequence
from dataclasses import dataclass

from dtree_core.explain.steps import Block
from dtree_core.render.film import Showing


@dataclass(frozen=True, eq=False)
class Chapter:
    game: Showing
    meaning: str
    blocks: Sequence[Block]  # why the formula is what it is, and then its sum
    what_if: Sequence[Block] = ()  # these lead up to the experiment
    experiment: Showing | None = None
    compares_measures: bool = False  # whether the other measures can be drawn beside this one
