"""The search for a node's best question. It grows every tree, and gives the pages their working.

The functions marked `@loop` are plain Python, which `common.compiled` has Numba compile for large tables.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dtree_core.common.arrays import Bools, Floats, Ints
from dtree_core.common.compiled import loop, quickest
from dtree_core.learn.columns import NO_LINE, SortedColumns
from dtree_core.learn.lineup import MOST_TRIED, Lineup, choose_set
from dtree_core.learn.lots import draw, lot_of
from dtree_core.learn.offers import OFFER, Notebook, Offer, no_offer, outranks, read, value_of, write
from dtree_core.learn.scan import Scan, best_cut, best_value, branch_for_each_value, leave_out_blanks
from dtree_core.learn.sets import best_set
from dtree_core.learn.sums import Ledger, Total, total_of
from dtree_core.learn.tally import Tally, fill, list_present
from dtree_core.model.impurity import TIE, mass
from dtree_core.model.questions import NO, YES
from dtree_core.model.records import RECORD, Record, Records, Role, yes_or_no
from dtree_core.model.settings import Draw, Settings
from dtree_core.model.table import Features, Table, is_blank

_NO_LINEUP = Lineup.of(Features([], 0), 0)


class Presorted(NamedTuple):
    """The slow part of getting a table ready. It serves any weights and any target, so many trees can share it."""

    tally: Tally
    columns: SortedColumns

    @classmethod
    def of(cls, table: Table, rows: Ints, roots: int = 1) -> "Presorted":
        cells, rows = table.features.cells, rows.astype(np.uint32)
        tally = Tally.of(cells, rows)
        return cls(tally, SortedColumns.of(cells, rows, ~tally.is_tallied, roots))


class Search(NamedTuple):
    """A table and its settings, in the plain numbers that compiled loops can take."""

    cells: Floats  # feature × row
    features: Ints  # those that may be asked about, in any order
    drawn: int  # in a forest, how many of them each node draws; otherwise 0
    seed: int
    is_text: Bools
    has_blanks: Bools
    blank_codes: Floats
    is_many_valued: Bools
    half_ranges: Floats
    ledger: Ledger
    tally: Tally
    columns: SortedColumns
    pieces: Floats  # if blanks are shared, what each of `rows` weighs at its node
    is_in_set: Bools  # for each of `rows`, if its node asks about a set
    lineup: Lineup
    is_multiway: bool
    tries_sets: bool
    shares_blanks: bool  # and there are some
    by_ratio: bool
    max_depth: int
    least_leaf: float
    least_side: float
    least_gain: float
    wants_candidates: bool
    candidates: Records  # if so, each feature's best offer at the node last searched
    notebook: Notebook

    @classmethod
    def of(
        cls,
        table: Table,
        settings: Settings,
        rows: Ints | Presorted,
        roots: int = 1,
        whole: Table | None = None,
    ) -> "Search":
        """If the table is part of a `whole` one, gaps and many values are judged by that."""
        whole, cells = table if whole is None else whole, table.features.cells
        shares_blanks = settings.shares_blanks and bool(whole.features.has_blanks.any())
        ledger = Ledger.of(table, settings.impurity, shares_blanks)
        if isinstance(rows, Presorted):
            tally, columns = rows.tally, rows.columns.of_sample(ledger.weights)
        else:
            tally, columns = Presorted.of(table, rows, roots)
        size, (drawn, seed) = columns.rows.shape[1], settings.draw or Draw(0, 0)
        is_c45 = settings.by_ratio and settings.is_multiway
        return cls(
            cells=cells,
            features=np.arange(len(cells)),
            drawn=drawn,
            seed=seed,
            is_text=table.features.is_text,
            has_blanks=table.features.has_blanks,
            blank_codes=table.features.blank_codes,
            is_many_valued=whole.is_many_valued if is_c45 else np.zeros(len(cells), dtype=bool),
            half_ranges=whole.half_ranges,
            ledger=ledger,
            tally=tally.with_room(ledger.sums.shape[1]),
            columns=columns,
            pieces=np.empty(0),
            is_in_set=np.empty(size, dtype=bool),
            lineup=Lineup.of(table.features, ledger.sums.shape[1]) if settings.tries_sets else _NO_LINEUP,
            is_multiway=settings.is_multiway,
            tries_sets=settings.tries_sets,
            shares_blanks=shares_blanks,
            by_ratio=settings.by_ratio,
            max_depth=size if settings.max_depth is None else int(settings.max_depth),
            least_leaf=settings.least_leaf,
            least_side=max(settings.least_leaf, _one_row(whole)) if shares_blanks else settings.least_leaf,
            least_gain=float(settings.min_gain),
            wants_candidates=settings.by_ratio,
            candidates=np.empty(len(cells), dtype=OFFER),
            notebook=Notebook.of(0),
        )

    @property
    def rows(self) -> Ints:
        """In such an order that each node's are one stretch."""
        return np.asarray(self.columns.rows[-1])

    @property
    def size(self) -> int:
        """In cells. A long, narrow table counts for more, since its tree can be as deep as the table is long."""
        cells = max(len(self.features), 10) * len(self.rows)
        if self.tries_sets:
            values = np.diff(self.lineup.firsts, append=len(self.lineup.codes))
            cells += int((2 ** values.clip(max=MOST_TRIED)).sum()) * len(self.rows) // 100
        return cells

    def weights_at(self, node: Record) -> tuple[Ints, Floats]:
        """The node's rows, in the table's order, and what each weighs there."""
        order = node["start"] + self.rows[node["start"] : node["stop"]].argsort()
        rows = self.rows[order].astype(int)
        return rows, self.pieces[order] if len(self.pieces) else self.ledger.weights[rows]

    def root(self, count: int = 1) -> Records:
        """A level of one node that has all the rows; or of several that share them equally."""
        level, each = np.zeros(count, dtype=RECORD), len(self.rows) // count
        level["start"] = np.arange(count) * each
        level["stop"] = level["start"] + each
        return level

    def choose(self, level: Records) -> None:
        quickest(choose_questions, self.size)(self, level)


