"""Small SVG charts that the pointer can run along. Every caption is written here, beforehand."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from dtree_core.analysis import curves
from dtree_core.common import phrases
from dtree_core.common.arrays import Floats, Ints
from dtree_core.explain import words
from dtree_core.explain.words import fixed
from dtree_core.learn.working import Working
from dtree_core.model.questions import Question
from dtree_core.model.settings import Scoring
from dtree_core.render.html import concat, markup
from dtree_core.render.palette import Look, looks

MOST_STOPS, MOST_DOTS, NAMED_DOTS = 100, 80, 10


class Stop(NamedTuple):
    x: float
    y: float
    caption: str


@dataclass(frozen=True)
class Curve:
    svg: Markup
    stops: list[Stop]


def _text(x: float, y: float, text: str, anchor: str = "middle", kind: str = "tick") -> Markup:
    return markup('<text x="{:.1f}" y="{:.1f}" text-anchor="{}" class="{}">{}</text>', x, y, anchor, kind, text)


def _line(x1: float, y1: float, x2: float, y2: float, kind: str = "axis") -> Markup:
    return markup('<path class="{}" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>', kind, x1, y1, x2, y2)


def _chart(width: int, height: int, floor: float, xs: Floats, ys: Floats, parts: list[Markup]) -> Markup:
    """A filled curve. The script moves the elements of class `cursor` and `spot`."""
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True))
    return markup(
        '<svg viewBox="0 0 {0} {1}" aria-hidden="true"><polygon class="area" points="{2:.1f},{4} {5} {3:.1f},{4}"/>'
        '<polyline class="curve" points="{5}"/>{6}<line class="cursor"/><circle class="spot" r="6"/></svg>',
        *(width, height, xs[0], xs[-1], floor, points, concat(parts)),
    )


def impurity_curve(counts: Ints, of_class: int, name: str, scoring: Scoring) -> tuple[Curve, list[int]]:
    """Impurity against one class's share, and the number of that class's rows at each stop."""
    total, title = int(counts.sum()), scoring.impurity.name
    rows, values, smooth = curves.impurities(counts, of_class, scoring, MOST_STOPS)
    top = math.ceil(smooth.max() * 2 - 1e-9) / 2

    def place(share: Floats, value: Floats) -> tuple[Floats, Floats]:
        return 38 + 370 * share, 205 - 180 * value / top

    xs, ys = place(rows / total, values)
    parts = [_text(4, 12, phrases.capital(title), "start"), _text(223, 242, f"Share of {name[:40]}")]
    for tick in 0, 0.5, 1:
        parts += [
            _line(38, 205 - 180 * tick, 408, 205 - 180 * tick),
            _text(31, 209 - 180 * tick, f"{top * tick:g}", "end"),
        ]
        parts.append(_text(38 + 370 * tick, 223, f"{tick:.0%}"))
    here = int(rows.searchsorted(counts[of_class]))
    parts.append(markup('<circle class="home" cx="{:.1f}" cy="{:.1f}" r="10"/>', xs[here], ys[here]))
    stops = [
        Stop(round(x, 1), round(y, 1), f"{k:,} of {total:,} {name}: {title} {fixed(value)}")
        for x, y, k, value in zip(xs.tolist(), ys.tolist(), rows.tolist(), values.tolist(), strict=True)
    ]
    return Curve(_chart(424, 248, 205, *place(np.linspace(0, 1, len(smooth)), smooth), parts), stops), rows.tolist()


def gain_curve(working: Working, feature: str, guess: float | None = None) -> tuple[Curve, list[Question]] | None:
    """A number's gain at each threshold above its rows on a number line, and the question at each stop."""
    if not (found := curves.gains(working, feature, MOST_STOPS, guess)):
        return None
    questions, counts, gains = found
    column = working.table.columns[feature]
    low, high = column.distinct[0], column.distinct[-1]
    top = working.impurity or 1.0

    def across(values: Floats) -> Floats:
        return np.asarray(22 + 256 * ((values / 2 - low / 2) / max(high / 2 - low / 2, 5e-324)))

    xs, ys = across(np.array([question.threshold for question in questions])), 70 - 54 * gains / top
    palette = looks(working.table.classes)
    parts = [
        _line(8, 70, 292, 70),
        _line(8, 16, 292, 16, "ceiling"),
        _text(8, 11, f"a perfect split gains {fixed(top)}", "start"),
    ]
    parts += [_text(8, 128, f"{low:.6g}", "start"), _text(292, 128, f"{high:.6g}", "end")]
    if len(xs) < 30:
        parts += [
            markup('<circle class="dot" cx="{:.1f}" cy="{:.1f}" r="2.5"/>', *xy) for xy in zip(xs, ys, strict=True)
        ]
    known = np.flatnonzero(~column.blank)
    drawn = known[curves.spread(len(known), MOST_DOTS)]
    are_named = len(known) <= NAMED_DOTS and len(palette) <= 2
    for row, x in zip(drawn.tolist(), across(column.values[drawn]).tolist(), strict=True):
        of_class = int(working.table.y[row])
        look = palette[of_class]
        y = 90 if are_named else 90 + 22 * of_class / max(len(palette) - 1, 1)
        parts.append(
            markup('<text x="{:.1f}" y="{:.1f}" class="row" fill="{}">{}</text>', x, y, look.colour, look.marker)
        )
        if are_named:
            earlier = int((column.values[:row] == column.values[row]).sum())  # equal values take turns on two lines
            parts.append(_text(x, 104 + 11 * (earlier % 2), working.table.row_name(row)[:4]))
    if len(drawn) < len(known):
        parts.append(_text(150, 128, f"{len(drawn)} of {len(known):,} rows drawn"))
    stops = [
        Stop(
            round(x, 1),
            round(y, 1),
            f"≤ {words.threshold(q.threshold, working.whole.columns[feature])}: gain {fixed(gain)}\n"
            f"YES {_tally(yes, palette)}  ·  NO {_tally(no, palette)}",
        )
        for x, y, q, gain, (yes, no) in zip(
            xs.tolist(), ys.tolist(), questions, gains.tolist(), counts.tolist(), strict=True
        )
    ]
    return Curve(_chart(300, 132, 70, xs, ys, parts), stops), [*questions]


def _tally(counts: list[int], palette: list[Look]) -> str:
    present = [f"{look.marker}{count:,}" for count, look in zip(counts, palette, strict=True) if count]
    return " ".join(present) if len(present) <= 5 else phrases.count(sum(counts), "row")
