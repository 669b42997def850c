"""A whole worked answer: how the table was read, and then every node in turn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from dtree_core.common.phrases import amount, capital, count, listing
from dtree_core.explain import blanks, contest, formulas, sentences, words
from dtree_core.explain.steps import Block, Cell, Grid, Heading, Step
from dtree_core.explain.targets import wording
from dtree_core.explain.words import cell
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.predictor import Model
from dtree_core.model.settings import Scoring, Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Node, Tree
from dtree_core.tables.guess import KINDS
from dtree_core.tables.sheet import Sheet

MOST_CUTS, MOST_NODES, MOST_NAMES = 24, 100, 15  # written out; the rest are counted


def how_it_was_read(sheet: Sheet) -> list[str]:
    said = [f"{count(len(sheet), 'row')}."]
    counted = listing([f"“{name}”" for name in sheet.counts])
    if sheet.counts_classes:
        said.append(f"{counted} are the classes, and say how many of each a row stands for.")
    else:
        said.append(f"The target is “{sheet.target}”{', a quantity' if sheet.is_quantity else ''}.")
        if counted:
            said.append(f"{counted} says how much each row counts.")
    if not sheet.had_header:
        said.append("The first row was read as data, so the columns have plain names.")
    for kind, title in KINDS.items():
        if names := sheet.having(kind):
            said.append(f"{title}: {listing(names)}.")
    return [" ".join(said), *sheet.notes]


def opening(model: Model, sheet: Sheet | None) -> list[str]:
    """What the table holds. One that came from a DataFrame has no sheet."""
    if sheet is not None:
        return [*how_it_was_read(sheet), *rows_left_out(sheet)]
    table = model.table
    rows = count(len(table.counted_rows), "row") if isinstance(model, Ensemble) else words.holding(model.root)
    return [f"{rows}. The target is “{table.target.name}”."]


def rows_left_out(sheet: Sheet) -> list[str]:
    return sheet.left_out


def method(settings: Settings) -> str:
    impurity, score = settings.impurity.name, settings.scoring.score_name
    parts = [f"{impurity} and {score}" if settings.impurity.is_in_bits else impurity]
    parts.append("splits by sets of values" if settings.tries_sets else f"{settings.splits} splits")
    if settings.shares_blanks:
        parts.append("shared blanks")
    if settings.max_depth is not None:
        parts.append(f"depth at most {settings.max_depth}")
    if settings.min_leaf > 1:
        parts.append(f"at least {settings.min_leaf} rows a leaf")
    if settings.min_gain:
        parts.append(f"gain at least {settings.min_gain:g}")
    if settings.prune:
        parts.append(f"{settings.prune} pruning")
    return capital(", ".join(parts))


def method_of(model: Model) -> str:
    """With all that it would take to grow the same again."""
    if not isinstance(model, Ensemble):
        return method(model.settings)
    plan = model.plan
    if plan.kind == "gradient":
        asked = f"{count(plan.trees, 'round')} at a rate of {plan.rate:g}"
    elif plan.kind == "adaboost":
        asked = f"at most {count(plan.trees, 'round')}"
    else:
        asked = f"{count(plan.trees, 'tree')} from seed {plan.seed}"
    return f"{plan.title}, {asked}. Each tree: {method(model.settings)}"


def table_grid(model: Model, most_rows: int = 200, most_columns: int = 15) -> list[Block]:
    table = model.table
    shown = list(table.features)[:most_columns]
    header = ["Row", *(column.name for column in shown), table.target.name]
    in_order = np.arange(len(table)) if table.lines is None else table.lines.argsort(kind="stable")
    has_weights = _has_weights(table)
    if has_weights:
        header.append("Weight")
    rows: list[list[Cell]] = []
    for row in in_order[:most_rows].tolist():
        cells = [cell(column.value(row)) for column in shown]
        rows.append([table.row_name(row), *cells, wording(table).target_cell(table, row)])
        if has_weights:
            rows[-1].append(amount(table.weights[row]))
    return [
        Grid(header, rows),
        *sentences.cut_short(len(rows), len(table), "rows"),
        *sentences.cut_short(len(shown), len(table.features), "features"),
    ]


def _has_weights(table: Table) -> bool:
    return bool((table.weights != 1).any())


def plan(tree: Tree) -> Iterator[str]:
    """What the sums are for, and what their letters mean."""
    settings, name = tree.settings, tree.settings.impurity.name
    yield wording(tree.table).what_is_measured(settings.impurity)
    if settings.impurity.is_in_bits:
        yield formulas.ZERO_TERM
    if _has_weights(tree.table):
        yield (
            "Each row has a weight, w, which says how much it counts. Wherever we would count rows, "
            f"we add up their weights instead. The whole table weighs {amount(tree.root.size)}."
        )
    yield (
        f"Then we try questions. We weight each branch's {name} by its share of the rows, nₖ/n, and add them up. "
        f"The {settings.scoring.gain_name} is how much the {name} dropped."
    )
    if settings.shares_blanks and tree.table.features.has_blanks.any():
        yield blanks.rule(settings)
    yield contest.rule(settings)


def working(model: Model, draw: Callable[[Tree], Iterable[Block]]) -> list[Block]:
    """How it grew, and what came of that. `draw` shows a tree."""
    if isinstance(model, Ensemble):
        from dtree_core.explain import many_trees

        return many_trees.working(model, draw)
    return [*node_by_node(model), Heading("The tree"), *draw(model)]


def node_by_node(tree: Tree) -> Iterator[Block]:
    """The whole worked answer, node by node."""
    if tree.depth:
        yield from plan(tree)
    for node in map(tree.node, range(min(len(tree), MOST_NODES))):
        yield Heading(f"Node {node.index + 1}: {words.address(node)}")
        yield f"This node holds {_rows(node)}: {sentences.census(node)}."
        yield from _own_impurity(node)
        if node.question:
            yield from _contest(node)
        else:
            yield sentences.about_a_leaf(node)
    yield from sentences.cut_short(MOST_NODES, len(tree), "nodes with their working, those nearest the root")


def _rows(node: Node) -> str:
    """How many, and which: first the whole ones, and then the pieces."""
    table, rows = node.tree.table, words.own_rows(node)
    if len(rows) > MOST_NAMES:
        return words.holding(node)
    shares = dict(zip(node.rows, node.weights / table.weights[node.rows], strict=True))
    whole = [table.row_name(row) for row in rows if shares[row] == 1]
    pieces = [f"{amount(shares[row])} of row {table.row_name(row)}" for row in rows if shares[row] < 1]
    return words.holding(node, named=listing([*whole, *pieces], MOST_NAMES))


def _in_full(group: formulas.Group, scoring: Scoring, branch: str = "", symbols: bool = False) -> list[Step]:
    """Equal values have no spread, and that needs no sum."""
    if scoring.impurity.is_for_quantity and not scoring.impurity.of(group.counts):
        return []
    if not branch:
        return formulas.in_full(group, scoring, symbols=symbols)
    return formulas.in_full(group, scoring, f"{scoring.impurity.letter}({branch})", symbols, whose=f" ({branch})")


def _own_impurity(node: Node) -> Sequence[Block]:
    """At the root, a quantity's distances are set out row by row, to show how it goes."""
    group = formulas.Group.of(node)
    steps = _in_full(group, node.tree.settings.scoring, symbols=not node.index)
    if node.index or len(steps) < 2:
        return steps
    mean, squares, impurity = steps
    return [mean, *sentences.distances(group), replace(squares, numbers=squares.terms, terms=""), impurity]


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
    if own := contest.taken(working, node.question):
        yield from blanks.pieces(own, working)
    yield from sentences.without_a_branch(node)


