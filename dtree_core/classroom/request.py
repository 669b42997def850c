"""What a lecturer asks of a set of worksheets."""

from dataclasses import dataclass, field

from dtree_core.classroom.own_rows import OwnRows
from dtree_core.classroom.themes import Theme, theme_for
from dtree_core.classroom.topics import TOPICS
from dtree_core.common.errors import InputError
from dtree_core.common.lazy import cached_property
from dtree_core.model.settings import Settings, check_choice
from dtree_core.tables.sheet import Sheet

RANGES = {"rows": (6, 30), "features": (2, 6), "depth": (1, 4), "count": (1, 500), "seed": (0, 2**31 - 1)}


@dataclass(frozen=True)
class Request:
    theme: str = "loans"
    rows: int = 10
    features: int = 3
    depth: int = 2
    count: int = 1
    seed: int = 1
    settings: Settings = field(default_factory=Settings)
    topic: str = "tree"
    table: Sheet | None = None  # the lecturer's own, in place of the theme

    def __post_init__(self) -> None:
        if self.table is None:
            theme_for(self.theme, self.settings.criterion)
        for name, (least, most) in RANGES.items():
            if not least <= getattr(self, name) <= most:
                raise InputError(f"The {name} must be from {least:,} to {most:,}, not {getattr(self, name)}.")
        check_choice("topic", self.topic, tuple(TOPICS))
        TOPICS[self.topic].check(self.depth, self.settings)

    @cached_property
    def source(self) -> Theme | OwnRows:
        """Where the rows come from."""
        return theme_for(self.theme) if self.table is None else OwnRows(self.table.table, self.rows, self.features)
