"""Testing a tree that predicts a quantity: each row's error, three ways to sum them up, and R²."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from dtree_core.analysis.testing import QuantityResults, results
from dtree_core.common.phrases import amount, count
from dtree_core.explain import figures, formulas, words
from dtree_core.explain.figures import fixed, quantity_places, read, trimmed, weight
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Block, Cell, Grid, Step
from dtree_core.explain.testing.parts import MOST_LEAVES, MOST_ROWS, Part, counting, ending, says, who, with_paths

FEW_TERMS = 3  # of a sum too long to write out


def in_brief(found: QuantityResults, noun: str) -> str:
    rows = f"the {noun}s, going by their counts" if found.is_weighted else count(found.size, noun)
    miss = _figure(found.root_mean_squared_error)
    said = f"On {rows}, the {who(found)}'s root mean squared error is {miss}, which is the size of a typical miss."
    return f"{said} R² is {fixed(found.score)}." if found.squared_error_of_mean else said


def parts(found: QuantityResults) -> list[Part]:
    return [
        Part("Row by row", _row_by_row(found), lists_rows=True),
        Part("The average error", _averages(found)),
        Part("R²", _r_squared(found)),
    ]


def _figure(value: float) -> str:
    return fixed(value, quantity_places(value))


def _error(found: QuantityResults, row: int) -> str:
    return trimmed(found.errors[row], quantity_places(found.errors[row]))


def _row_by_row(found: QuantityResults) -> list[Block]:
    way = "the tree, and takes the [[mean]] of the place where its [[path]] ends"
    if not found.is_of_one_tree:
        way = "every tree, and their answers are put together"
    blocks: list[Block] = [
        prose(
            f"Each row goes down {way}. "
            f"Its miss, also called its [[residual|error]], is its true {{}}, minus what the {who(found)} says.",
            found.rows.target.name,
        )
    ]
    is_long = len(found.rows) > MOST_ROWS
    if is_long and not len(found.wrong_rows):
        return [*blocks, f"Every error is 0: the {who(found)} is exactly right on every test row."]
    shown = found.wrong_rows[:MOST_ROWS].tolist() if is_long else range(len(found.rows))
    if is_long:
        blocks.append(f"Here {'is the row' if len(shown) == 1 else f'are the {len(shown)} rows'} furthest out.")
    header = ["Row", *(["Count"] if found.is_weighted else []), "True", says(found), "Error"]
    rows = {row: _row(found, row) for row in shown}
    if not found.is_of_one_tree:
        return [*blocks, Grid(header, list(rows.values()))]
    blocks.append(with_paths(found, header, rows))
    if is_long:
        worst = [
            [ending(node), words.prediction(node), amount(reached), _figure(lost)]
            for node, reached, lost in found.worst_leaves(MOST_LEAVES)
        ]
        blocks += [
            prose("These places add the most to the [[squared error]]."),
            Grid(["Where the rows end", "Tree says", "Test rows", "Squared error"], worst),
        ]
    return blocks


def _row(found: QuantityResults, row: int) -> list[Cell]:
    cells: list[Cell] = [found.rows.row_name(row)]
    if found.is_weighted:
        cells.append(amount(found.rows.weights[row]))
    truly = figures.observed(found.rows.y[row], found.model.table)
    return [*cells, truly, figures.quantity(float(found.predictions[row]), found.model.table), _error(found, row)]


def _averages(found: QuantityResults) -> list[Block]:
    squares = _squares(found)
    size = weight(found.size)
    all_rows = "Σ count" if found.is_weighted else "n"
    mean = found.mean_squared_error
    mean_square = Step(
        "Mean squared error",
        f"squared error ÷ {all_rows}",
        f"{squares.result} ÷ {size}",
        mean,
        read(squares.result) / read(size),
        places=quantity_places(mean),
    )
    root = found.root_mean_squared_error
    by_hand = math.sqrt(read(mean_square.result))
    own = results(found.model, found.model.table)
    assert isinstance(own, QuantityResults)
    return [
        prose(
            "Errors above and below 0 would cancel out, so we square each one and add them up. "
            "Their average is the [[mean squared error]]."
        ),
        *counting(found),
        squares,
        mean_square,
        prose(
            "Its square root, the [[root mean squared error]], is in the same units as {}. Read it as a typical miss.",
            found.rows.target.name,
        ),
        Step("Root mean squared error", "", f"√{mean_square.result}", root, by_hand, places=quantity_places(root)),
        prose("Or we can drop each minus sign. One large miss counts for less in this [[mean absolute error]]."),
        _mean_absolute(found, all_rows),
        prose(
            "On its [[training rows]], the {}'s root mean squared error is {}.",
            who(found),
            _figure(own.root_mean_squared_error),
        ),
    ]


def _rows_in_sum(found: QuantityResults) -> range:
    return range(len(found.rows) if len(found.rows) <= MOST_ROWS else FEW_TERMS)


def _added(found: QuantityResults, terms: Iterable[str]) -> str:
    return formulas.joined(" + ", terms, len(found.rows), MOST_ROWS)


def _counted(found: QuantityResults, row: int, term: str) -> str:
    return f"{weight(found.rows.weights[row])} × {term}" if found.is_weighted else term


def _squares(found: QuantityResults) -> Step:
    total = found.squared_error
    to = quantity_places(total)
    errors = [_error(found, row) for row in _rows_in_sum(found)]
    by_hand = sum(read(weight(found.rows.weights[row])) * read(error) ** 2 for row, error in enumerate(errors))
    return Step(
        "Squared error",
        "Σ count × error²" if found.is_weighted else "Σ error²",
        _added(found, (_counted(found, row, f"({error})²") for row, error in enumerate(errors))),
        total,
        by_hand if len(errors) == len(found.rows) else None,
        places=to,
    )


def _mean_absolute(found: QuantityResults, all_rows: str) -> Step:
    size = weight(found.size)
    sizes = [_error(found, row).removeprefix("−") for row in _rows_in_sum(found)]
    total = trimmed(found.absolute_error, quantity_places(found.absolute_error))
    return Step(
        "Mean absolute error",
        f"Σ {'count × ' if found.is_weighted else ''}|error| ÷ {all_rows}",
        f"({_added(found, (_counted(found, row, one) for row, one in enumerate(sizes)))}) ÷ {size}",
        found.mean_absolute_error,
        read(total) / read(size),
        places=quantity_places(found.mean_absolute_error),
        terms=f"{total} ÷ {size}",
    )


def _r_squared(found: QuantityResults) -> list[Block]:
    name, it = found.rows.target.name, who(found)
    opening = prose(
        f"Is that error large or small? [[R squared|R²]] compares the {it} with a lazy guess, which gives every test "
        "row the same answer: their own mean."
    )
    if not found.squared_error_of_mean:
        return [
            opening,
            f"Here that guess makes no error at all, so there is nothing to compare with. R² needs at least two test "
            f"rows that differ in {name}.",
        ]
    group = formulas.Group(found.rows, np.arange(len(found.rows)), found.rows.weights)
    lazy = formulas.squares(group, "Squared error of the guess")
    ours = replace(_squares(found), name=f"Squared error of the {it}")
    by_hand = 1 - read(ours.result) / read(lazy.result)
    return [
        opening,
        formulas.mean(group, "Mean of the test rows"),
        lazy,
        ours,
        Step("R²", f"1 − the {it}'s ÷ the guess's", f"1 − {ours.result} ÷ {lazy.result}", found.score, by_hand),
        f"R² is 1 if the {it} makes no error, and 0 if it is no better than the guess."
        + (f" Here it is below 0, so on these rows the {it} is worse than the guess." if found.score < -1e-9 else ""),
    ]
