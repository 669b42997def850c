"""A tree as one standard SQL CASE expression, which gives the same answer whether a column is typed or all text."""

import string
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from dtree_core.analysis.decisions import Answer, Bound, Condition, answer, decisions, features_asked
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
        label = _literal(answer(tree.root))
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
        if isinstance(condition, Bound):
            compared = f"{self._number()} {'<=' if condition.is_at_most else '>'} {condition.threshold!r}"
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


def _arms(node: Node, fields: Mapping[str, _Field], depth: int, above: tuple[list[str], ...] = ()) -> Iterator[str]:
    """The lines inside one CASE. Where it can nest no further, the tests `above` are repeated instead."""
    indent = "  " * depth
    for condition, onward in decisions(node):
        tests = (*above, fields[condition.feature].test(condition)) if condition else above
        when = indent + "WHEN " + f"\n{indent}    AND ".join(f"\n{indent}    ".join(test) for test in tests)
        if not isinstance(onward, Node):
            yield f"{when} THEN {_literal(onward)}" if tests else f"{indent}ELSE {_literal(onward)}"
        elif depth < MOST_NESTING:
            yield f"{when} THEN CASE"
            yield from _arms(onward, fields, depth + 1)
            yield f"{indent}END"
        else:
            yield from _arms(onward, fields, depth, tests)


def _among(values: Iterable[str]) -> str:
    literals = [_literal(value) for value in sorted(values)]
    return f"= {literals[0]}" if len(literals) == 1 else f"IN ({', '.join(literals)})"


def _literal(value: Answer) -> str:
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else repr(value)
