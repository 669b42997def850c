"""The tree drawn as layers: as a flow of boxes, and as the network that computes it."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from dtree_core.analysis.network import Network
from dtree_core.common.arrays import Floats
from dtree_core.explain import words
from dtree_core.explain.network import names
from dtree_core.model.table import Case, Table
from dtree_core.render.film import Film, Frame
from dtree_core.render.html import concat, markup
from dtree_core.render.palette import looks, shade

COLUMNS = (165, 385, 590, 745)
ROW = 58

Layers = Sequence[tuple[str, Sequence[tuple[str, bool]]]]  # a title over boxes; a box is its text and whether it is lit


def flow(layers: Layers) -> Markup:
    columns = (
        markup(
            '<div class="layer" data-key="layer-{}"><small>{}</small><div>{}</div></div>',
            at,
            title,
            concat(markup('<span class="{}">{}</span>', "lit" if is_lit else "", text) for text, is_lit in boxes),
        )
        for at, (title, boxes) in enumerate(layers)
    )
    return markup('<div class="flow">{}</div>', concat(columns, '<span class="arrow" aria-hidden="true">→</span>'))


def flow_film(layers: Layers, captions: Sequence[str]) -> Film:
    """The flow, reached one layer at a time."""
    frames: list[Frame] = []
    for now, caption in enumerate(captions):
        reached = {f"layer-{at}": {"data-reached": "yes" if at < now else "no"} for at in range(len(layers))}
        frames.append({**reached, f"layer-{now}": {"data-reached": "now"}, "caption": markup("{}", caption)})
    picture = markup(
        '<div class="layers">{}<p class="caption" data-key="caption" aria-live="polite"></p>'
        "<div data-controls></div></div>",
        flow(layers),
    )
    return Film(picture, frames, controls=True, seconds=3.5)


def network(net: Network, case: Case, table: Table) -> Markup:
    outputs = net.activations(case)
    height = ROW * max(map(len, outputs))
    ys = [44 + height * (np.arange(len(layer)) + 0.5) / max(len(layer), 1) for layer in outputs]
    is_lit = [layer != 0 for layer in outputs[:-1]] + [(outputs[-1] != 0) | (not net.layers[-1].fires)]
    titles = zip(COLUMNS, ("Inputs", "Questions", "Leaves", "Classes" if table.classes else "Output"), strict=True)
    parts = [markup('<text x="{}" y="16" class="title">{}</text>', x, title) for x, title in titles]

    for at, layer in enumerate(net.layers):
        for neuron, source in zip(*layer.weights.nonzero(), strict=True):
            weight, y1, y2 = layer.weights[neuron, source], ys[at][source], ys[at + 1][neuron]
            kind = "wire minus" if weight < 0 and layer.fires else "wire"
            if outputs[at][source] and is_lit[at + 1][neuron]:
                kind += " lit"
            parts.append(
                markup('<path class="{}" d="M{} {:.0f}L{} {:.0f}"/>', kind, COLUMNS[at], y1, COLUMNS[at + 1], y2)
            )
            if np.count_nonzero(layer.weights) <= 14 or abs(weight) != 1 or not layer.fires:
                along = 0.65 if layer.fires else 0.42  # the wires to a lone neuron soon crowd together
                x, y = (1 - along) * COLUMNS[at] + along * COLUMNS[at + 1], (1 - along) * y1 + along * y2
                written = _signed(weight) if layer.fires else words.quantity(weight, table)
                parts.append(markup('<text x="{:.0f}" y="{:.0f}" class="weight">{}</text>', x, y - 3, written))

    called = names(net, table)
    for name, value, y in zip(called[0], outputs[0], ys[0], strict=True):
        parts.append(_neuron(COLUMNS[0], y, f"{value:.6g}".replace("-", "−"), "input"))
        parts.append(
            markup('<text x="{}" y="{:.0f}" class="before">{}</text>', COLUMNS[0] - 38, y + 4, _short(name, 20))
        )
    for at, layer in enumerate(net.layers, start=1):
        for neuron, y in enumerate(ys[at]):
            parts.append(
                _neuron(COLUMNS[at], y, f"b {_signed(layer.biases[neuron])}", "lit" if is_lit[at][neuron] else "")
            )
            if at < len(called):
                parts.append(
                    markup('<text x="{}" y="{:.0f}">{}</text>', COLUMNS[at], y - 19, _short(called[at][neuron], 30))
                )
    for label, y in zip(_output_labels(table, outputs[-1]), ys[3], strict=True):
        parts.append(markup('<text x="{}" y="{:.0f}" class="after">{}</text>', COLUMNS[3] + 38, y + 4, label))
    return markup(
        '<div class="swiped" tabindex="0">'
        '<svg class="network" viewBox="0 0 890 {}" role="img" aria-label="The tree as a network">{}</svg></div>',
        height + 44,
        concat(parts),
    )


def _output_labels(table: Table, outputs: Floats) -> list[Markup]:
    label = '<tspan fill="{}">{}</tspan> {}'
    if not table.classes:
        return [markup(label, shade(table, outputs[0]), "●", words.quantity(outputs[0], table))]
    named = zip(table.classes, looks(table), strict=True)
    return [markup(label, look.colour, look.marker, _short(name, 14)) for name, look in named]


def _neuron(x: int, y: float, text: str, kind: str) -> Markup:
    box = (
        '<g class="unit {}"><rect x="{}" y="{:.0f}" width="66" height="28" rx="14"/><text x="{}" '
        'y="{:.0f}">{}</text></g>'
    )
    return markup(box, kind, x - 33, y - 14, x, y + 4, text)


def _signed(value: float) -> str:
    return f"{value:+.5g}".replace("-", "−")


def _short(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
