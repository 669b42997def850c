"""The geometry of the regions, the rows and the labels as they are drawn."""

import math
from itertools import combinations

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from any_tree import trees
from hypothesis import given, settings
from support import tables

from dtree_core import grow
from dtree_core.analysis.parts import Stage, stages
from dtree_core.analysis.regions import Span
from dtree_core.analysis.typical import typical_of
from dtree_core.classroom.library import library
from dtree_core.learn.by_hand import grow_with_picks
from dtree_core.model.routing import trace
from dtree_core.render import canvas, palette, plots
from dtree_core.render.axes import drawable

LESSONS = ["credit_card", "vegetables", "red_green", "play_tennis", "penguins", "iris", "rent"]


def boxes(line):
    """Left, right, bottom and top of each outline."""
    return [(*line["x"][at : at + 2], *line["y"][at + 1 : at + 3]) for at in range(0, len(line["x"]), 6)]


def colour_at(view, x, y):
    (fill,) = [
        line["fillcolor"]
        for line in view["data"]
        if "fill" in line
        for left, right, bottom, top in boxes(line)
        if left < x <= right and bottom < y <= top
    ]
    return "#" + bytes(map(int, fill.removeprefix("rgba(").split(",")[:3])).hex()


def colour_of(tree, case):
    return palette.colour_of(trace(tree, case).leaf)


def film_of(name):
    lesson = library().lessons[name]
    tree = grow_with_picks(lesson.sheet.table, lesson.settings.suited_to(lesson.sheet.table.target), {})
    grown, axes = stages(tree, [node for node in tree if node.question]), drawable(tree)[:2]
    return grown, canvas.axes_for(tree.table, axes), plots.partition(grown, axes)


def points(plot):
    for line in plot["data"]:
        yield from zip(line["customdata"], line["x"], line["y"], line["text"], line["marker"]["size"], strict=True)


@settings(max_examples=60)
@given(trees(tables))
def test_a_point_that_is_added_lies_in_one_box_of_the_colour_of_its_prediction(tree):
    axes, random = drawable(tree)[:2], np.random.default_rng(0)
    if not axes or canvas.has_target_up(tree.table, axes):
        return
    (view,) = plots.partition([Stage(tree, None)], axes)["views"]
    x, y = canvas.axes_for(tree.table, axes)
    for _ in range(10):
        place = {name: axis.value_at(random.uniform(0.05, 0.95)) for name, axis in zip(axes, (x, y), strict=False)}
        case = typical_of(plots.plane_shown(tree, axes).pieces_at(place)[0]) | place
        assert colour_at(view, x.position(case), y.position(case)) == colour_of(tree, case)


@pytest.mark.parametrize("name", LESSONS)
def test_at_every_stage_each_row_that_is_shown_lies_in_the_colour_that_the_tree_gives_it(name):
    grown, _, plot = film_of(name)
    for (tree, _), view in zip(grown, plot["views"], strict=True):
        shown = [(row, x, y) for row, x, y, *_ in points(plot) if row not in view["absent"]]
        assert len(shown) > 0.8 * len(tree.table)
        assert all(colour_at(view, x, y) == colour_of(tree, tree.table.case(row)) for row, x, y in shown)
        assert (f"leaves out the {len(view['absent'])} row" in view["note"]) == bool(view["absent"])


@pytest.mark.parametrize("name", LESSONS)
def test_no_label_covers_a_point_or_another_label(name):
    _, (across, up), plot = film_of(name)
    width, height = canvas.LEAST_WIDTH, canvas.LEAST_HEIGHT
    dots = [((across.share(x) * width, up.share(y) * height), text, size) for _, x, y, text, size in points(plot)]
    for (one, text, size), (other, other_text, other_size) in combinations(dots, 2):
        assert not (text or other_text) or math.dist(one, other) >= (size + other_size) / 2
    assert len({size for *_, size in dots}) == 1
    for view in plot["views"]:
        go.Layout(annotations=view["annotations"])  # checks every property
        rectangles = []
        for label in view["annotations"]:
            x, y, long = label["x"] * width, label["y"] * height, 7 * (len(label["text"]) - len("<b></b>"))
            is_above = label["yanchor"] == "bottom"
            rectangles.append((x - long / 2, x + long / 2, y, y + 16) if is_above else (x, x + long, y - 8, y + 8))
        assert all(left >= width or bottom >= height for left, _, bottom, _ in rectangles)  # outside the plot
        for a, b in combinations(rectangles, 2):
            assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2]


