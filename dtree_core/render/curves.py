"""Impurity against one class's share: a curve to drag along, with dots that change class."""

import math
from collections.abc import Sequence

import numpy as np

from dtree_core.analysis import curves, picking
from dtree_core.common.arrays import Floats
from dtree_core.common.phrases import amount, capital
from dtree_core.explain import words
from dtree_core.explain.words import fixed
from dtree_core.learn.working import Working
from dtree_core.model.impurity import Impurity
from dtree_core.render import dots, scenery
from dtree_core.render.film import Film, Frame, Showing
from dtree_core.render.html import concat, markup

MOST_STOPS, MOST_DOTS = 41, 20


def mix_curve(working: Working, measures: Sequence[Impurity] = ()) -> Showing:
    """A curve for each measure, or else for the tree's own. It opens on the rows as they are."""
    table, counts, measures = working.table, working.counts, measures or [working.settings.impurity]
    of_class, total = picking.commonest(counts), counts.sum()
    name, rows = table.classes[of_class], curves.stops(counts, of_class, MOST_STOPS)
    values = [curves.impurities(counts, of_class, measure, rows) for measure in measures]
    mixes = curves.mixed(counts, of_class, rows)
    lines = [curves.smooth(counts, of_class, measure) for measure in measures]
    top = math.ceil(np.max(lines) * 2 - 1e-9) / 2
    shapes = [dots.boxed(dots.shape(table, at)) for at in range(len(table.classes))]
    slots = int(total) if total % 1 == 0 and total < MOST_DOTS else MOST_DOTS

    def place(curve: int, stop: int) -> str:
        return f"left:{rows[stop] / total:.1%};top:{1 - values[curve][stop] / top:.1%}"

    frames: list[Frame] = []
    for stop, own in enumerate(rows.tolist()):
        mix = f"{words.tally(own, name)} out of {amount(total)}"
        figures = [(measure.name, fixed(value[stop])) for measure, value in zip(measures, values, strict=True)]
        classes = _classes_of_dots(mixes[stop], of_class, slots)
        legend = (
            markup('<span class="curve-{}">{} <b>{}</b></span>', at, capital(measure), figure)
            for at, (measure, figure) in enumerate(figures)
        )
        frames.append(
            {f"dot-{slot}": shapes[at] for slot, at in enumerate(classes)}
            | {f"spot-{at}": {"style": place(at, stop)} for at in range(len(measures))}
            | {
                "track": {"aria-valuetext": f"{mix}: {', '.join(map(' '.join, figures))}"},
                "caption": markup("{}. {}", mix, concat(legend, " ")),
            }
        )

    here = int(rows.searchsorted(counts[of_class]))
    picture = markup(
        '<div class="holder">{0}</div><p class="caption" data-key="caption"></p>'
        '<div class="arch" data-track data-key="track" aria-label="Rows that are {1}">'
        '<svg viewBox="0 0 {2} 100" preserveAspectRatio="none" aria-hidden="true">'
        '<polygon points="0,100 {7} {2},100"/>{3}</svg>'
        '<small class="top">{4:g}</small><small class="floor">0</small>'
        '<i class="as-it-is" style="{5}"></i>{6}</div>'
        '<p class="ends"><span>None</span><span>How many are {1}?</span><span>All</span></p>',
        concat(markup('<span data-key="dot-{}"></span>', slot) for slot in range(slots)),
        name,
        curves.SMOOTH_STEPS,
        concat(
            markup('<polyline class="curve-{}" points="{}"/>', at, _points(line / top)) for at, line in enumerate(lines)
        ),
        top,
        place(0, here),
        concat(markup('<i class="spot curve-{0}" data-key="spot-{0}"></i>', at) for at in range(len(measures))),
        _points(lines[0] / top),
    )
    kind = "mix-curve" if len(measures) == 1 else "mix-curve compared"
    return Showing(Film(scenery.scene(kind, working, picture), frames, (rows / total).tolist()), here)


def _points(heights: Floats) -> str:
    return " ".join(f"{at},{100 - 100 * height:.1f}" for at, height in enumerate(heights))


def _classes_of_dots(counts: Floats, first: int, slots: int) -> list[int]:
    """A row of dots with this mix, and the class `first` at its left."""
    order = np.roll(np.arange(len(counts)), -first)
    ends = np.cumsum(counts[order] / counts.sum())
    return [*order[ends.searchsorted((np.arange(slots) + 0.5) / slots)].tolist()]
