"""The geometry of the regions as they are drawn."""

import numpy as np
import pandas as pd
from hypothesis import given, settings
from support import frame_of, options, tables

from dtree_core import grow
from dtree_core.analysis.typical import typical_case
from dtree_core.model.routing import trace
from dtree_core.render import plots
from dtree_core.render.axes import drawable
from dtree_core.render.palette import looks


def boxes(line):
    """Left, right, bottom and top of each outline."""
    return [(*line["x"][at : at + 2], *line["y"][at + 1 : at + 3]) for at in range(0, len(line["x"]), 6)]


def somewhere(layout, random):
    place = random.uniform(*layout["range"])
    return 10**place if layout["type"] == "log" else place


@settings(max_examples=60)
@given(tables, options)
def test_each_point_lies_in_one_box_of_the_colour_of_its_prediction(table, options):
    tree, random = grow(frame_of(*table), **options), np.random.default_rng(0)
    axes, held = drawable(tree)[:2], typical_case(tree.table)
    if not axes:
        return
    figure = plots.partition(tree, axes, held)[0].to_dict()
    fills = [(line["fillcolor"], box) for line in figure["data"] if "fill" in line for box in boxes(line)]
    for _ in range(25):
        x, y = (somewhere(figure["layout"][axis], random) for axis in ("xaxis", "yaxis"))
        case = dict(held)
        for name, place in zip(axes, (x, y), strict=False):
            categories = tree.table.columns[name].categories
            case[name] = categories[round(place)] if categories else place
        look = looks(tree.table.classes)[tree.table.classes.index(trace(tree, case).leaf.prediction)]
        red, green, blue = bytes.fromhex(look.colour[1:])
        (colour,) = [fill for fill, (left, right, bottom, top) in fills if left < x <= right and bottom < y <= top]
        assert colour.startswith(f"rgba({red},{green},{blue},")


def test_a_border_stops_at_the_edge_of_its_own_region():
    tree = grow(pd.DataFrame({"x": [1, 1, 1, 3, 3], "z": [10, 20, 20, 10, 20], "y": list("aaabc")}))
    figure = plots.partition(tree, ["x", "z"], {}, chosen=tree.at((1, 0)), newest=tree.at((1,)))[0].to_dict()
    (_, right), (bottom, top) = (figure["layout"][axis]["range"] for axis in ("xaxis", "yaxis"))
    borders, newest, chosen = (boxes(line) for line in figure["data"] if line["mode"] == "lines" and "fill" not in line)
    assert borders == [(2, 2, bottom, top), (2, right, 15, 15)]
    assert newest == [(2, right, 15, 15)]
    assert chosen == [(2, right, bottom, 15)]
