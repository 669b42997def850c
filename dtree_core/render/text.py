"""Blocks and trees as plain text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from dtree_core.explain import solution, words
from dtree_core.explain.steps import Block, Grid, Heading, Label, Mix, Step
from dtree_core.model.questions import AtMost, Which
from dtree_core.model.table import Table
from dtree_core.model.tree import Node, Tree
from dtree_core.tables.sheet import Sheet

MOST_INDENT = 30


def printable(text: str) -> str:
    """On one line, with nothing in it that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]", lambda found: repr(found[0])[1:-1], text)


def width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def step(one: Step) -> str:
    return f"{' = '.join(filter(None, (one.name, one.symbols, one.numbers)))} {one.relation} {one.result}"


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
    pending = [tree.root]
    while pending:
        node = pending.pop()
        pending += reversed(node.children)
        if node.parent and (question := node.parent.question):
            keyword = "if" if not node.branch else "elif" if isinstance(question, Which) else "else"
            yield f"{_indent(node.depth - 1)}{keyword}{'' if keyword == 'else' else ' ' + words.arrival(node)}:"
        if not node.children:
            yield f"{_indent(node.depth)}{node.prediction}  ({node.counts.max():,} of {node.size:,})"


def _indent(depth: int) -> str:
    return "    " * min(depth, MOST_INDENT) + (f"[depth {depth}] " if depth > MOST_INDENT else "")


def rules(tree: Tree, sizes: bool = True) -> str:
    """One if-then rule for each leaf. A tighter bound on a number replaces the looser one before it."""
    found = []
    pending: list[tuple[Node, dict[object, str]]] = [(tree.root, {})]
    while pending:
        node, conditions = pending.pop()
        if not (question := node.question):
            premise = f"IF {' AND '.join(conditions.values())} THEN" if conditions else "ALWAYS"
            found.append(
                f"{premise} {tree.table.target} = {node.prediction}" + f"  ({node.counts.max()} of {node.size})" * sizes
            )
            continue
        for branch, child in reversed(list(enumerate(node.children))):
            bound = (question.feature, branch) if isinstance(question, AtMost) else child
            pending.append((child, conditions | {bound: words.condition(question, branch, tree.table)}))
    return "".join(printable(rule) + "\n" for rule in found)


def report(tree: Tree, sheet: Sheet) -> str:
    opening: list[Block] = [Heading("The table"), *solution.how_it_was_read(sheet), *solution.rows_left_out(sheet)]
    blocks = [*opening, f"Method: {solution.method(tree.settings)}.", *solution.node_by_node(tree), Heading("The tree")]
    every_line = [*lines([*blocks, *nested_ifs(tree)], tree.table)][1:]
    return "".join(printable(line) + "\n" for line in every_line)
