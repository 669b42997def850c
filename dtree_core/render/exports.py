"""Every form that a tree, or many, can be saved in, for Python, the command line and the download buttons alike."""

import json
from collections.abc import Callable
from typing import NamedTuple

from dtree_core.analysis.decisions import features_asked
from dtree_core.common.errors import InputError
from dtree_core.learn.prune import Pruned
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.predictor import Model
from dtree_core.render import dot, python, sql, text
from dtree_core.render.json import to_dict
from dtree_core.render.report import FORMATS_FOR_MANY, Report
from dtree_core.tables import spellings
from dtree_core.tables.sheet import Sheet

MOST_NODES = 500_000  # of many trees, in a program or JSON


class Export(NamedTuple):
    label: str
    file_name: str
    mime: str
    make: Callable[[Report], str | bytes]
    is_drawn: bool = False  # by Graphviz, which not every computer can load

    def write(self, model: Model, sheet: Sheet, title: str, pruned: Pruned | None = None) -> bytes:
        made = self.make(Report(model, sheet, title, pruned))
        return made if isinstance(made, bytes) else made.encode()


def for_a_program(model: Model) -> Model:
    """A program holds every node, so there is a limit."""
    if isinstance(model, Ensemble) and (nodes := sum(map(len, model.trees))) > MOST_NODES:
        raise InputError(
            f"These trees have {nodes:,} nodes, and at most {MOST_NODES:,} can be written out. "
            "Grow fewer trees, or limit their depth."
        )
    return model


def _marks(report: Report) -> dict[str, spellings.Marks]:
    """How each column's numbers are written. Of that, a DataFrame keeps only the unit."""
    columns = (report.model.table.columns[name] for name in features_asked(report.model))
    numeric = [column for column in columns if column.is_number]
    if (sheet := report.sheet) is None:
        return {column.name: spellings.marks([f"1,000 {column.unit}"], ".") for column in numeric if column.unit}
    return {column.name: spellings.marks(sheet.grid[column.name].unique(), sheet.decimal) for column in numeric}


def _json(report: Report) -> str:
    return json.dumps(to_dict(for_a_program(report.model), report.test), ensure_ascii=False) + "\n"


def _svg(report: Report) -> str:
    return dot.picture(report.tree, "svg").decode()


EXPORTS = {
    "html": Export("Handout: the full solution", "solution.html", "text/html", Report.handout, is_drawn=True),
    "svg": Export("SVG", "tree.svg", "image/svg+xml", _svg, is_drawn=True),
    "png": Export("PNG", "tree.png", "image/png", lambda report: dot.picture(report.tree, "png"), is_drawn=True),
    "dot": Export("DOT", "tree.dot", "text/vnd.graphviz", lambda report: dot.source(report.tree)),
    "rules": Export("Rules", "rules.txt", "text/plain", lambda report: text.rules(report.tree)),
    "python": Export(
        "Python",
        "predict.py",
        "text/x-python",
        lambda report: python.program(for_a_program(report.model), _marks(report)),
    ),
    "sql": Export(
        "SQL",
        "predict.sql",
        "application/sql",
        lambda report: sql.expression(for_a_program(report.model), _marks(report)),
    ),
    "json": Export("JSON", "tree.json", "application/json", _json),
}
FORMATS = {"text": Export("Text", "solution.txt", "text/plain", Report.text), **EXPORTS}  # a page has no button for it


def suited_to(model: Model) -> dict[str, Export]:
    """The exports that a page can offer."""
    return {kind: one for kind, one in EXPORTS.items() if kind in FORMATS_FOR_MANY or not isinstance(model, Ensemble)}