# Is given the nodes so far and, among them, the newest level, whose questions it may change before they are asked.
Review = Callable[[Search, Records, Records], None]


def _one_row(table: Table) -> float:
    """No branch is made for mere pieces of rows."""
    return min(1.0, float(table.weights[table.counted_rows].min())) * (1 - 1e-9)


@loop
def choose_questions(search: Search, level: Records) -> None:
    """Give each node its figures, and then its question, or the reason why it has none."""
    for index in range(len(level)):
        node = level[index]
        start, stop = node["start"], node["stop"]
        rows = search.columns.rows[-1, start:stop]
        for at, weight in enumerate(search.pieces[start:stop]):
            search.ledger.weights[rows[at]] = weight
        total = total_of(search.ledger, rows)
        node["weight"] = total.exact_weight
        node["impurity"] = total.mass / total.weight
        node["prediction"] = total.prediction
        is_deepest = node["depth"] >= search.max_depth
        best = no_offer() if total.is_pure or is_deepest else _best_question(search, total, start, stop)
        if total.is_pure or is_deepest:
            node["role"] = Role.PURE if total.is_pure else Role.MAX_DEPTH
        elif best.feature < 0:
            node["role"] = Role.MIN_LEAF if search.least_side else Role.INSEPARABLE
        elif search.least_gain and best.gain < search.least_gain - total.tie:
            node["role"] = Role.MIN_GAIN
        else:
            node["role"], node["feature"] = best.role, best.feature
            node["value"], node["blanks"] = value_of(best), best.blanks
            if best.role == Role.ONE_OF:
                choose_set(search.lineup, best.feature, best.high)
                for at, row in enumerate(rows):
                    search.is_in_set[start + at] = search.lineup.is_chosen[int(search.cells[best.feature, row])]
        if index < len(search.notebook.ends):
            search.notebook.ends[index] = search.notebook.filled[0]


@loop
def branch_taken(node: Record, x: float, is_in_set: bool) -> int:
    """Of a row that the node was grown on. At a multiway question this is its code, which sorts as its branch does."""
    if node["role"] <= Role.EQUALS:
        return yes_or_no(node, x)
    if node["role"] == Role.ONE_OF:
        return YES if is_in_set else NO
    return int(x)


