"""Impurity against one class's share: a curve to drag along, with dots that change class."""

import math

import numpy as np

from dtree_core.analysis import curves
from dtree_core.common.arrays import Ints
from dtree_core.common.phrases import capital
from dtree_core.explain import words
from dtree_core.explain.words import fixed
from dtree_core.learn.working import Working
from dtree_core.render import dots, scenery
from dtree_core.render.film import Film, Frame
from dtree_core.render.html import concat, markup

MOST_STOPS, MOST_DOTS = 41, 20


def mix_curve(working: Working) -> tuple[Film, int]:
    """The film, and the frame that shows the rows as they are."""
    table, counts, scoring = working.table, working.counts, working.settings.scoring
    of_class, total = int(counts.argmax()), int(counts.sum())
    name, measure = table.classes[of_class], capital(scoring.impurity.name)
    rows, values, smooth = curves.impurities(counts, of_class, scoring, MOST_STOPS)
    top = math.ceil(smooth.max() * 2 - 1e-9) / 2
    shapes = [dots.boxed(dots.shape(table, at)) for at in range(len(table.classes))]
    slots = min(total, MOST_DOTS)

    frames: list[Frame] = []
    for own, value in zip(rows.tolist(), values.tolist(), strict=True):
        mix = f"{words.tally(own, name)} out of {total:,}"
        classes = _classes_of_dots(curves.mixed(counts, of_class, own), of_class, slots)
        frames.append(
            {f"dot-{slot}": shapes[at] for slot, at in enumerate(classes)}
            | {
                "spot": {"style": f"left:{own / total:.1%};top:{1 - value / top:.1%}"},
                "track": {"aria-valuetext": f"{mix}: {scoring.impurity.name} {fixed(value)}"},
                "caption": markup("{}. {} <b>{}</b>", mix, measure, fixed(value)),
            }
        )

    here = int(rows.searchsorted(counts[of_class]))
    points = " ".join(f"{at},{100 - 100 * value / top:.1f}" for at, value in enumerate(smooth))
    picture = markup(
        '<div class="holder">{0}</div><p class="caption" data-key="caption"></p>'
        '<div class="arch" data-track data-key="track" aria-label="Rows that are {1}">'
        '<svg viewBox="0 0 {2} 100" preserveAspectRatio="none" aria-hidden="true"><polyline points="{3}"/></svg>'
        '<small class="top">{4:g}</small><small class="floor">0</small>'
        '<i class="as-it-is" style="{5}"></i><i class="spot" data-key="spot"></i></div>'
        '<p class="ends"><span>None</span><span>How many are {1}?</span><span>All</span></p>',
        concat(markup('<span data-key="dot-{}"></span>', slot) for slot in range(slots)),
        name,
        curves.SMOOTH_STEPS,
        points,
        top,
        f"left:{rows[here] / total:.1%};top:{1 - values[here] / top:.1%}",
    )
    return Film(scenery.scene("mix-curve", table, picture), frames, (rows / total).tolist()), here


def _classes_of_dots(counts: Ints, first: int, slots: int) -> list[int]:
    """A row of dots with this mix, and the class `first` at its left."""
    order = np.roll(np.arange(len(counts)), -first)
    ends = np.cumsum(counts[order] / counts.sum())
    return [*order[ends.searchsorted((np.arange(slots) + 0.5) / slots)].tolist()]