def each_branch(split: Split, working: Working) -> list[Step]:
    """Each branch's own sum, term by term. With shared blanks, first that of all the rows that have a value."""
    scoring = working.settings.scoring
    groups = [
        (words.answer(split.question, branch), formulas.Group.in_branch(split, branch))
        for branch in range(min(len(split.counts), sentences.MOST_BRANCHES))
    ]
    if split.blank_weight:
        groups.insert(0, ("rows with a value", formulas.Group.with_a_value(split)))
    return [step for name, group in groups for step in _in_full(group, scoring, name)]


def every_cut(feature: str, working: Working) -> list[Block]:
    """All of a feature's questions; if there are too many, those around the best."""
    sweep = working.sweep(feature)
    if len(sweep.gain) < 2:
        return []
    first = max(0, min(int(sweep.gain.argmax()) - MOST_CUTS // 2, len(sweep.gain) - MOST_CUTS))
    shown = sweep.take(np.arange(first, min(first + MOST_CUTS, len(sweep.gain))))
    questions = working.questions(shown)
    any_one = Split(questions[0], working.table, 0.0, 0.0, shares_blanks=working.settings.shares_blanks)
    with_blanks = any_one.shares_blanks and any_one.blank_weight > 0
    rows = [
        [words.asks(question, working.whole), *contest.gain_cells(gain, any_one, working, with_blanks)]
        for question, gain in zip(questions, shown.gain.tolist(), strict=True)
    ]
    return [
        f"There is more than one question to ask about {feature}, so we compare them first.",
        *sentences.sets_tried(feature, working),
        Grid(["Question tried", *contest.gain_titles(working, with_blanks)], rows),
        *sentences.cut_short(len(rows), len(sweep.gain), "questions, those around the highest gain"),
    ]
