"""The film of AdaBoost: its dots swell and shrink, round by round, over the regions of the vote so far."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from dtree_core.analysis.adaboost import still_wrong, tried, weights_after
from dtree_core.analysis.typical import typical_case
from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.phrases import amount
from dtree_core.explain.adaboost import rounds, story
from dtree_core.learn.adaboost import AdaBoost
from dtree_core.model.routing import trace
from dtree_core.model.table import Case
from dtree_core.model.tree import Tree
from dtree_core.render import html, plots, stage_plots
from dtree_core.render.axes import Trace
from dtree_core.render.canvas import VIOLET, Canvas, Label, legend, outlines
from dtree_core.render.film import Film, Frame
from dtree_core.render.html import concat, markup
from dtree_core.render.palette import GREY
from dtree_core.render.tree_films import nested_ifs

SMALLEST, LARGEST, ROOMY, RING = 3, 64, 24, 10  # in pixels; a dot of average weight is ROOMY if the dots are few
MOST_RINGS, MOST_NUMBERED = 30, 20
MOST_SWELLING = 60  # dots; more change size at once, since each would be drawn many times over


def film(model: AdaBoost) -> Film:
    """Frame k is after round k."""
    wrong = still_wrong(model)
    drawn = markup(
        '<div class="boosting adaboost {}"><div class="telling"><div data-controls></div>'
        '<p data-key="said" aria-live="polite"></p></div><div class="halves"><div class="picture"><div data-plot></div>'
        '</div><div class="reasons compact"><div data-key="sums"></div>{}</div></div></div>',
        "few" if len(model.table) <= MOST_SWELLING else "",
        _mistakes(model, wrong) if model.rounds > 1 else "",
    )
    frames: list[Frame] = [
        {
            "said": markup("{}", story.headline(model, number)),
            "sums": _sums(model, number),
            "veil": {"style": f"left:{min(number, model.rounds) / (model.rounds or 1):.2%}"},
        }
        for number in range(len(tried(model)) + 1)
    ]
    if model.rounds <= MOST_NUMBERED:
        return Film(drawn, frames, controls=True, seconds=2.2)
    return Film(drawn, frames, controls=True, seconds=0.7, highlights=[0, 1, 2, 3, 10, len(frames) - 1])


def _sums(model: AdaBoost, number: int) -> Markup:
    if not number:
        return markup("<ol>{}</ol>", concat(markup("<li>{}</li>", said) for said in story.the_plan(model)))
    one = tried(model)[number - 1]
    return markup(
        '<div class="small-tree"><h2 class="minor">{}</h2><div class="ifs" tabindex="0">{}</div></div>{}{}',
        story.name(model, number),
        nested_ifs(one.tree),
        concat(markup('<p class="note">{}</p>', said) for said in story.one_sided(one)),
        html.blocks(rounds.in_brief(model, number), model.table),
    )


def _mistakes(model: AdaBoost, wrong: Sequence[float]) -> Markup:
    """A bar for each round, which leads to that round."""
    is_numbered = model.rounds <= MOST_NUMBERED and max(wrong) < 1000
    bars = concat(
        markup(
            '<span data-go="{0}" style="--share:{1:.2f}"><i>{2}</i>{3}</span>',
            number,
            rows / (max(wrong[1:]) or 1),
            amount(rows) if is_numbered else "",
            number if is_numbered else "",
        )
        for number, rows in enumerate(wrong[1:], 1)
    )
    return markup(
        '<h2 class="minor">{}</h2>'
        '<div class="mistakes" style="--rounds:{}" aria-hidden="true">{}<b data-key="veil"></b></div>',
        story.MISTAKES,
        model.rounds,
        bars,
    )


def plot(model: AdaBoost) -> Trace | None:
    """A view for each frame of the film, as plot.js takes them; or None, if no feature can be drawn."""
    if not (axes := _axes(model)):
        return None
    canvas, held = Canvas(model.table, axes), typical_case(model.table)
    regions = stage_plots.views(canvas, model, held)
    views = []
    for number in range(len(tried(model)) + 1):
        view, sizes = regions[min(number, model.rounds)], _sizes(canvas, weights_after(model, number))
        one = tried(model)[number - 1] if number else None
        drawn, labels = _cuts(canvas, one.tree, axes, held) if one else ([], [])
        rings = _rings(canvas, np.flatnonzero(one.is_wrong[canvas.rows]), sizes) if one else []
        note = f"{story.about_the_plot(model, number, has_rings=bool(rings))} {view['note']}"
        views.append(view | canvas.view([*drawn, *rings], labels, note=note) | {"sizes": canvas.by_marker(sizes)})
    return {"figure": canvas.figure(views), "key": str(legend(model.table)), "described": story.DESCRIBED}


def _axes(model: AdaBoost) -> list[str]:
    """The first two features that are asked about, since it is the first rounds that a learner follows."""
    table, drawable = model.table, stage_plots.drawable(model)
    asked = (table.features[at].name for one in tried(model) for at in one.tree.feature[one.tree.fanout > 0])
    in_order = [name for name in dict.fromkeys([*asked, *drawable]) if name in drawable]
    return sorted(in_order[:2], key=table.positions.__getitem__)


def _sizes(canvas: Canvas, weights: Floats) -> Floats:
    """For each of the canvas's rows. Its area goes with its weight."""
    average = np.clip(ROOMY * np.sqrt(14 / max(len(canvas.rows), 1)), 6, ROOMY)
    sizes = average * np.sqrt(weights[canvas.rows] * np.count_nonzero(weights))
    return np.asarray(sizes.clip(SMALLEST, LARGEST).round().astype(int))


def _cuts(canvas: Canvas, tree: Tree, axes: Sequence[str], held: Case) -> tuple[list[Trace], list[Label]]:
    cuts = plots.plane_shown(tree, axes, trace(tree, held)).cuts
    borders = [line for node, region in cuts.items() for line in plots.borders_of(node, region, canvas)]
    return [outlines(borders) | {"line": {"color": VIOLET, "width": 3}}], plots.labels_of([*cuts], None, canvas)


def _rings(canvas: Canvas, places: Ints, sizes: Floats) -> list[Trace]:
    """Round these of the canvas's rows. Many would be a blur."""
    if not 0 < len(places) <= MOST_RINGS:
        return []
    marker = {"symbol": "circle-open", "size": (sizes[places] * 1.2 + RING).round().tolist(), "color": GREY}
    across, up = canvas.across[places].tolist(), canvas.up[places].tolist()
    return [{"type": "scatter", "mode": "markers", "x": across, "y": up, "marker": marker, "cliponaxis": False}]
