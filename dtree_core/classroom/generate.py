"""Made-up tables that can be worked by hand and have one right answer.

Most random tables have a tie somewhere. So a batch is drawn and grown together, as so many roots, and only the few
that get through that sieve are looked at closely.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.classroom.themes import Theme, theme_for
from dtree_core.common import compiled
from dtree_core.common.arrays import Bools, Floats, Ints
from dtree_core.common.errors import InputError
from dtree_core.learn.grower import grow_tree, grow_under_review
from dtree_core.learn.offers import Notebook
from dtree_core.learn.search import Search
from dtree_core.learn.working import Working
from dtree_core.model.impurity import TIE
from dtree_core.model.records import Records, Role
from dtree_core.model.routing import trace
from dtree_core.model.settings import Settings
from dtree_core.model.table import Column, Table
from dtree_core.tables.assemble import text_column
from dtree_core.tables.cases import read_case
from dtree_core.tables.grids import text_grid
from dtree_core.tables.sheet import Sheet

BATCH = 50  # tables
MOST_DRAWS_EACH = 4_000  # tables drawn for each one kept, before a request counts as out of reach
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

    def __post_init__(self) -> None:
        theme_for(self.theme, self.settings.criterion)
        for name, (least, most) in RANGES.items():
            if not least <= getattr(self, name) <= most:
                raise InputError(f"The {name} must be from {least:,} to {most:,}, not {getattr(self, name)}.")


def generate(request: Request) -> list[Lesson]:
    """Different tables, each with a new case. The same request gives the same tables."""
    theme = theme_for(request.theme)
    request = replace(request, settings=theme.limited(theme.suit(request.settings), request.depth))
    random = np.random.default_rng(request.seed)
    found: dict[Hashable, Lesson] = {}
    drawn = 0
    while len(found) < request.count:
        if drawn > MOST_DRAWS_EACH * (len(found) + 4):
            raise InputError(
                f"Too few tables of {request.rows} rows and {request.features} features need depth {request.depth} "
                f"and have no near-tie in {request.settings.scoring.score_name}. "
                "Ask for less depth, more rows, fewer sheets or another method."
            )
        with compiled.job(drawn * request.rows):  # the longer it takes, the more compiling repays
            for ranks, y, case in _promising_tables(request, theme, random):
                identity = tuple(sorted(map(tuple, np.column_stack([ranks, y]).tolist())))
                if identity not in found and len(found) < request.count:
                    lesson = _lesson(request, theme, ranks, y, case)
                    if _has_one_right_answer(lesson, request.depth):
                        found[identity] = lesson
        drawn += BATCH
    return list(found.values())


def _promising_tables(request: Request, theme: Theme, random: np.random.Generator) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Each is the rank of every cell among its feature's values, each row's target, and the new case's ranks."""
    features = list(theme.features.items())[: request.features]
    widths = np.array([len(values) for _, values in features])
    drawn = random.integers(widths, size=(BATCH, request.rows + 1, request.features))
    ranks, case = drawn[:, 1:], drawn[:, 0]
    # The target follows a weighted sum of the features, so no table says that high income gets a loan refused.
    leaning = (ranks / (widths - 1) * random.uniform(0.2, 1, size=(BATCH, 1, request.features))).sum(axis=2)
    y = theme.draw(leaning, random)

    columns = [
        text_column(name, ranks[..., at].ravel(), [str(value) for value in values])
        if isinstance(values[0], str)
        else Column(name, np.array(values, dtype=float)[ranks[..., at].ravel()])
        for at, (name, values) in enumerate(features)
    ]
    batch = Table.of(columns, theme.target_of(y.ravel()))
    is_promising = _sieve(batch, request) & np.ptp(ranks, axis=1).all(axis=1)
    return ((ranks[at], y[at], case[at]) for at in np.flatnonzero(is_promising))


