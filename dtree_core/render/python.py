"""A tree, or many, as Python that reads a row as `dtree predict` does and needs only the standard library."""

from collections.abc import Iterable, Iterator, Mapping

from dtree_core.analysis.decisions import (
    Answer,
    Answering,
    Bound,
    Condition,
    amount_added,
    decisions,
    is_averaged,
    is_by_vote,
    prediction,
    values_named,
)
from dtree_core.model.ensemble import CLOSE, Ensemble
from dtree_core.model.predictor import Model
from dtree_core.model.table import Column
from dtree_core.model.tree import Node
from dtree_core.tables import cells, spellings
from dtree_core.tables.spellings import Marks

INDENT = "    "

NUMBER = f'''def number(cell, marks=()):
    """The cell as a number, or None for a blank. `marks` are the signs to replace, such as $ and %."""
    text = str(cell).strip().lower()
    if text in {["none", "<na>", *sorted(cells.NUMERIC_BLANKS)]}:
        return None
    if isinstance(cell, str):
        for mark, meaning in marks:
            text = text.replace(mark, meaning)
        return float(text)
    return float(cell)
'''

WORD = '''def word(cell, known, codes=()):
    """The known value that the cell means, or None for a blank. `codes` are the values that look like numbers."""
    if not isinstance(cell, str):
        if str(cell) in ['None', 'nan', '<NA>', 'NaT']:
            return None
        cell = dict(codes).get(cell, str(cell).removesuffix('.0'))
    for text in [cell, cell.strip()]:
        if text in known:
            return text
    if cell.strip() in ['', '?']:
        return None
    return next((value for value in known if plain(value) == plain(cell)), cell)


def plain(text):
    """Spacing, letter case and a final full stop do not make another value."""
    return ' '.join(normalize('NFKC', text).casefold().split()).removesuffix('.')
'''


def program(model: Model, marks: Mapping[str, Marks] | None = None) -> str:
    """`marks` tells how the numbers of each column are written, where they are not plain."""
    named = values_named(model)
    columns = [model.table.columns[name] for name in named]
    lines = ['"""The answer for one row: a dict from column name to value, or a row from pandas or csv.DictReader."""']
    if columns:
        lines.append("row = {")
        for column in columns:
            reading = _reading(column, named[column.name], (marks or {}).get(column.name, {}))
            lines.append(f"{INDENT}{column.name!r}: {reading},")
        lines.append("}")
    if isinstance(model, Ensemble):
        parts = [_function("predict", [*lines, *_adding_up(model)]), *_trees(model)]
    else:
        parts = [_function("predict", [*lines, *_body(model.root, prediction)])]
    if any(column.is_number for column in columns):
        parts.append(NUMBER)
    if not all(column.is_number for column in columns):
        parts = ["from unicodedata import normalize\n", *parts, WORD]
    return "\n\n".join(parts)


def _function(name: str, lines: Iterable[str]) -> str:
    return f"def {name}(row):\n" + "".join(f"{INDENT}{line}\n" for line in lines)


def _adding_up(ensemble: Ensemble) -> Iterator[str]:
    """In the order that `Ensemble.totals` adds, so that even the rounding is the same."""
    classes, start = ensemble.table.classes, ensemble.start.tolist()
    yield f"totals = {dict(zip(classes, start, strict=True))}" if classes else f"total = {start[0]}"
    for number, member in enumerate(ensemble.members, 1):
        if is_by_vote(ensemble):
            yield f"totals[tree_{number}(row)] += {float(member.amounts[0])}"
        elif classes:
            yield f"totals[{classes[member.totals[0]]!r}] += tree_{number}(row)"
        else:
            yield f"total += tree_{number}(row)"
    if classes:
        yield f"least = max(totals.values()) - {CLOSE}  # a tie goes to the first class"
        yield "return next(name for name, total in totals.items() if total >= least)"
    else:
        yield f"return total / {ensemble.rounds}" if is_averaged(ensemble) else "return total"


def _trees(ensemble: Ensemble) -> Iterator[str]:
    for number, member in enumerate(ensemble.members, 1):
        answer = prediction if is_by_vote(ensemble) else amount_added(member)
        yield _function(f"tree_{number}", _body(member.tree.root, answer))


def _reading(column: Column, named: set[str | None], marks: Marks) -> str:
    cell = f"row[{column.name!r}]"
    if column.is_number:
        return f"number({cell}, {list(marks.items())})" if marks else f"number({cell})"
    known = [
        value
        for value, alike in spellings.lookalikes(column).items()
        if not named.isdisjoint(alike) or value.strip() in cells.BLANKS  # in a DataFrame, `?` can be a real value
    ]
    known.sort(key=column.codes.__getitem__)
    codes = {
        number: value
        for value in known
        if (number := spellings.code(value)) is not None and cells.spelled(number) not in column.codes
    }
    return f"word({cell}, {known}, {codes})" if codes else f"word({cell}, {known})"


def _body(node: Node | Answer, answer: Answering) -> Iterator[str]:
    if not isinstance(node, Node):
        yield f"return {node!r}"
        return
    for condition, onward in decisions(node, answer):
        if condition:
            yield f"if {_test(condition)}:"
            yield from (INDENT + line for line in _body(onward, answer))
        else:
            yield from _body(onward, answer)


def _test(condition: Condition) -> str:
    x = f"row[{condition.feature!r}]"
    if isinstance(condition, Bound):
        blanks = f"{x} is None or" if condition.takes_blanks else f"{x} is not None and"
        return f"{blanks} {x} {'<=' if condition.is_at_most else '>'} {condition.threshold!r}"
    if len(condition.values) > 1:
        return f"{x} {'in' if condition.is_one else 'not in'} {condition.values!r}"
    if (value := condition.values[0]) is None:
        return f"{x} is None" if condition.is_one else f"{x} is not None"
    return f"{x} {'==' if condition.is_one else '!='} {value!r}"
