"""A DataFrame's columns, read as numbers or words, and made into a table to learn from."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtree_core.common.arrays import Floats
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count
from dtree_core.model.table import Table
from dtree_core.tables import cells, guess, limits
from dtree_core.tables.assemble import assemble
from dtree_core.tables.cells import DecimalMark, NotANumberError
from dtree_core.tables.frame_attrs import FrameAttrs, Written
from dtree_core.tables.guess import FEATURE_KINDS
from dtree_core.tables.names import find_name, sense_of
from dtree_core.tables.notes import Note
from dtree_core.tables.values import NumberValues, TextValues, Values, as_numbers, checked_numbers

MOST_ROWS_TOGETHER = 20_000


def to_table(
    frame: pd.DataFrame,
    target: Hashable = None,
    ignore: Iterable[Hashable] = (),
    text: Iterable[Hashable] = (),
    weights: Floats | None = None,
    is_quantity: bool = False,
    identifiers: Collection[str] = (),
) -> tuple[Table, list[Note]]:
    names = names_of(frame)
    limits.check_shape(*frame.shape)
    if not names:
        raise InputError("The table has no columns.")
    attrs = FrameAttrs.of(frame)

    def column(name: str) -> pd.Series:
        return frame[frame.columns[names.index(name)]]

    def values_in_last() -> int:
        written = attrs.written.get(names[-1])
        return len(written.classes if written else text_of(column(names[-1])).different)

    notes: list[Note] = []
    if target is None and attrs.target not in names:
        target, notes = guess.target(names, values_in_last)
    else:
        target = find_name(str(attrs.target if target is None else target), names)
    named_text = {find_name(str(name), names) for name in text} - {target}
    left_out = {target, *(find_name(str(name), names) for name in ignore), *(set(attrs.unused) - named_text)}
    columns = _columns(frame, names, left_out, attrs.units)
    columns |= {name: text_of(column(name)) for name in named_text - left_out}

    settled = {name: guess.plain_kind(columns[name]) for name in (*attrs.features, *named_text) if name in columns}
    unsettled = {name: columns[name] for name in columns if name not in settled}
    guessed, doubts = guess.kinds(unsettled, settled, weights, identifiers)
    kinds = settled | guessed
    features = {name: values for name, values in columns.items() if kinds[name] in FEATURE_KINDS}
    row_names = next((column(name).to_numpy(copy=True) for name in columns if kinds[name] == "names"), None)
    if is_quantity:
        table = assemble(features, target, _amounts(target, column(target)), row_names)
    else:
        answers, labels = _answers(column(target), attrs.written.get(target))
        table = assemble(features, target, answers, row_names, labels)
    if weights is not None:
        table = table.weighted(weights if table.lines is None else weights[table.lines])
    if missing := len(frame) - len(table):
        notes.append(Note(f"Left out {count(missing, 'row')} with no “{target}”."))
    return table, [*notes, *doubts]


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


def identifiers_of(frame: pd.DataFrame) -> list[str]:
    """The columns, such as `ID` or `Day`, whose names and values both say that they only tell rows apart."""
    return [
        name
        for at, name in enumerate(names_of(frame))
        if sense_of(name) in ("identifier", "row") and guess.tells_rows_apart(name, _values(name, frame.iloc[:, at]))
    ]


def _columns(
    frame: pd.DataFrame, names: Sequence[str], left_out: set[str], units: Mapping[str, str]
) -> dict[str, Values]:
    """Plain columns of numbers are taken out together, which is quicker unless the copy that it makes is large."""
    places = {name: at for at, name in enumerate(names) if name not in left_out}
    if len(frame) > MOST_ROWS_TOGETHER:
        return {name: _values(name, frame.iloc[:, at], units.get(name, "")) for name, at in places.items()}
    is_plain = [isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in frame.dtypes.tolist()]
    plain = [at for at in range(len(names)) if is_plain[at]]
    block = (frame if all(is_plain) else frame.take(plain, axis=1)).to_numpy(float).T
    rows = {names[at]: row for at, row in zip(plain, block, strict=True) if names[at] in places}
    if np.isinf(block).any():
        for name, row in rows.items():
            _check_finite(name, row)
    return {
        name: NumberValues(rows[name], units.get(name, "")) if is_plain[at] else _values(name, frame.iloc[:, at])
        for name, at in places.items()
    }


def _values(name: str, column: pd.Series, unit: str = "") -> Values:
    if (values := floats_of(column)) is None:
        return text_of(column)
    _check_finite(name, values)
    return NumberValues(values, unit)


def _amounts(name: str, column: pd.Series) -> NumberValues:
    """The criterion has said that this is a quantity, so even text is read as numbers."""
    if isinstance(values := _values(name, column), NumberValues):
        return values
    try:
        return numbers_in_text(name, column)
    except NotANumberError as error:
        raise InputError(
            f"This criterion is for a quantity, but “{name}” holds text: {error} For classes, choose entropy or gini."
        ) from None


def numbers_in_text(name: str, column: pd.Series, decimal: DecimalMark = ".", unit: str | None = None) -> NumberValues:
    text = column.astype("str").fillna("").str.strip()
    return checked_numbers(name, text, as_numbers(text, decimal, unit))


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
