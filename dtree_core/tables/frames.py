"""A DataFrame's columns, read as numbers or words, and made into a table to learn from."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtree_core.common.arrays import Floats
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count
from dtree_core.model.table import Table
from dtree_core.tables import cells, counts, guess, limits, weights
from dtree_core.tables.aim import Aim, Columns, aim
from dtree_core.tables.assemble import assemble, assemble_by_class
from dtree_core.tables.cells import DecimalMark, NotANumberError
from dtree_core.tables.counts import Counts
from dtree_core.tables.frame_attrs import FrameAttrs, Written
from dtree_core.tables.guess import FEATURE_KINDS
from dtree_core.tables.names import class_name, find_name
from dtree_core.tables.notes import Note
from dtree_core.tables.source import Declared
from dtree_core.tables.values import NumberValues, TextValues, Values, as_numbers, checked_amounts, checked_numbers
from dtree_core.tables.weights import Weight

MOST_ROWS_TOGETHER = 20_000


class FrameRead(NamedTuple):
    table: Table
    notes: list[Note]
    counts: Counts  # the columns that counted the rows, named or guessed


def to_table(
    frame: pd.DataFrame,
    target: Hashable = None,
    ignore: Iterable[Hashable] = (),
    text: Iterable[Hashable] = (),
    weight: Weight = None,
    quantity: bool | None = None,
) -> FrameRead:
    """Whatever is not named, here or by what `read_table` left in the frame, is guessed.

    `weight` names the columns that count the rows, or is a number for each row. False says that each counts once.
    """
    source = _Frame(frame, text, ignore)
    asked = weights.names_in(weight)
    named = None if target is None else str(target)
    own_name = named if len(asked) > 1 and named not in source.names else None  # for the classes that they count
    aimed = source.aim(None if own_name else named, () if weight is None else asked or False, quantity)
    by_column = {name: _counts(name, source.column(name)) for name in aimed.counts}
    if not asked and weight is not None and weight is not False:
        by_column = {"": _counts("", weights.one_for_each_row(frame, weight))}
    totals = counts.totals(by_column)
    features, row_names, doubts = source.features({aimed.target, *aimed.counts, *aimed.unused}, totals)
    if len(aimed.counts) > 1:
        table = assemble_by_class(features, own_name or class_name(features), by_column, row_names)
        return FrameRead(table, [*aimed.notes, *doubts], aimed.counts)

    answers, labels, notes = source.answers(aimed.target, quantity, totals)
    has_answer = answers.filled
    lacking = {aimed.target: ~has_answer}
    for name, values in by_column.items():
        lacking[name] = has_answer & np.isnan(values) & (weight is None)  # the user's own weights must all be there
        counts.check(values, _called(name), excused=~has_answer | lacking[name])
    notes += [
        Note(f"Left out {count(rows.sum(), 'row')} with no “{name}”.") for name, rows in lacking.items() if rows.any()
    ]
    table = assemble(features, aimed.target, answers, row_names, labels, totals)
    return FrameRead(table, [*aimed.notes, *notes, *doubts], aimed.counts)


class _Frame:
    """A DataFrame, with what the user and `read_table` have said of its columns."""

    def __init__(self, frame: pd.DataFrame, text: Iterable[Hashable], ignore: Iterable[Hashable]) -> None:
        self.names = names_of(frame)
        limits.check_shape(*frame.shape)
        if not self.names:
            raise InputError("The table has no columns.")
        self.frame = frame
        self.attrs = FrameAttrs.of(frame)
        self.text = {find_name(str(name), self.names) for name in text}
        self.ignored = {find_name(str(name), self.names) for name in ignore} | (set(self.attrs.unused) - self.text)
        self._read: dict[str, Values] = {}

    def column(self, name: str) -> pd.Series:
        return self.frame[self.frame.columns[self.names.index(name)]]

    def read(self, name: str) -> Values:
        if name not in self._read:
            self._read[name] = text_of(self.column(name)) if name in self.text else _as_written(self.column(name))
        return self._read[name]

    def aim(self, target: str | None, weight: Sequence[str] | Literal[False], quantity: bool | None) -> Aim:
        def values_in(name: str) -> int:
            written = self.attrs.written.get(name)
            return len(written.classes if written else text_of(self.column(name)).different)

        columns = Columns(self.names, len(self.frame), self.read, values_in)
        targets = (self.attrs.target,) if self.attrs.target else ()
        declared = Declared(targets, weights=tuple(self.attrs.counts))
        return aim(columns, declared, target, weight, quantity, set_aside=self.ignored | self.text)

    def features(
        self, used: set[str], totals: Floats | None
    ) -> tuple[dict[str, Values], NDArray[Any] | None, list[Note]]:
        """The features among the columns not yet used, the rows' names, and the doubts about those guesses."""
        left_out = used | self.ignored | (set(self.attrs.counts) - self.text)
        columns = _columns(self.frame, self.names, left_out, self.attrs.units)
        columns |= {name: self.read(name) for name in self.text - left_out}
        settled = {
            name: guess.plain_kind(columns[name]) for name in (*self.attrs.features, *self.text) if name in columns
        }
        guessed, doubts = guess.kinds({name: columns[name] for name in columns if name not in settled}, settled, totals)
        kinds = settled | guessed
        row_names = next((self.column(name).to_numpy(copy=True) for name in columns if kinds[name] == "names"), None)
        return {name: values for name, values in columns.items() if kinds[name] in FEATURE_KINDS}, row_names, doubts

    def answers(
        self, name: str, quantity: bool | None, totals: Floats | None
    ) -> tuple[Values, NDArray[Any] | None, list[Note]]:
        """The target, the labels of its classes, and the doubt about whether it is classes."""
        notes: list[Note] = []
        if quantity is None and isinstance(read := self.read(name), NumberValues):
            quantity, notes = guess.quantity(name, read, totals)
        if quantity:
            return _amounts(name, self.column(name), self.attrs.units.get(name, "")), None, notes
        return *_answers(self.column(name), self.attrs.written.get(name)), notes