@loop
def _best_question(search: Search, total: Total, start: int, stop: int) -> Offer:
    best, rows, features = no_offer(), search.columns.rows[-1, start:stop], search.features
    if search.drawn and search.wants_candidates:
        for candidate in search.candidates:
            write(best, candidate)
    tried, wanted = 0, search.drawn or len(features)
    while best.feature < 0 and tried < len(features):  # if none that a node has drawn separates its rows, it draws on
        if search.drawn:
            draw(features, tried, wanted, lot_of(search.seed, rows))
        fill(search.tally, search.ledger, rows, len(total.sums), features[tried:wanted])
        for feature in features[tried:wanted]:
            offer = _offer(search, _scan(search, total, start, stop, feature), best.gain)
            if search.wants_candidates:
                write(offer, search.candidates[feature])
            if offer.feature >= 0 and outranks(offer, best, offer.gain - best.gain, total.tie):
                best = offer
        tried, wanted = wanted, wanted + 1
    if not search.drawn:
        _move_to_the_front(best.feature, features)
    return _best_by_ratio(search) if search.by_ratio else best


@loop
def _offer(search: Search, scan: Scan, to_beat: float) -> Offer:
    """One feature's best question."""
    if not len(scan.rows) or scan.ranks[0] == scan.ranks[-1]:  # all the rows have one value
        return no_offer()
    if not search.is_text[scan.feature]:
        return best_cut(scan, -math.inf if search.wants_candidates else to_beat)
    if search.is_multiway:
        return branch_for_each_value(scan)
    return best_set(scan, search.lineup) if search.tries_sets else best_value(scan)


@loop
def _move_to_the_front(winner: int, features: Ints) -> None:
    """Recent winners are tried first. They often set a high bar, which lets the scan pass over more cuts."""
    for at in range(len(features) - 1, 0, -1):
        if features[at] == winner:
            features[at], features[at - 1] = features[at - 1], winner


@loop
def _best_by_ratio(search: Search) -> Offer:
    """C4.5's rule: of the candidates that gain at least the mean, the one with the highest gain ratio."""
    best, least_gain = no_offer(), mean_gain(search) - TIE
    for feature in search.features:
        offer = read(search.candidates[feature])
        if offer.gain >= least_gain and outranks(offer, best, offer.score - best.score, TIE):
            best = offer
    return best


@loop
def mean_gain(search: Search) -> float:
    """Of the candidates. A many-valued feature gains much by chance, so it is left out, unless all are such."""
    for leaves_out_many_valued in (True, False):
        gains, count = 0.0, 0
        for feature in search.features:
            offer = read(search.candidates[feature])
            if offer.feature >= 0 and not (leaves_out_many_valued and search.is_many_valued[feature]):
                gains += offer.gain
                count += 1
        if count:
            return gains / count
    return 0.0


@loop
def _scan(search: Search, total: Total, start: int, stop: int, feature: int) -> Scan:
    line = search.columns.line_of[feature]
    if line == NO_LINE:
        rows = ranks = search.tally.present[: list_present(search.tally, feature)]
        x = search.tally.values
    else:
        rows, ranks = search.columns.rows[line, start:stop], search.columns.ranks[line, start:stop]
        x = search.cells[feature]
    scan = _scan_of(search, total, feature, rows, ranks, x, total.sums, total.weight, total.mass)
    if not (search.shares_blanks and is_blank(x[rows[-1]], search.blank_codes[feature])):
        return scan
    sums = search.ledger.sums[3, : len(total.sums)]
    known, weight = leave_out_blanks(scan, search.blank_codes[feature], sums)
    own_mass = mass(search.ledger.measure, weight, sums, total.noise) if known else 0.0
    return _scan_of(search, total, feature, rows[:known], ranks[:known], x, sums, weight, own_mass)


@loop
def _scan_of(
    search: Search,
    total: Total,
    feature: int,
    rows: Ints,
    ranks: Ints,
    x: Floats,
    sums: Floats,
    weight: float,
    own_mass: float,
) -> Scan:
    has_blanks = search.has_blanks[feature] and not search.shares_blanks and math.isnan(x[rows[-1]])
    return Scan(
        feature=feature,
        rows=rows,
        ranks=ranks,
        x=x,
        is_tallied=search.columns.line_of[feature] == NO_LINE,
        has_blanks=has_blanks,
        half_range=search.half_ranges[feature],
        yes=search.ledger.sums[1, : len(sums)],
        no=search.ledger.sums[2, : len(sums)],
        total=total,
        sums=sums,
        weight=weight,
        mass=own_mass,
        ledger=search.ledger,
        tally=search.tally,
        least_leaf=search.least_leaf,
        least_side=search.least_side,
        by_ratio=search.by_ratio,
        notebook=search.notebook,
    )
