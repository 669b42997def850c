"""Made-up tables that can be worked by hand and have one right answer.

Most random tables have a tie somewhere, so thousands are drawn and grown together, as the roots of one
forest, and the few clean ones are kept.
"""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.common.arrays import Bools, Ints
from dtree_core.common.errors import InputError
from dtree_core.common.paths import DATA
from dtree_core.learn.grower import Layer, grow_layers
from dtree_core.learn.level import Level
from dtree_core.learn.search import Offers, Search, mean_gains
from dtree_core.model.criteria import TIE
from dtree_core.model.settings import Settings
from dtree_core.model.table import Column, Table
from dtree_core.model.tree import Role
from dtree_core.tables import frames
from dtree_core.tables.sheet import Sheet, text_grid

MARGIN = {"entropy": 0.02, "gain-ratio": 0.02, "gini": 0.01}  # a winner's least lead
BATCH = 2_000
MOST_DRAWS_EACH = 4_000  # tables drawn for each one kept, before a request counts as out of reach
RANGES = {"rows": (6, 30), "features": (2, 6), "depth": (1, 4), "count": (1, 500), "seed": (0, 2**31 - 1)}


@dataclass(frozen=True)
class Theme:
    """Each feature's values run from the one that most suggests the first class to the second."""

    target: str
    classes: list[str]
    features: dict[str, list[str] | list[int]]


@cache
def themes() -> dict[str, Theme]:
    paths = sorted((DATA / "themes").glob("*.toml"))
    return {path.stem: Theme(**tomllib.loads(path.read_text(encoding="utf-8"))) for path in paths}


@dataclass(frozen=True)
class Request:
    theme: str = "loans"
    rows: int = 10
    features: int = 3
    depth: int = 2
    count: int = 1
    seed: int = 1
    settings: Settings = field(default_factory=Settings)

    def __post_init__(self) -> None:
        if self.theme not in themes():
            raise InputError(f"There is no theme “{self.theme}”. The themes are {', '.join(themes())}.")
        for name, (least, most) in RANGES.items():
            if not least <= getattr(self, name) <= most:
                raise InputError(f"The {name} must be from {least:,} to {most:,}, not {getattr(self, name)}.")


def generate(request: Request) -> list[Lesson]:
    """Different tables, each with a new case. The same request gives the same tables."""
    theme, random = themes()[request.theme], np.random.default_rng(request.seed)
    found: dict[bytes, Lesson] = {}
    drawn = 0
    while len(found) < request.count:
        if drawn > MOST_DRAWS_EACH * (len(found) + 4):
            raise InputError(
                f"Too few tables of {request.rows} rows and {request.features} features need depth {request.depth} "
                "and have no near-tie. Ask for less depth, more rows or fewer sheets."
            )
        drawn += BATCH
        for ranks, y, case in _clean_tables(request, theme, random):
            identity = np.sort((ranks * 8 ** np.arange(request.features)).sum(axis=1) * 2 + y).tobytes()
            if identity not in found and len(found) < request.count:
                found[identity] = _lesson(request, theme, ranks, y, case)
    return list(found.values())


def _clean_tables(request: Request, theme: Theme, random: np.random.Generator) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Each is the rank of every cell among its feature's values, each row's class, and the new case's ranks."""
    features = list(theme.features.items())[: request.features]
    widths = np.array([len(values) for _, values in features])
    drawn = random.integers(widths, size=(BATCH, request.rows + 1, request.features))
    ranks, case = drawn[:, 1:], drawn[:, 0]
    # The class follows a weighted sum of the features, so no table says that high income gets a loan refused.
    leaning = (ranks / (widths - 1) * random.uniform(0.2, 1, size=(BATCH, 1, request.features))).sum(axis=2)
    border = np.sort(leaning)[np.arange(BATCH), (random.uniform(0.3, 0.6, BATCH) * request.rows).astype(int)]
    y = (leaning > border[:, None]).astype(int)

    columns = tuple(
        frames.text_column(name, ranks[..., at].ravel(), [str(value) for value in values])
        if isinstance(values[0], str)
        else Column(name, np.array(values, dtype=float)[ranks[..., at].ravel()])
        for at, (name, values) in enumerate(features)
    )
    search = Search(Table(columns, theme.target, tuple(theme.classes), y.ravel()), request.settings)
    depth, spoiled = np.zeros(BATCH, dtype=int), np.ptp(ranks, axis=1).min(axis=1) == 0

    def review(layers: list[Layer], level: Level, winners: Offers) -> Offers:
        table_of = np.zeros(len(level), dtype=int)
        table_of[level.node] = level.rows // request.rows
        depth[table_of] = len(layers)
        spoiled[table_of[~_clear_lead(search, level, winners) | (len(layers) > request.depth)]] = True
        return winners.take(~spoiled[table_of[winners.node]])

    grow_layers(search, np.arange(BATCH).repeat(request.rows), BATCH, review)
    return ((ranks[at], y[at], case[at]) for at in np.flatnonzero(~spoiled & (depth == request.depth)))


def _clear_lead(search: Search, level: Level, winners: Offers) -> Bools:
    """For each node: has it a winner that gains something and that no other question comes near?"""
    margin, nodes = MARGIN[search.settings.criterion], len(level)
    gain, score, feature = np.zeros((3, nodes))
    gain[winners.node], score[winners.node], feature[winners.node] = (winners.gain, winners.score, winners.feature)
    least_gain, near = np.zeros(nodes), np.zeros(nodes)
    if search.settings.criterion == "gain-ratio":
        means = mean_gains(search.candidates(level))
        least_gain[: len(means)] = means
        near += (gain > least_gain + TIE) & (gain < least_gain + margin / 4)
    for at in range(len(search.table.features)):
        offers = search.every_question(level, at)
        node = offers.node
        rival = (offers.score > score[node] - margin) & (offers.gain > least_gain[node] - margin)
        own = offers.gain > gain[node] - margin
        # With two values left, `x = a` and `x = b` are the same question.
        mirrored = (offers.role == Role.EQUALS) & (np.bincount(node, minlength=nodes)[node] == 2)
        near += np.bincount(node, np.where(feature[node] == at, own, rival) / (1 + mirrored), nodes)
    return np.asarray((near == 1) & (gain >= margin))


def _lesson(request: Request, theme: Theme, ranks: Ints, y: Ints, case: Ints) -> Lesson:
    features = list(theme.features.items())[: request.features]
    names = [name for name, _ in features]

    def typed(row: Ints) -> list[str]:
        return [str(values[rank]) for (_, values), rank in zip(features, row, strict=True)]

    grid = text_grid(
        [[*typed(row), theme.classes[label]] for row, label in zip(ranks, y, strict=True)], [*names, theme.target]
    )
    sheet = Sheet(
        grid,
        theme.target,
        {name: "text" if isinstance(values[0], str) else "number" for name, values in features}
        | {theme.target: "text"},
    )
    story = Story(f"Practice: {request.theme}", source="This table is made up.")
    return Lesson(story, sheet, request.settings, case=dict(zip(names, typed(case), strict=True)))
