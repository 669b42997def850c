"""Every form that a tree can be saved in, for the command line and the download buttons alike."""

import json
from collections.abc import Callable, Mapping
from typing import NamedTuple

from dtree_core.analysis.decisions import features_asked
from dtree_core.explain import solution
from dtree_core.model.tree import Tree
from dtree_core.render import dot, handout, python, sql, text
from dtree_core.render.json import to_dict
from dtree_core.tables import spellings
from dtree_core.tables.sheet import Sheet


class Export(NamedTuple):
    label: str
    file_name: str
    mime: str
    write: Callable[[Tree, Sheet, str], bytes]  # from the tree, its sheet and a title
    is_drawn: bool = False  # by Graphviz, which not every computer can load


def _handout(tree: Tree, sheet: Sheet, title: str) -> bytes:
    opening = [*solution.how_it_was_read(sheet), *solution.rows_left_out(sheet)]
    return handout.handout(tree, f"{title}: worked solution", opening).encode()


def _plain(write: Callable[[Tree], str]) -> Callable[[Tree, Sheet, str], bytes]:
    return lambda tree, *_: write(tree).encode()


def _program(write: Callable[[Tree, Mapping[str, spellings.Marks]], str]) -> Callable[[Tree, Sheet, str], bytes]:
    def written(tree: Tree, sheet: Sheet, _: str) -> bytes:
        numeric = [name for name in features_asked(tree) if tree.table.columns[name].is_number]
        marks = {name: spellings.marks(sheet.grid[name].unique(), sheet.decimal) for name in numeric}
        return write(tree, marks).encode()

    return written


def _json(tree: Tree) -> str:
    return json.dumps(to_dict(tree), ensure_ascii=False) + "\n"


EXPORTS = {
    "html": Export("Handout: the full solution", "solution.html", "text/html", _handout, is_drawn=True),
    "svg": Export("SVG", "tree.svg", "image/svg+xml", lambda tree, *_: dot.picture(tree, "svg"), is_drawn=True),
    "png": Export("PNG", "tree.png", "image/png", lambda tree, *_: dot.picture(tree, "png"), is_drawn=True),
    "dot": Export("DOT", "tree.dot", "text/vnd.graphviz", _plain(dot.source)),
    "rules": Export("Rules", "rules.txt", "text/plain", _plain(text.rules)),
    "python": Export("Python", "predict.py", "text/x-python", _program(python.program)),
    "sql": Export("SQL", "predict.sql", "application/sql", _program(sql.expression)),
    "json": Export("JSON", "tree.json", "application/json", _plain(_json)),
}