def test_a_border_stops_at_the_edge_of_its_own_region():
    tree = grow(pd.DataFrame({"x": [1, 1, 1, 3, 3], "z": [10, 20, 20, 10, 20], "y": list("aaabc")}))
    young = tree.keeping(tree.fanout > 0)
    plot = plots.partition([Stage(young, young.at((1,))), Stage(tree, None)], ["x", "z"], chosen=tree.at((1, 0)))
    (_, right), (bottom, top) = (plot["layout"][axis]["range"] for axis in ("xaxis", "yaxis"))
    borders, newest = (boxes(line) for line in plot["views"][0]["data"] if "fill" not in line)
    assert borders == [(2, 2, bottom, top), (2, right, 15, 15)]
    assert newest == [(2, right, 15, 15)]
    assert boxes(plot["data"][0]) == [(2, right, bottom, 15)]


def treads(view):
    """From, to and height of each step."""
    lines = [line for line in view["data"] if line["line"]["width"] >= 2]
    return sorted((*line["x"][at : at + 2], line["y"][at]) for line in lines for at in range(0, len(line["x"]), 3))


def test_the_steps_follow_the_growing_tree_and_each_row_is_joined_to_its_own():
    grown, *_ = film_of("rent")
    plot = plots.partition(grown, ["Size"])
    low, high = plot["layout"]["xaxis"]["range"]
    assert plot["layout"]["yaxis"]["title"]["text"] == "Rent ₹000"
    assert treads(plot["views"][0]) == [(low, high, 15)]
    assert treads(plot["views"][1]) == [(low, 50, 10), (50, high, 20)]
    assert treads(plot["views"][-1]) == [(low, 35, 8), (35, 50, 12), (50, high, 16), (50, high, 24)]
    misses = plot["views"][1]["data"][0]["y"]
    assert [row - step for row, step in zip(misses[::3], misses[1::3], strict=True)] == [-2, -2, 2, 2, -4, 2, 6, -4]
    assert "depends on Location" in plot["views"][-1]["note"]
    assert not any(view["absent"] for view in plot["views"])


@settings(max_examples=60)
@given(trees(tables))
def test_each_row_that_is_shown_has_its_own_answer_under_it(tree):
    for axes in filter(None, [drawable(tree)[:1], drawable(tree)[:2]]):
        plot = plots.partition([Stage(tree, None)], axes)
        (view,) = plot["views"]
        shown = [(row, x, y) for row, x, y, *_ in points(plot) if row not in view["absent"]]
        cases = {tree.table.line(row): tree.table.case(row) for row in tree.table.counted_rows}
        for line, x, y in shown:
            case = cases[line]
            if canvas.has_target_up(tree.table, axes):
                assert trace(tree, case).leaf.mean in [up for low, high, up in treads(view) if low < x <= high]
            else:
                assert colour_at(view, x, y) == colour_of(tree, case)


def test_a_multiway_question_has_a_step_of_its_own_only_where_a_value_has_no_branch():
    tree = grow(
        pd.DataFrame({"x": [1, 2, 1, 2], "c": list("ppqq"), "y": [1.5, 1.5, 4.5, 4.5]}),
        criterion="sd",
        splits="multiway",
    )
    for case, heights in [(None, [1.5, 4.5]), ({"x": 1.0, "c": "new"}, [1.5, 3, 4.5])]:
        (view,) = plots.partition([Stage(tree, None)], ["x"], case)["views"]
        assert [height for *_, height in treads(view)] == heights


@pytest.mark.parametrize("y", [[2.5, 2.5, 2.5], [1e-9, 2e-9, 9e-9], [1e9, 1e9 + 0.5, 1e9 + 2], [0.5, 3, 9000]])
def test_a_tap_on_a_row_gives_about_its_amount_at_any_scale(y):
    tree = grow(pd.DataFrame({"x": [1, 2, 3], "y": y}), criterion="variance")
    _, up = canvas.axes_for(tree.table, ["x"])
    for amount in y:
        assert up.share(up.value_at(up.share(amount))) == pytest.approx(up.share(amount), abs=0.03)


def test_a_points_area_follows_its_weight():
    tree = grow(pd.DataFrame({"x": [1, 2, 3], "y": list("aab")}), weight=[4, 9, 36])
    plot = plots.partition([Stage(tree, None)], ["x"])
    assert [size for *_, size in points(plot)] == [9, 13.5, 27]
    assert "A larger point counts for more rows." in plot["views"][0]["note"]


def test_any_model_can_be_drawn_as_patches():
    table = grow(pd.DataFrame({"x": [1, 3], "y": list("ab")})).table
    patches = [canvas.Patch({"x": Span(high=2)}, 0), canvas.Patch({"x": Span(low=2)}, 1)]
    areas = canvas.Canvas(table, ["x"]).answers(patches)
    assert [area["fillcolor"] for area in areas] == ["rgba(43,125,224,0.15)", "rgba(232,138,12,0.15)"]