def names_of(frame: pd.DataFrame) -> list[str]:
    if not isinstance(frame, pd.DataFrame):
        raise InputError(
            f"The table must be a pandas DataFrame, not {type(frame).__name__}. "
            "Make one with pandas.DataFrame(rows, columns=names), or with read_table(path)."
        )
    names = [str(name) for name in frame.columns.tolist()]
    if len(set(names)) < len(names):
        raise InputError(f"Two columns are called “{Counter(names).most_common(1)[0][0]}”.")
    return names


def _columns(
    frame: pd.DataFrame, names: Sequence[str], left_out: set[str], units: Mapping[str, str]
) -> dict[str, Values]:
    plain = plain_numbers(frame, names)
    return {
        name: NumberValues(plain[name], units.get(name, ""))
        if name in plain
        else _values(name, frame.iloc[:, at], units.get(name, ""))
        for at, name in enumerate(names)
        if name not in left_out
    }


def plain_numbers(frame: pd.DataFrame, names: Sequence[str]) -> dict[str, Floats]:
    """Plain columns of finite numbers, taken out together. That is quicker, unless the copy that it makes is large."""
    if len(frame) > MOST_ROWS_TOGETHER:
        return {}
    plain = [
        at for at, dtype in enumerate(frame.dtypes.tolist()) if isinstance(dtype, np.dtype) and dtype.kind in "iuf"
    ]
    block = (frame if len(plain) == len(names) else frame.take(plain, axis=1)).to_numpy(float).T
    has_infinity = np.isinf(block).any(axis=1).tolist()
    return {names[at]: row for at, row, is_unfit in zip(plain, block, has_infinity, strict=True) if not is_unfit}


def _values(name: str, column: pd.Series, unit: str = "") -> Values:
    if (values := floats_of(column)) is None:
        return text_of(column)
    _check_finite(name, values)
    return NumberValues(values, unit)


