"""Every form that a tree can be saved in, for Python, the command line and the download buttons alike."""

import json
from collections.abc import Callable
from typing import NamedTuple

from dtree_core.analysis.decisions import features_asked
from dtree_core.learn.prune import Pruned
from dtree_core.model.tree import Tree
from dtree_core.render import dot, python, sql, text
from dtree_core.render.json import to_dict
from dtree_core.render.report import Report
from dtree_core.tables import spellings
from dtree_core.tables.sheet import Sheet


class Export(NamedTuple):
    label: str
    file_name: str
    mime: str
    make: Callable[[Report], str | bytes]
    is_drawn: bool = False  # by Graphviz, which not every computer can load

    def write(self, tree: Tree, sheet: Sheet, title: str, pruned: Pruned | None = None) -> bytes:
        made = self.make(Report(tree, sheet, title, pruned))
        return made if isinstance(made, bytes) else made.encode()


def _marks(report: Report) -> dict[str, spellings.Marks]:
    """How each column's numbers are written. Of that, a DataFrame keeps only the unit."""
    columns = (report.tree.table.columns[name] for name in features_asked(report.tree))
    numeric = [column for column in columns if column.is_number]
    if (sheet := report.sheet) is None:
        return {column.name: spellings.marks([f"1,000 {column.unit}"], ".") for column in numeric if column.unit}
    return {column.name: spellings.marks(sheet.grid[column.name].unique(), sheet.decimal) for column in numeric}


def _json(report: Report) -> str:
    return json.dumps(to_dict(report.tree, report.test), ensure_ascii=False) + "\n"


def _svg(report: Report) -> str:
    return dot.picture(report.tree, "svg").decode()


EXPORTS = {
    "html": Export("Handout: the full solution", "solution.html", "text/html", Report.handout, is_drawn=True),
    "svg": Export("SVG", "tree.svg", "image/svg+xml", _svg, is_drawn=True),
    "png": Export("PNG", "tree.png", "image/png", lambda report: dot.picture(report.tree, "png"), is_drawn=True),
    "dot": Export("DOT", "tree.dot", "text/vnd.graphviz", lambda report: dot.source(report.tree)),
    "rules": Export("Rules", "rules.txt", "text/plain", lambda report: text.rules(report.tree)),
    "python": Export(
        "Python", "predict.py", "text/x-python", lambda report: python.program(report.tree, _marks(report))
    ),
    "sql": Export("SQL", "predict.sql", "application/sql", lambda report: sql.expression(report.tree, _marks(report))),
    "json": Export("JSON", "tree.json", "application/json", _json),
}
FORMATS = {"text": Export("Text", "solution.txt", "text/plain", Report.text), **EXPORTS}  # a page has no button for it
