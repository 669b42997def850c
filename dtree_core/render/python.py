"""A tree as a Python function and as a SQL CASE.

Both languages refuse deep nesting. So at each node the branch with most leaves comes last and needs no test
of its own: whatever is left falls through to it. Nesting then never passes log₂ of the number of leaves.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from dtree_core.model.questions import NO, AtMost, Equals
from dtree_core.model.routing import take_turn
from dtree_core.model.tree import Node, Tree


@dataclass(frozen=True)
class Language:
    """How to write a column and a text, and templates for each test of a column `x`."""

    column: Callable[[str], str]
    text: Callable[[str], str]
    blank: str
    filled: str
    equals: str
    none_of: str
    or_blank: str
    and_filled: str


def _quoting(mark: str) -> Callable[[str], str]:
    return lambda text: mark + text.replace(mark, mark * 2) + mark


PYTHON = Language(
    column=lambda name: f"row[{name!r}]",
    text=repr,
    blank="{x} is None",
    filled="{x} is not None",
    equals="{x} == {value}",
    none_of="{x} not in [{values}]",
    or_blank="{x} is None or {test}",
    and_filled="{x} is not None and {test}",
)
SQL = Language(
    column=_quoting('"'),
    text=_quoting("'"),
    blank="{x} IS NULL",
    filled="{x} IS NOT NULL",
    equals="{x} = {value}",
    none_of="{x} NOT IN ({values})",
    or_blank="({x} IS NULL OR {test})",
    and_filled="{test}",  # a comparison with NULL is never true
)


def _tests(node: Node, language: Language) -> list[str]:
    """For each branch, a test that holds for just the values that take it, blanks and new values included."""
    question = node.question
    assert question
    x, blanks = language.column(question.feature), take_turn(node, question, None).branch

    def minding_blanks(test: str, branch: int) -> str:
        return (language.or_blank if branch == blanks else language.and_filled).format(x=x, test=test)

    if isinstance(question, AtMost):
        return [minding_blanks(f"{x} {sign} {question.threshold!r}", at) for at, sign in enumerate(("<=", ">"))]
    named = [question.category] if isinstance(question, Equals) else [*question.categories]
    tests = [
        language.blank.format(x=x) if value is None else language.equals.format(x=x, value=language.text(value))
        for value in named
    ]
    rest = NO if isinstance(question, Equals) else node.fullest_branch
    others = ", ".join(language.text(value) for at, value in enumerate(named) if at != rest and value is not None)
    any_other = minding_blanks(language.none_of.format(x=x, values=others), rest)
    tests[rest : rest + 1] = [any_other if others else language.filled.format(x=x)]
    return tests


def _decisions(
    node: Node, language: Language, tests: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], str | None]]:
    """In the order to try them: each list of tests, with the class if it ends in a leaf."""
    while children := node.children:
        last = max(reversed(children), key=lambda child: node.tree.leaves_under[child.index])
        for child, test in zip(children, _tests(node, language), strict=True):
            if child != last:
                yield (*tests, test), None
                yield from _decisions(child, language, (*tests, test))
        node = last
    yield tests, language.text(node.prediction)


def python(tree: Tree) -> str:
    lines = ["def predict(row):", '    """`row` maps each column\'s name to its value, or to None for a blank."""']
    for tests, label in _decisions(tree.root, PYTHON):
        lines.append("    " * len(tests) + (f"    return {label}" if label else f"if {tests[-1]}:"))
    return "\n".join(lines) + "\n"


def sql(tree: Tree) -> str:
    *whens, (_, otherwise) = [(tests, label) for tests, label in _decisions(tree.root, SQL) if label]
    lines = [f"  WHEN {' AND '.join(tests)} THEN {label}" for tests, label in whens or [(("1 = 1",), otherwise)]]
    return "\n".join(["CASE", *lines, f"  ELSE {otherwise}", "END"]) + "\n"
