"""A tree, or many, as one standard SQL expression, which answers alike whether a column is typed or all text."""

from __future__ import annotations

import string
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from dtree_core.analysis.decisions import (
    Answer,
    Answering,
    Bound,
    Condition,
    amount_added,
    decisions,
    features_asked,
    is_averaged,
    is_by_vote,
    prediction,
)
from dtree_core.model.ensemble import CLOSE, Ensemble
from dtree_core.model.predictor import Model
from dtree_core.model.table import Column
from dtree_core.model.tree import Node
from dtree_core.tables import cells, spellings
from dtree_core.tables.spellings import Marks

MOST_NESTING = 8  # SQL Server stops at 10 CASEs, and older SQLite at about 15
MOST_IN_A_ROW = 100  # SQLite stops at a sum of 1,000 terms, and a union of 500
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)  # all that SQLite's LOWER does
_TRUTHS = {"true": ["1", "1.0"], "false": ["0", "0.0"]}  # as SQLite and MySQL keep them


def expression(model: Model, marks: Mapping[str, Marks] | None = None) -> str:
    """`marks` tells how the numbers of each column are written, where they are not plain."""
    field = _FieldReadOnce if isinstance(model, Ensemble) else _Field
    fields = {name: field(model.table.columns[name], (marks or {}).get(name, {})) for name in features_asked(model)}
    if not isinstance(model, Ensemble):
        return _case(model.root, prediction, fields, depth=0) + "\n"
    answer = _winner(model, fields) if model.table.classes else _amount(model, fields)
    numbers = [f"  {one.number_or_null()} AS {one.name}" for one in fields.values() if one.column.is_number]
    source = "\nFROM (SELECT\n" + ",\n".join(numbers) + "\n) AS numbers" if numbers else ""
    return f"(SELECT {answer}{source})\n"


def _amount(ensemble: Ensemble, fields: Mapping[str, _Field]) -> str:
    terms = [_case(member.tree.root, amount_added(member), fields, depth=2) for member in ensemble.members]
    terms[0] = f"{_double(ensemble.start[0])}\n  + {terms[0]}"
    total = _chain(terms, "\n  + ", "({})")
    return f"({total}\n) / {ensemble.rounds}" if is_averaged(ensemble) else total


def _winner(ensemble: Ensemble, fields: Mapping[str, _Field]) -> str:
    """Each tree is a row, of a class and an amount. Classes go by number, since a tie goes to the first."""
    rows = [f"SELECT {at} AS class, {_double(start)} AS amount" for at, start in enumerate(ensemble.start)]
    for member in ensemble.members:
        root = member.tree.root
        if is_by_vote(ensemble):
            total = _case(root, lambda node: int(node.tree.votes[node.index]), fields, depth=3)
            amount = repr(float(member.amounts[0]))
        else:
            total = str(member.totals[0])
            amount = _case(root, amount_added(member), fields, depth=3)
        rows.append(f"SELECT {total} AS class, {amount} AS amount")
    union = _chain(rows, "\n    UNION ALL ", "SELECT * FROM ({}) AS part")
    names = " ".join(f"WHEN {at} THEN {_literal(name)}" for at, name in enumerate(ensemble.table.classes))
    return (
        f"(\n  SELECT CASE MIN(class) {names} END\n"
        "  FROM (SELECT class, SUM(amount) AS total, MAX(SUM(amount)) OVER () AS highest FROM (\n"
        f"    {union}\n"
        "  ) AS trees GROUP BY class) AS totals\n"
        f"  WHERE total >= highest - {CLOSE}\n)"
    )


def _chain(terms: list[str], joint: str, bracket: str) -> str:
    """A long one is made of shorter ones, each in the `bracket`."""
    while len(terms) > MOST_IN_A_ROW:
        starts = range(0, len(terms), MOST_IN_A_ROW)
        terms = [bracket.format(joint.join(terms[start : start + MOST_IN_A_ROW])) for start in starts]
    return joint.join(terms)


def _case(root: Node, answer: Answering, fields: Mapping[str, _Field], depth: int) -> str:
    """One tree. `depth` is how far it is nested already."""
    if root.question:
        arms = list(_arms(root, answer, fields, depth + 1))
    else:
        arms = [f"{'  ' * (depth + 1)}{word} {_literal(answer(root))}" for word in ("WHEN 1 = 1 THEN", "ELSE")]
    return "\n".join(["CASE", *arms, "  " * depth + "END"])