def _sieve(batch: Table, request: Request) -> Bools:
    """For each table of a batch: has it the depth, and at each node one question that gains clearly the most?"""
    search = Search.of(batch, replace(request.settings, max_depth=request.depth), batch.counted_rows, roots=BATCH)
    search = search._replace(notebook=Notebook.of(search.size, nodes=len(batch)))
    depths, is_spoiled = np.zeros(BATCH, dtype=int), np.zeros(BATCH, dtype=bool)

    def review(search: Search, _: Records, level: Records) -> None:
        gains = search.notebook.written["gain"]
        table_of = level["start"] // request.rows
        node_of = search.notebook.ends[: len(level)].searchsorted(np.arange(len(gains)), side="right")
        best = np.zeros(len(level))
        np.maximum.at(best, node_of, gains)
        bar = best - _margin(request.settings, level["impurity"])
        near_best = np.bincount(node_of, gains > bar[node_of], len(level))
        is_spoiled[table_of[~np.isin(level["role"], _endings(request.settings)) & (near_best != 1)]] = True
        level["role"][is_spoiled[table_of]] = Role.UNSPLIT
        depths[table_of] = level["depth"]
        search.notebook.filled[0] = 0

    grow_under_review(search, search.root(BATCH), review)
    return np.asarray(~is_spoiled & (depths == request.depth))


def _margin(settings: Settings, impurity: Floats | float) -> Floats | float:
    """A winner's least lead, at a node of this impurity."""
    if settings.impurity.is_for_quantity:
        return np.maximum(0.03 * impurity, 0.05)
    return 0.02 if settings.impurity.is_in_bits else 0.01


def _endings(settings: Settings) -> list[Role]:
    """The reasons that a leaf may have."""
    return [Role.PURE] if settings.max_depth is None else [Role.PURE, Role.MAX_DEPTH]


def _has_one_right_answer(lesson: Lesson, depth: int) -> bool:
    tree = grow_tree(lesson.sheet.table, lesson.settings)
    if tree.depth != depth or not np.isin(tree.role[tree.fanout == 0], _endings(lesson.settings)).all():
        return False
    if any(turn.had_no_branch for turn in trace(tree, read_case(lesson.case, tree.table)).turns):
        return False
    return all(_leads_clearly(Working.of(node)) for node in tree if node.question)


def _leads_clearly(working: Working) -> bool:
    """Whether the winner gains something, and no rounding on the way could make another question seem its equal."""
    winner = working.winner
    margin = _margin(working.settings, working.impurity)
    assert winner
    least_gain = working.mean_gain if working.settings.by_ratio else 0.0
    if winner.gain < margin or TIE < winner.gain - least_gain < margin / 4:
        return False
    near = 0
    for name in working.table.columns:
        offers = working.sweep(name).offers
        if name == winner.question.feature:
            is_near = offers["gain"] > winner.gain - margin
        else:
            is_near = (offers["score"] > winner.score - margin) & (offers["gain"] > least_gain - margin)
        near += int(is_near.sum())
    return near == 1


def _lesson(request: Request, theme: Theme, ranks: Ints, y: Ints, case: Ints) -> Lesson:
    features = list(theme.features.items())[: request.features]
    names = [name for name, _ in features]

    def typed(row: Ints) -> list[str]:
        return [str(values[rank]) for (_, values), rank in zip(features, row, strict=True)]

    grid = text_grid(
        [[*typed(row), theme.typed(own)] for row, own in zip(ranks, y, strict=True)], [*names, theme.target]
    )
    sheet = Sheet(
        grid,
        theme.target,
        {name: "text" if isinstance(values[0], str) else "number" for name, values in features}
        | {theme.target: "number" if theme.is_quantity else "text"},
        is_quantity=theme.is_quantity,
    )
    story = Story(f"Practice: {request.theme}", source="This table is made up.")
    return Lesson(story, sheet, request.settings, case=dict(zip(names, typed(case), strict=True)))
