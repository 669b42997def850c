"""Step 3 for a quantity: the rows as points, with each branch's mean as a flat line and each row's miss from it."""

from collections.abc import Sequence

from markupsafe import Markup

from dtree_core.analysis import heaps
from dtree_core.analysis.heaps import Heap
from dtree_core.analysis.ruler import Ruler
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.render import scenery
from dtree_core.render.film import Frame
from dtree_core.render.html import concat, markup

MARGIN = 0.02  # of the width, on each side of a branch's column


class Levels:
    """The plot of these rows. The quantity goes up, and each frame says where they stand across."""

    def __init__(self, working: Working, rows: Sequence[int]) -> None:
        self.working, self.rows = working, rows
        self.ruler = Ruler.around(working.table.y[rows] if rows else working.table.y, most_steps=5)

    def picture(self, branches: int) -> Markup:
        table = self.working.table
        point = '<span class="point" data-key="point-{}"><i></i><span style="bottom:{:.2%}">{}</span></span>'
        return markup(
            '<div class="levels"><small>{}</small><div class="marks">{}</div>{}{}</div>',
            table.target.name,
            scenery.marks(self.ruler),
            concat(markup('<i class="flat" data-key="flat-{}"></i>', at) for at in range(branches)),
            concat(
                markup(point, row, self.ruler.place(table.y[row]), scenery.dot(self.working, row)) for row in self.rows
            ),
        )

    def with_room(self, picture: Markup) -> Markup:
        """Something that holds the plot, and leaves room at its left for the marks."""
        return markup('<div style="--margin:{}ch">{}</div>', scenery.longest_mark(self.ruler) + 2, picture)

    def at_cut(self, split: Split, sides: Sequence[Heap], cut: float) -> Frame:
        """The rows stand in order at even steps, and the cut is so far along them."""
        across = {row: (at + 0.5) / len(self.rows) for at, row in enumerate(self.rows)}
        return self._frame(split, sides, [(0, cut), (cut, 1)], across)

    def in_columns(self, split: Split, many: Sequence[Heap]) -> Frame:
        """Each branch's rows stand over its heap."""
        spans = [(at / len(many) + MARGIN, (at + 1) / len(many) - MARGIN) for at in range(len(many))]
        across = {
            row: start + (stop - start) * (at + 0.5) / len(heap.drawn)
            for heap, (start, stop) in zip(many, spans, strict=True)
            for at, row in enumerate(heap.drawn)
        }
        return self._frame(split, many, spans, across)

    def _frame(
        self, split: Split, many: Sequence[Heap], spans: Sequence[tuple[float, float]], across: dict[int, float]
    ) -> Frame:
        frame = {}
        for at, (heap, (start, stop)) in enumerate(zip(many, spans, strict=True)):
            has_one_mean = heap.size and len(heap.branches) == 1
            level = self._level(heaps.mean_of(heap, split)) if has_one_mean else "display:none"
            frame[f"flat-{at}"] = {"style": f"left:{start:.2%};width:{stop - start:.2%};{level}"}
            for row in filter(across.__contains__, heap.drawn):
                own = self.ruler.place(self.working.table.y[row])
                level = self._level(split.means[split.branch_of_row[row]])
                frame[f"point-{row}"] = {"style": f"left:{across[row]:.2%};--y:{own:.2%};{level}"}
        return frame

    def _level(self, mean: float) -> str:
        return f"--level:{self.ruler.place(mean):.2%}"
