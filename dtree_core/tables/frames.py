"""A DataFrame's columns, read as numbers or words, and made into a table to learn from."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtree_core.common.arrays import Floats
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count
from dtree_core.model.table import Table
from dtree_core.tables import cells, counts, guess, limits, weights
from dtree_core.tables.assemble import assemble, assemble_by_class
from dtree_core.tables.cells import DecimalMark, NotANumberError
from dtree_core.tables.frame_attrs import FrameAttrs, Written
from dtree_core.tables.guess import FEATURE_KINDS
from dtree_core.tables.names import class_name, find_name
from dtree_core.tables.notes import Note
from dtree_core.tables.values import NumberValues, TextValues, Values, as_numbers, checked_amounts, checked_numbers
from dtree_core.tables.weights import Weight

MOST_ROWS_TOGETHER = 20_000


def to_table(
    frame: pd.DataFrame,
    target: Hashable = None,
    ignore: Iterable[Hashable] = (),
    text: Iterable[Hashable] = (),
    weight: Weight = None,
    quantity: bool | None = None,
) -> tuple[Table, list[Note]]:
    """What the user names comes first, then what `read_table` left in the frame; the rest is guessed.

    `weight` names the columns that count the rows, or is a number for each row. False says that each counts once.
    """
    names = names_of(frame)
    limits.check_shape(*frame.shape)
    if not names:
        raise InputError("The table has no columns.")
    attrs = FrameAttrs.of(frame)
    named_text = {find_name(str(name), names) for name in text}
    ignored = {find_name(str(name), names) for name in ignore} | (set(attrs.unused) - named_text)

    def column(name: str) -> pd.Series:
        return frame[frame.columns[names.index(name)]]

    @cache
    def read(name: str) -> Values:
        return text_of(column(name)) if name in named_text else _values(name, column(name), attrs.units.get(name, ""))

    def values_in(name: str) -> int:
        written = attrs.written.get(name)
        return len(written.classes if written else text_of(column(name)).different)

    asked = weights.names_in(weight)
    own_name = None  # for the classes that several columns count
    if len(asked) > 1 and target is not None and str(target) not in names:
        own_name = str(target)
    named = None if target is None or own_name else find_name(str(target), names)
    counted = counts.named(asked, names, named, quantity)
    if named is None and attrs.target in names and attrs.target not in counted:
        named = attrs.target
    notes: list[Note] = []
    if weight is None:
        taken = {*ignored, *named_text, named or ""}
        if attrs.counts and set(attrs.counts) <= set(names) - taken and (len(attrs.counts) == 1 or named is None):
            counted = tuple(attrs.counts)
        else:
            counted, notes = counts.guess(names, read, taken, by_class=named is None and not quantity)
    by_column = {name: _counts(name, column(name)) for name in counted}
    if not asked and weight is not None and weight is not False:
        by_column = {"": _counts("", weights.one_for_each_row(frame, weight))}
    totals = counts.totals(by_column)

    if len(counted) > 1:
        named = counted[-1]
    elif named is None:
        named, doubts = guess.target([name for name in names if name not in counted], values_in)
        notes = [*doubts, *notes]
    left_out = {named, *counted, *ignored}
    columns = _columns(frame, names, left_out, attrs.units) | {name: read(name) for name in named_text - left_out}
    settled = {name: guess.plain_kind(columns[name]) for name in (*attrs.features, *named_text) if name in columns}
    guessed, doubts = guess.kinds({name: columns[name] for name in columns if name not in settled}, settled, totals)
    kinds = settled | guessed
    features = {name: values for name, values in columns.items() if kinds[name] in FEATURE_KINDS}
    row_names = next((column(name).to_numpy(copy=True) for name in columns if kinds[name] == "names"), None)
    if len(counted) > 1:
        return assemble_by_class(features, own_name or class_name(features), by_column, row_names), [*notes, *doubts]

    if quantity is None and named not in named_text:
        quantity, told = guess.quantity(named, _as_written(column(named)), totals)
        notes += told
    answers: Values
    labels = None
    if quantity:
        answers = _amounts(named, column(named), attrs.units.get(named, ""))
    else:
        answers, labels = _answers(column(named), attrs.written.get(named))
    has_answer = answers.filled
    if missing := int(np.count_nonzero(~has_answer)):
        notes.append(Note(f"Left out {count(missing, 'row')} with no “{named}”."))
    for name, its_weights in by_column.items():
        uncounted = has_answer & np.isnan(its_weights) & (weight is None)  # in a column that the user did not name
        counts.check(its_weights, _called(name), excused=~has_answer | uncounted)
        if uncounted.any():
            notes.append(Note(f"Left out {count(uncounted.sum(), 'row')} with no “{name}”."))
    return assemble(features, named, answers, row_names, labels, totals), [*notes, *doubts]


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


def _as_written(column: pd.Series) -> Values:
    """A target's numbers, even if pandas left them as text, like `45,000`. Plain ones were made text on purpose."""
    if (values := floats_of(column)) is not None:
        return NumberValues(values)
    words = text_of(column)
    spellings = pd.Series([(word or "").strip() for word in words.words], dtype="str")
    if not any(cells.number(spelling) is not None for spelling in spellings.iloc[:3]):
        return words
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
