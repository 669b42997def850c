"""A whole worked answer: how the table was read, and then every node in turn."""

from collections.abc import Iterator, Sequence

import numpy as np

from dtree_core.common.phrases import capital, count, listing
from dtree_core.explain import contest, formulas, sentences, words
from dtree_core.explain.steps import Block, Grid, Heading, Label, Step
from dtree_core.explain.words import cell, fixed
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.settings import Settings
from dtree_core.model.tree import Node, Tree
from dtree_core.tables.guess import KINDS
from dtree_core.tables.sheet import Sheet

MOST_CUTS, MOST_NODES, MOST_NAMES = 24, 100, 15  # written out; the rest are counted


def how_it_was_read(sheet: Sheet) -> list[str]:
    said = [f"{count(len(sheet), 'row')}. The target is “{sheet.target}”."]
    if not sheet.had_header:
        said.append("The first row was read as data, so the columns have plain names.")
    for kind, title in KINDS.items():
        if names := sheet.having(kind):
            said.append(f"{title}: {listing(names)}.")
    return [" ".join(said), *sheet.notes]


def rows_left_out(sheet: Sheet) -> list[str]:
    if (lines := sheet.table.lines) is None:
        return []
    missing = [str(line + 1) for line in np.setdiff1d(np.arange(len(sheet)), lines).tolist()]
    verb = "has" if len(missing) == 1 else "have"
    return [f"{count(len(missing), 'row')} left out: row {listing(missing, 5)} {verb} no “{sheet.target}”."]


def method(settings: Settings) -> str:
    impurity, score = settings.impurity.name, settings.scoring.score_name
    parts = [f"{impurity} and {score}" if settings.impurity.is_in_bits else impurity]
    parts.append(f"{settings.splits} splits")
    if settings.max_depth is not None:
        parts.append(f"depth at most {settings.max_depth}")
    if settings.min_leaf > 1:
        parts.append(f"at least {settings.min_leaf} rows a leaf")
    if settings.min_gain:
        parts.append(f"gain at least {settings.min_gain:g}")
    return capital(", ".join(parts))


def table_grid(tree: Tree, most_rows: int = 200, most_columns: int = 15) -> list[Block]:
    table = tree.table
    shown = list(table.features)[:most_columns]
    rows: list[Sequence[str | Label]] = [
        [table.row_name(row), *(cell(column.value(row)) for column in shown), Label(int(table.y[row]))]
        for row in range(min(len(table), most_rows))
    ]
    return [
        Grid(["Row", *(column.name for column in shown), table.target.name], rows),
        *sentences.cut_short(len(rows), len(table), "rows"),
        *sentences.cut_short(len(shown), len(table.features), "features"),
    ]


def plan(settings: Settings) -> Iterator[str]:
    """What the sums are for, and what their letters mean."""
    name = settings.impurity.name
    yield (
        f"At each node, we first measure how mixed the classes are. That is the {name}, written "
        f"{settings.impurity.letter}. In its formula, each p is one class's share of the rows, and Σ means “add up”."
    )
    if settings.impurity.is_in_bits:
        yield formulas.ZERO_TERM
    yield (
        f"Then we try questions. We weight each branch's {name} by its share of the rows, nₖ/n, and add them up. "
        f"The {settings.scoring.gain_name} is how much the {name} dropped."
    )


def node_by_node(tree: Tree) -> Iterator[Block]:
    """The whole worked answer, node by node."""
    if tree.depth:
        yield from plan(tree.settings)
        yield contest.rule(tree.settings)
    for node in map(tree.node, range(min(len(tree), MOST_NODES))):
        yield Heading(f"Node {node.index + 1}: {words.address(node)}")
        yield f"This node holds {_rows(node)}: {sentences.census(node)}."
        yield formulas.impurity(node.counts, tree.settings.scoring, symbols=not node.index)
        if node.question:
            yield from _contest(node)
        else:
            yield sentences.about_a_leaf(node)
    yield from sentences.cut_short(MOST_NODES, len(tree), "nodes with their working, those nearest the root")


def _rows(node: Node) -> str:
    if node.size > MOST_NAMES:
        return count(node.size, "row")
    names = [node.tree.table.row_name(row) for row in node.rows]
    return f"{count(node.size, 'row')} ({listing(names, MOST_NAMES)})"


def _contest(node: Node) -> Iterator[Block]:
    working = Working.of(node)
    for at, split in enumerate(contest.leading(working, node.question)):
        yield Heading(f"What if we split on “{words.asks(split.question, working.whole)}”?", level=3)
        yield from every_cut(split.question.feature, working)
        yield from sentences.branches(split, working)
        yield from each_branch(split, working)
        yield from formulas.score(split, working.settings.scoring, symbols=not (node.index or at))
    yield Heading("Which question wins?", level=3)
    yield from contest.candidates(node, working)
    yield " ".join(contest.choice(node, working))


def each_branch(split: Split, working: Working) -> list[Step]:
    """Each branch's own sum, term by term."""
    scoring = working.settings.scoring
    names = (f"{scoring.impurity.letter}({words.answer(split.question, at)})" for at in range(len(split.counts)))
    return [
        formulas.impurity(counts, scoring, name, symbols=False)
        for name, counts in zip(names, split.counts[: sentences.MOST_BRANCHES], strict=False)
    ]


def every_cut(feature: str, working: Working) -> list[Block]:
    """All of a feature's questions; if there are too many, those around the best."""
    sweep = working.sweep(feature)
    if len(sweep.gain) < 2:
        return []
    first = max(0, min(int(sweep.gain.argmax()) - MOST_CUTS // 2, len(sweep.gain) - MOST_CUTS))
    shown = sweep.take(np.arange(first, min(first + MOST_CUTS, len(sweep.gain))))
    rows = [
        [words.asks(question, working.whole), fixed(working.impurity - gain), fixed(gain)]
        for question, gain in zip(working.questions(shown), shown.gain.tolist(), strict=True)
    ]
    header = ["Question tried", f"{capital(working.settings.impurity.name)} left", "Gain"]
    return [
        f"There is more than one question to ask about {feature}, so we compare them first.",
        Grid(header, rows),
        *sentences.cut_short(len(rows), len(sweep.gain), "questions, those around the highest gain"),
    ]
