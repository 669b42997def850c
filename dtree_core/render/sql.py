"""A tree as one standard SQL CASE expression, which gives the same class whether a column is typed or all text."""

import string
from collections.abc import Iterable, Iterator, Mapping

from dtree_core.analysis.decisions import Condition, decisions, features_asked
from dtree_core.model.questions import YES, AtMost
from dtree_core.model.table import Column
from dtree_core.model.tree import Node, Tree
from dtree_core.tables import cells, spellings
from dtree_core.tables.spellings import Marks

MOST_NESTING = 8  # SQL Server stops at 10 CASEs, and older SQLite at about 15
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)  # all that SQLite's LOWER does
_TRUTHS = {"true": ["1", "1.0"], "false": ["0", "0.0"]}  # as SQLite and MySQL keep them


def expression(tree: Tree, marks: Mapping[str, Marks] | None = None) -> str:
    """`marks` tells how the numbers of each column are written, where they are not plain."""
    if not tree.root.question:
        label = _literal(tree.root.prediction)
        return f"CASE\n  WHEN 1 = 1 THEN {label}\n  ELSE {label}\nEND\n"
    fields = {name: _Field(tree.table.columns[name], (marks or {}).get(name, {})) for name in features_asked(tree)}
    return "\n".join(["CASE", *_arms(tree.root, fields, depth=1), "END\n"])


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
        question, is_yes = condition.question, condition.answer == YES
        if isinstance(question, AtMost):
            compared = f"{self._number()} {'<=' if is_yes else '>'} {question.threshold!r}"
            if condition.takes_blanks:
                return [f"({self._is_blank()}", f"OR {compared})"]
            return [f"NOT ({self._is_blank()})", f"AND {compared}"]
        if question.category is None:
            return [f"({self._is_blank()})" if is_yes else f"NOT ({self._is_blank()})"]
        same = self._is(question.category)
        return [same if is_yes else f"({self.name} IS NULL OR NOT ({same}))"]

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

    def _is(self, category: str) -> str:
        alike = self.lookalikes[category]
        if any(value != value.strip() for value in alike):
            return f"{self.name} = {_literal(category)}"
        twins = [value for value in alike if value != category]
        number = spellings.code(category)
        if number is not None:
            stored = {cells.spelled(number), repr(number)}
            is_meant = cells.spelled(number) == category or cells.spelled(number) not in twins
            return f"{self.text} {_among({category, *stored}.difference(twins) if is_meant else [category])}"
        if category != alike[0]:
            return f"{self.text} = {_literal(category)}"
        loose = f"LOWER({self.text}) {_among(self._lowered(category))}"
        return f"{loose} AND {self.text} NOT IN ({', '.join(map(_literal, twins))})" if twins else loose

    def _lowered(self, category: str) -> set[str]:
        """What LOWER may make of the spellings of a word."""
        stems = {category.removesuffix("."), cells.fold(category)}
        forms = {form for stem in stems for form in (stem, stem.lower(), stem.upper(), stem.capitalize())}
        lowered = {form.translate(_ASCII_LOWER) + stop for form in forms for stop in ("", ".")}
        same = {form for form in lowered if cells.fold(form) == cells.fold(category)}
        return same | set(_TRUTHS.get(category.lower(), ())).difference(self.column.codes)


def _arms(node: Node, fields: Mapping[str, _Field], depth: int, above: tuple[list[str], ...] = ()) -> Iterator[str]:
    """The lines inside one CASE. Where it can nest no further, the tests `above` are repeated instead."""
    indent = "  " * depth
    for condition, onward in decisions(node):
        tests = (*above, fields[condition.question.feature].test(condition)) if condition else above
        when = indent + "WHEN " + f"\n{indent}    AND ".join(f"\n{indent}    ".join(test) for test in tests)
        if not tests:
            yield f"{indent}ELSE {_literal(onward.prediction)}"
        elif not onward.question:
            yield f"{when} THEN {_literal(onward.prediction)}"
        elif depth < MOST_NESTING:
            yield f"{when} THEN CASE"
            yield from _arms(onward, fields, depth + 1)
            yield f"{indent}END"
        else:
            yield from _arms(onward, fields, depth, tests)


def _among(values: Iterable[str]) -> str:
    literals = [_literal(value) for value in sorted(values)]
    return f"= {literals[0]}" if len(literals) == 1 else f"IN ({', '.join(literals)})"


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
