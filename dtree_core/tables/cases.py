"""New cases, as people type them: one in a form, or many in a file."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count, listing
from dtree_core.model.predictor import Model, predictions_of
from dtree_core.model.table import Table, Value
from dtree_core.tables import cells, files, guess, matching, totals
from dtree_core.tables.cells import DecimalMark
from dtree_core.tables.grids import headed, text_grid, to_csv
from dtree_core.tables.guess import FEATURE_KINDS
from dtree_core.tables.layout import find_grid
from dtree_core.tables.notes import Note
from dtree_core.tables.reading import TWO_HEADERS, decimal_mark, without_repeated_header
from dtree_core.tables.sheet import Sheet
from dtree_core.tables.values import as_numbers


def as_typed(value: Value, decimal: DecimalMark = ".") -> str:
    if isinstance(value, float):
        return cells.spelled(value + 0.0).replace(".", decimal)
    return value or ""


def read_case(typed: Mapping[str, str], table: Table, decimal: DecimalMark = ".") -> dict[str, Value]:
    """The values of those features that were typed."""
    case: dict[str, Value] = {}
    for name, text in typed.items():
        if not (column := table.columns.get(name)):
            continue
        if not column.is_number:
            case[name] = matching.match([text], column)[0]
            continue
        number, unit = cells.measure(text.strip(), decimal)
        if number is None:
            raise InputError(f"“{text[:60]}” is not a number, and the new case needs one for “{name}”, or a blank.")
        if unit not in ("", expected := matching.unit_of(column)):
            raise InputError(f"“{text[:60]}” for “{name}” {cells.fault(text.strip(), expected)}.")
        case[name] = None if math.isnan(number) else number
    return case


class Classified(NamedTuple):
    csv: str  # the cases, with a last column `prediction`
    notes: tuple[str, ...]
    labelled: Table | None = None  # those of the cases that came with their answers, to score the tree by


@dataclass(frozen=True, eq=False)
class CaseFile:
    grid: pd.DataFrame  # with the header, if there is one
    decimal: DecimalMark
    told: tuple[Note, ...]

    @classmethod
    def read(
        cls, content: bytes | str, sheet: Sheet, encoding: str | None = None, whole_rows: bool = True
    ) -> "CaseFile":
        source = files.source_of(content, encoding, known_names=sheet.names)
        grid, layout_notes = find_grid(source, whole_rows)
        decimal, decimal_notes = decimal_mark(grid, source.decimal if grid.shape[1] > 1 else sheet.decimal)
        return cls(grid, decimal, (*source.notes, *layout_notes, *decimal_notes))._with_one_header(sheet)

    def _with_one_header(self, sheet: Sheet) -> "CaseFile":
        """Without group headings above the table's names, or repeats of those names further down."""
        file = self
        below = replace(self, grid=self.grid.iloc[1:], told=(*self.told, TWO_HEADERS))
        if len(below.grid) and len(below._names_given(sheet)) > max(len(self._names_given(sheet)), 1):
            file = below
        if not file._names_given(sheet):
            return file
        grid, notes = without_repeated_header(file.grid)
        return replace(file, grid=grid, told=(*file.told, *notes))

    def aim(self, sheet: Sheet) -> Sheet:
        """If the target was only guessed, and the cases lack just one column, then that is the one to predict."""
        if not sheet.target_is_guess or len(lacking := self._lacking(sheet)) != 1:
            return sheet
        name = lacking[0]
        aimed = sheet.with_target(name)
        if name == sheet.target:
            return aimed
        note = guess.target_note(name, "the only column that the cases lack", sheet.target)
        return replace(aimed, told=(*aimed.told, note))

    def classify(self, model: Model, sheet: Sheet) -> Classified:
        cases, header_notes = self.named(sheet)
        columns, value_notes = matching.asked_columns(model, cases, self.decimal)
        answers = written(predictions_of(model, columns, len(cases)), model.table, self.decimal)
        predictions = pd.Series(answers, dtype="str", name="prediction")
        labelled, score_notes = self._labelled(model, sheet, cases)
        notes = (*self.told, *header_notes, *value_notes, *score_notes)
        # Decimal commas are written between semicolons, as spreadsheets expect.
        csv = to_csv(pd.concat([cases, predictions], axis=1), "." if model.table.classes else self.decimal)
        return Classified(csv, tuple(note.text for note in notes), labelled)

    def _labelled(self, model: Model, sheet: Sheet, cases: pd.DataFrame) -> tuple[Table | None, list[Note]]:
        """Answers that cannot be read do not stand in the way of the predictions."""
        if not matching.has_answers(model, cases, sheet.counts):
            return None, []
        cases, notes = without_total(cases, sheet)
        try:
            table, _ = matching.labelled(model, cases, sheet.counts, self.decimal)
        except matching.NoAnswersError:
            return None, []
        except InputError as problem:
            return None, [Note(f"The predictions are not scored. {problem}")]
        if missing := len(cases) - len(set(map(table.line, range(len(table))))):
            notes.append(Note(f"The score leaves out {count(missing, 'case')} with no answer to compare."))
        return table, notes

    def _names_given(self, sheet: Sheet) -> list[str]:
        """The table's columns that the first row names. One alone may be a value, as Play can be under Play."""
        first_row = {cells.fold(cell) for cell in self.grid.iloc[0]}
        given = [name for name in sheet.names if cells.fold(name) in first_row]
        if len(given) == 1 and self.grid.shape[1] > 1 and _is_value(given[0], sheet):
            return []
        return given

    def _lacking(self, sheet: Sheet) -> list[str]:
        possible = [name for name in [*sheet.having(*FEATURE_KINDS), sheet.target] if guess.could_be_target(name)]
        if given := self._names_given(sheet):
            return [name for name in possible if name not in given]
        # With no names to go by: the columns without which numbers line up with numbers, and words with words.
        ours = _shapes(sheet.grid, sheet.decimal)
        theirs = _shapes(self.grid.iloc[1:] if len(self.grid) > 1 else self.grid, self.decimal)
        return [
            name for at, name in enumerate(sheet.names) if name in possible and ours[:at] + ours[at + 1 :] == theirs
        ]

    def named(self, sheet: Sheet, are_labelled: bool = False) -> tuple[pd.DataFrame, list[Note]]:
        """The cases under the table's names: by their own header, or else by the order of their columns."""
        features = sheet.having(*FEATURE_KINDS)
        answers = {sheet.target, *sheet.counts}
        without_answers = [name for name in sheet.names if name not in answers]
        with_answers = [name for name in sheet.names if name in answers or name in features]
        with_target = [name for name in sheet.names if name == sheet.target or name in features]
        orders = [with_answers, with_target] if are_labelled else [without_answers, features]
        names = next((order for order in [sheet.names, *orders] if len(order) == self.grid.shape[1]), None)
        if names is None and not self._names_given(sheet) and are_labelled:
            raise InputError(
                f"These rows have {count(self.grid.shape[1], 'column')}, and no header with the table's names. "
                f"Give each row {count(len(with_answers), 'value')}, in this order: {listing(with_answers, 12)}."
            )
        if self._names_given(sheet) or names is None:
            return headed(self.grid, True), []
        first_row = self.grid.iloc[0].tolist()
        over_the_table = pd.concat([text_grid([first_row], names), sheet.grid[names]])
        has_header = len(self.grid) > 1 and guess.header_lead(over_the_table, self.decimal) > 0
        if has_header and sheet.had_header:
            return headed(self.grid, True), []  # it names other columns, and the refusal will say which are needed
        cases = headed(self.grid, has_header).set_axis(names, axis=1)
        noun = "rows" if are_labelled else "cases"
        if has_header:
            return cases, [Note(f"The first row of the {noun}, “{', '.join(first_row)[:60]}”, was taken for a header.")]
        said = f"The {noun} have no header, so their columns were taken to be {listing(names)}."
        return cases, [Note(said)] if sheet.had_header else []