class _Field:
    """The tests of one column."""

    def __init__(self, column: Column, marks: Marks) -> None:
        self.column, self.marks = column, marks
        self.lookalikes = spellings.lookalikes(column)
        self.name = '"' + column.name.replace('"', '""') + '"'
        self.width = max([255, *(2 * len(category) for category in self.lookalikes)])
        self.text = f"TRIM(CAST({self.name} AS CHAR({self.width})))"

    def test(self, condition: Condition) -> list[str]:
        """Its lines."""
        if isinstance(condition, Bound):
            compared = _compared(self._number(), condition)
            if condition.takes_blanks:
                return [f"({self._is_blank()}", f"OR {compared})"]
            return [f"NOT ({self._is_blank()})", f"AND {compared}"]
        ways = self._is_one_of([value for value in condition.values if value is not None])
        if None in condition.values:
            either = f"({' OR '.join([self._is_blank(), *ways])})"
            return [either if condition.is_one else f"NOT {either}"]
        if not condition.is_one:
            return [f"({self.name} IS NULL OR NOT ({' OR '.join(ways)}))"]
        return [f"({' OR '.join(ways)})"] if len(ways) > 1 else ways

    def number_or_null(self) -> str:
        return f"CASE WHEN {self._is_blank()} THEN NULL ELSE {self._number()} END"

    def _is_blank(self) -> str:
        if self.column.is_number:
            return f"{self.name} IS NULL OR LOWER({self.text}) {_among(cells.NUMERIC_BLANKS)}"
        blanks = set(cells.BLANKS).difference(self.column.codes)  # in a DataFrame they can be real values
        return f"{self.name} IS NULL OR {self.text} {_among(blanks)}" if blanks else f"{self.name} IS NULL"

    def _number(self) -> str:
        if not self.marks:
            return f"CAST({self.name} AS DOUBLE PRECISION)"
        text = f"LOWER({self.text})"
        for mark, meaning in self.marks.items():
            replaced = f"REPLACE({text}, {_literal(mark)}, {_literal(meaning)})"
            # A point groups digits only beside a decimal comma: the column may hold real numbers by now.
            text = f"CASE WHEN {self.text} LIKE '%,%' THEN {replaced} ELSE {text} END" if mark == "." else replaced
        return f"CAST({text} AS DOUBLE PRECISION)"

    def _is_one_of(self, categories: list[str]) -> list[str]:
        """Tests of which any will do. They are few however large the set is, since databases limit a chain of ORs."""
        found: dict[str, set[str]] = defaultdict(set)  # by what is compared
        lowered, others = f"LOWER({self.text})", set()
        for category in categories:
            alike = self.lookalikes[category]
            twins = [value for value in alike if value != category]
            if any(value != value.strip() for value in alike):
                found[self.name].add(category)
            elif (number := spellings.code(category)) is not None:
                is_meant = cells.spelled(number) not in twins
                stored = {cells.spelled(number), repr(number)}.difference(twins) if is_meant else set()
                found[self.text] |= {category, *stored}
            elif category != alike[0]:
                found[self.text].add(category)
            else:
                found[lowered] |= self._lowered(category)
                others.update(twins)
        ways = {compared: f"{compared} {_among(values)}" for compared, values in found.items()}
        if others:
            ways[lowered] += f" AND {self.text} NOT IN ({', '.join(map(_literal, sorted(others)))})"
        return list(ways.values())

    def _lowered(self, category: str) -> set[str]:
        """What LOWER may make of the spellings of a word."""
        stems = {category.removesuffix("."), cells.fold(category)}
        forms = {form for stem in stems for form in (stem, stem.lower(), stem.upper(), stem.capitalize())}
        lowered = {form.translate(_ASCII_LOWER) + stop for form in forms for stop in ("", ".")}
        same = {form for form in lowered if cells.fold(form) == cells.fold(category)}
        return same | set(_TRUTHS.get(category.lower(), ())).difference(self.column.codes)


class _FieldReadOnce(_Field):
    """For many trees, a column's name stands for its `number_or_null`, so that each test of a number is short."""

    def test(self, condition: Condition) -> list[str]:
        if not self.column.is_number:
            return super().test(condition)
        if not isinstance(condition, Bound):
            return [f"{self.name} IS NULL" if condition.is_one else f"{self.name} IS NOT NULL"]
        compared = _compared(self.name, condition)
        return [f"({self.name} IS NULL OR {compared})" if condition.takes_blanks else compared]


def _compared(number: str, bound: Bound) -> str:
    return f"{number} {'<=' if bound.is_at_most else '>'} {bound.threshold!r}"


def _arms(
    node: Node, answer: Answering, fields: Mapping[str, _Field], depth: int, above: tuple[list[str], ...] = ()
) -> Iterator[str]:
    """The lines inside one CASE. Where it can nest no further, the tests `above` are repeated instead."""
    indent = "  " * depth
    for condition, onward in decisions(node, answer):
        tests = (*above, fields[condition.feature].test(condition)) if condition else above
        when = indent + "WHEN " + f"\n{indent}    AND ".join(f"\n{indent}    ".join(test) for test in tests)
        if not isinstance(onward, Node):
            yield f"{when} THEN {_literal(onward)}" if tests else f"{indent}ELSE {_literal(onward)}"
        elif depth < MOST_NESTING:
            yield f"{when} THEN CASE"
            yield from _arms(onward, answer, fields, depth + 1)
            yield f"{indent}END"
        else:
            yield from _arms(onward, answer, fields, depth, tests)


def _among(values: Iterable[str]) -> str:
    literals = [_literal(value) for value in sorted(values)]
    return f"= {literals[0]}" if len(literals) == 1 else f"IN ({', '.join(literals)})"


def _double(number: float) -> str:
    """What is added to it is then no decimal, which some databases would round in their own way."""
    return f"CAST({float(number)!r} AS DOUBLE PRECISION)"


def _literal(value: Answer) -> str:
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else repr(value)
