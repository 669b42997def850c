"""All that there is to tell of a tree, or many: how it grew, how it was pruned, and how it did on a test table.

What only HTML, pruning, many trees or a test need is imported when wanted, so that `dtree explain` starts quickly.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from dtree_core.analysis.testing import Results
from dtree_core.explain import solution
from dtree_core.explain.steps import Block, Heading
from dtree_core.learn.prune import Pruned
from dtree_core.model.predictor import Model
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree
from dtree_core.render import text
from dtree_core.tables.sheet import Sheet

FORMATS_FOR_MANY = ("text", "html", "json", "python", "sql")  # the others are one tree's picture or rules

# A notebook may be dark, may read $ as the start of a formula, and shares its styles with all its cells.
NOTEBOOK = '<div class="tutor paper tex2jax_ignore mathjax_ignore"><style>{}</style>{}</div>'
NOTEBOOK_STYLE = """
.tutor.paper { color-scheme: light; background: #fff; color: #1c2433; max-width: 46rem; padding: .2rem 1.2rem }
.tutor.paper table { color: inherit }
.tutor.paper tbody tr:not(.marked) { background: none }
.tutor.paper svg { max-width: 100%; height: auto }
"""


@dataclass(frozen=True)
class Report:
    model: Model  # after any pruning
    sheet: Sheet | None = None  # that it was grown on, unless that was a DataFrame
    title: str = ""
    pruned: Pruned | None = None
    test: Results | None = None

    @property
    def tree(self) -> Tree:
        assert isinstance(self.model, Tree)
        return self.model

    def text(self) -> str:
        return text.report(self._grown, self.sheet, self._afterwards(text.nested_ifs))

    def handout(self) -> str:
        from dtree_core.render import handout

        return handout.handout(self._grown, self._heading, self._opening, self._afterwards(handout.drawn))

    def for_notebook(self) -> str:
        from dtree_core.render import handout

        worked = handout.worked(self._grown, self._heading, self._opening, self._afterwards(handout.drawn))
        return for_notebook([worked], self.model.table)

    @property
    def _grown(self) -> Model:
        return self.pruned.whole if self.pruned else self.model

    @property
    def _heading(self) -> str:
        return f"{self.title}: worked solution"

    @property
    def _opening(self) -> list[str]:
        return solution.opening(self.model, self.sheet)

    def _afterwards(self, draw: Callable[[Tree], Iterable[Block]]) -> list[Block]:
        blocks: list[Block] = []
        if self.pruned:
            from dtree_core.explain import pruning

            blocks += [*pruning.working(self.pruned), Heading("The pruned tree"), *draw(self.tree)]
        if self.test:
            from dtree_core.explain import testing

            blocks += testing.working(self.test)
        return blocks


def for_notebook(blocks: Iterable[Block], table: Table) -> str:
    from markupsafe import Markup

    from dtree_core.render import html

    return str(html.markup(NOTEBOOK, Markup(html.STYLE + NOTEBOOK_STYLE), html.printed(blocks, table)))