def written(answers: NDArray[Any], table: Table, decimal: DecimalMark) -> NDArray[Any]:
    """Classes, given by position, or amounts, as text. Past 15 digits, a mean holds only the error of its sum."""
    if table.classes:
        return np.array(table.classes, dtype=object).take(answers.astype(int))
    amounts, places = np.unique(answers, return_inverse=True)
    return np.array([as_typed(float(f"{amount:.15g}"), decimal) for amount in amounts.tolist()], dtype=object)[places]


def without_total(grid: pd.DataFrame, sheet: Sheet) -> tuple[pd.DataFrame, list[Note]]:
    """Last rows that sum up the others have a number where the answer would be, but they are no test of a tree."""
    labels: list[str] = []
    while len(grid) > 1 and len(labels) < totals.MOST_ROWS:
        label = next((cell for cell in grid.iloc[-1] if totals.label_in(cell) and not _is_value(cell, sheet)), None)
        if label is None:
            break
        labels.insert(0, f"“{label}”")
        grid = grid.iloc[:-1]
    if len(labels) > 1:
        return grid, [Note(f"The last rows, {listing(labels)}, were taken for a summary, and are not scored.")]
    return grid, [Note(f"The last row, {label}, was taken for a summary, and is not scored.") for label in labels]


def _is_value(name: str, sheet: Sheet) -> bool:
    sample = sheet.grid.iloc[: guess.SAMPLE_ROWS].to_numpy().ravel()
    return cells.fold(name) in map(cells.fold, set(sample))


def _shapes(grid: pd.DataFrame, decimal: DecimalMark) -> list[str]:
    """What each column holds, at a glance."""

    def shape(column: pd.Series) -> str:
        if column.isin(cells.BLANKS).all():
            return "nothing"
        return "numbers" if guess.holds_numbers(as_numbers(column, decimal)) else "words"

    return [shape(column) for _, column in grid.iloc[: guess.SAMPLE_ROWS].items()]


def classify_cases(model: Model, sheet: Sheet, content: bytes) -> Classified:
    """A file of cases, classified by what was grown on this sheet."""
    return CaseFile.read(content, sheet).classify(model, sheet)