def _as_written(column: pd.Series) -> Values:
    """For guessing: numbers, even if pandas left them as text, like `45,000`. Plain ones were made text on purpose."""
    if (values := floats_of(column)) is not None:
        return NumberValues(np.where(np.isinf(values), np.nan, values))
    words = text_of(column)
    if all(cells.measure(word.strip())[0] is None for word in words.words[:3] if word):
        return words
    spellings = _trimmed(pd.Series(words.words))
    read = guess.values_of(spellings, ".")
    is_plain = pd.to_numeric(spellings[spellings != ""], errors="coerce").notna().all()
    return words if isinstance(read, TextValues) or is_plain else NumberValues(read.values[words.codes])


def _amounts(name: str, column: pd.Series, unit: str) -> NumberValues:
    """This is a quantity, so even text is read as numbers."""
    if isinstance(values := _values(name, column, unit), NumberValues):
        return values
    text = _trimmed(column)
    return checked_amounts(name, text, as_numbers(text, "."))


def _counts(name: str, column: pd.Series) -> Floats:
    """`name` is empty for weights that are no column of the table."""
    values = column.to_numpy(float, na_value=np.nan) if column.dtype.kind == "b" else floats_of(column)
    if values is not None:
        return values
    try:
        return numbers_in_text(name or "weight", column).values
    except NotANumberError as slip:
        raise InputError(f"Weights must be numbers, but there is text in {_called(name)}: {slip}") from None


def _called(name: str) -> str:
    return f"“{name}”" if name else "the weights"


def numbers_in_text(name: str, column: pd.Series, decimal: DecimalMark = ".", unit: str | None = None) -> NumberValues:
    text = _trimmed(column)
    return checked_numbers(name, text, as_numbers(text, decimal, unit))


def _trimmed(column: pd.Series) -> pd.Series:
    return column.astype("str").fillna("").str.strip()


def _check_finite(name: str, values: Floats) -> None:
    if np.isinf(values).any():
        raise InputError(f"Column “{name}” holds an infinite number. Replace it with a number or a blank.")


def floats_of(column: pd.Series) -> Floats | None:
    """The column's numbers, not copied if they are floats already; None if it holds anything else."""
    column = _plainly_typed(column)
    if column.dtype.kind not in "iuf":
        return None
    values = column.values  # a NumPy array, or one of pandas' own that may hold pd.NA
    return np.asarray(values, float) if isinstance(values, np.ndarray) else column.to_numpy(float, na_value=np.nan)


def text_of(column: pd.Series) -> TextValues:
    """Taken as they are: only a missing value is a blank."""
    return _factorized(column)[0]


def _factorized(column: pd.Series) -> tuple[TextValues, NDArray[Any]]:
    """The column's words, and the values that they stand for."""
    held: Any = _plainly_typed(column).values
    codes, found = pd.factorize(held)
    if found.dtype.kind in "mM":
        found = pd.array(found)  # NumPy would list them as nanoseconds
    words: list[str | None] = [cells.spelled(value) for value in found.tolist()]
    if len(codes) and codes.min() < 0:
        words.append(None)  # where the code −1 leads
    return TextValues(codes, words), np.asarray(found)


def _plainly_typed(column: pd.Series) -> pd.Series:
    if column.dtype != object:
        return column
    holds = pd.api.types.infer_dtype(column)
    if holds in ("integer", "floating", "mixed-integer-float", "decimal"):
        return pd.to_numeric(column)
    return column.map(cells.spelled, na_action="ignore") if holds.startswith("mixed") else column


def _answers(column: pd.Series, written: Written | None) -> tuple[TextValues, NDArray[Any] | None]:
    """The classes as the file spelled them, and the labels that `predict` gives for them."""
    answers, labels = _factorized(column)
    if written is None or (values := floats_of(column)) is None:
        return answers, labels
    if (spelling_of := written.by_number(values)) is None:
        return written.by_row(column, values), None
    return TextValues(answers.codes, [word and spelling_of.get(float(word), word) for word in answers.words]), labels
