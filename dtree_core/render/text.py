"""Blocks and trees as plain text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from dtree_core.explain import solution, words
from dtree_core.explain.rules import rules as rule_lines
from dtree_core.explain.steps import Block, Grid, Heading, Label, Mix, Step
from dtree_core.explain.targets import wording
from dtree_core.model.predictor import Model
from dtree_core.model.questions import Question, Which
from dtree_core.model.table import Table
from dtree_core.model.tree import Node, Tree
from dtree_core.tables.sheet import Sheet

MOST_INDENT = 30


def printable(text: str) -> str:
    """On one line, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]", lambda found: repr(found[0])[1:-1], text)


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def step(one: Step) -> str:
    return f"{' = '.join(filter(None, (one.name, one.symbols, one.numbers, one.terms)))} {one.relation} {one.result}"


def lines(blocks: Iterable[Block], table: Table) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Heading):
            yield from (["", block.text, "=" * min(width(block.text), 100)] if block.level == 2 else ["", block.text])
        elif isinstance(block, Grid):
            rows = [block.header, *([printable(_cell(cell, table)) for cell in row] for row in block.rows)]
            widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
            for at, row in enumerate(rows):
                padded = (cell + " " * (room - width(cell)) for cell, room in zip(row, widths, strict=True))
                yield ("  * " if at - 1 == block.marked else "    ") + "   ".join(padded).rstrip()
        else:
            yield "  " + (step(block) if isinstance(block, Step) else block)


def _cell(cell: str | Mix | Label, table: Table) -> str:
    if isinstance(cell, Mix):
        return words.census(cell.counts, table)
    return table.classes[cell.of_class] if isinstance(cell, Label) else cell


def nested_ifs(tree: Tree) -> Iterator[str]:
    """The tree as the program that it is."""
    pending: list[Node | str] = [tree.root]  # nodes still to be written, and lines that are ready
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            yield node
        elif node.question:
            pending += reversed(list(_branches(node, node.question)))
        else:
            yield f"{_indent(node.depth)}{words.prediction(node)}  ({words.support(node)})"


def _branches(node: Node, question: Question) -> Iterator[Node | str]:
    """Each branch's line and then its child; last, the extra leaf for values that have no branch."""
    table, indent = node.tree.table, _indent(node.depth)
    shares_blanks = node.tree.settings.shares_blanks and table.features.has_blanks[table.positions[question.feature]]
    for branch, child in enumerate(node.children):
        condition = words.condition(question, branch, table)
        if shares_blanks and branch == node.fullest_branch:
            condition += words.OR_BLANK
        later = f"elif {condition}" if isinstance(question, Which) else "else"
        yield f"{indent}{later if branch else f'if {condition}'}:"
        yield child
    if words.lacks_branches(node):
        yield f"{indent}elif {question.feature} is any other value:"
        own = wording(table).own_prediction
        yield f"{_indent(node.depth + 1)}{words.prediction(node)}  (no row came this way: the {own} of the node above)"


def _indent(depth: int) -> str:
    return "    " * min(depth, MOST_INDENT) + (f"[depth {depth}] " if depth > MOST_INDENT else "")


def rules(tree: Tree, sizes: bool = True) -> str:
    return "".join(printable(rule) + "\n" for rule in rule_lines(tree, sizes))


def printed(blocks: Iterable[Block], table: Table) -> str:
    return "".join(printable(line) + "\n" for line in lines(blocks, table)).removeprefix("\n")


def report(model: Model, sheet: Sheet | None = None, extra: Iterable[Block] = ()) -> str:
    """`extra` follows the tree: its pruning, say, or a test."""
    opening = solution.opening(model, sheet)
    blocks: list[Block] = [Heading("The table"), *opening, f"Method: {solution.method_of(model)}."]
    return printed([*blocks, *solution.working(model, nested_ifs), *extra], model.table)
