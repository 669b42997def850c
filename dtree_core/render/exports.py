"""Every form that a tree can be saved in, for the command line and the download buttons alike."""

import json
from collections.abc import Callable
from typing import NamedTuple

from dtree_core.explain import solution
from dtree_core.model.tree import Tree
from dtree_core.render import dot, handout, programs, text
from dtree_core.render.json import to_dict
from dtree_core.tables.sheet import Sheet


class Export(NamedTuple):
    label: str
    file_name: str
    mime: str
    write: Callable[[Tree, Sheet, str], bytes]  # from the tree, its sheet and a title


def _handout(tree: Tree, sheet: Sheet, title: str) -> bytes:
    opening = [*solution.how_it_was_read(sheet), *solution.rows_left_out(sheet)]
    return handout.handout(tree, f"{title}: worked solution", opening).encode()


def _plain(write: Callable[[Tree], str]) -> Callable[[Tree, Sheet, str], bytes]:
    return lambda tree, *_: write(tree).encode()


def _json(tree: Tree) -> str:
    return json.dumps(to_dict(tree), ensure_ascii=False) + "\n"


EXPORTS = {
    "html": Export("Handout: the full solution", "solution.html", "text/html", _handout),
    "svg": Export("SVG", "tree.svg", "image/svg+xml", lambda tree, *_: dot.picture(tree, "svg")),
    "png": Export("PNG", "tree.png", "image/png", lambda tree, *_: dot.picture(tree, "png")),
    "dot": Export("DOT", "tree.dot", "text/vnd.graphviz", _plain(dot.source)),
    "rules": Export("Rules", "rules.txt", "text/plain", _plain(text.rules)),
    "python": Export("Python", "predict.py", "text/x-python", _plain(programs.python)),
    "sql": Export("SQL", "predict.sql", "application/sql", _plain(programs.sql)),
    "json": Export("JSON", "tree.json", "application/json", _plain(_json)),
}
