import base64
import io

import numpy as np
import pytest
from PIL import Image

from dtree_core.analysis.typical import typical_case
from dtree_core.classroom.library import library
from dtree_core.learn.forest import grow_forest
from dtree_core.learn.gradient import gradient_boost
from dtree_core.model.plan import Plan
from dtree_core.model.routing import trace
from dtree_core.render import stage_plots
from dtree_core.render.canvas import Canvas
from dtree_core.render.palette import looks, shades


def drawn(name, trees=5, axes=None):
    lesson = library().lessons[name]
    table = lesson.sheet.table
    forest = grow_forest(table, lesson.settings, Plan("forest", trees))
    axes, held = axes or stage_plots.axes_of(forest), typical_case(table)
    canvas = Canvas(table, axes)
    return forest, canvas, held, stage_plots.views(canvas, forest, held)


def votes(trees, case):
    classes = len(trees[0].table.classes)
    return np.bincount([tree.votes[trace(tree, case).leaf.index] for tree in trees], minlength=classes)


@pytest.mark.parametrize("name", ["credit_card", "play_tennis", "loaves"])
def test_each_pixel_has_the_colour_of_the_vote_at_its_place(name):
    forest, canvas, held, views = drawn(name)
    assert "images" not in views[0]
    for trees in 1, 2, 5:
        png = base64.b64decode(views[trees]["images"][0]["source"].partition(",")[2])
        image = Image.open(io.BytesIO(png)).convert("RGBA")
        for x, y in np.random.default_rng(0).integers(image.size, size=(40, 2)).tolist():
            case = dict(held)
            for axis, share in (canvas.x, (x + 0.5) / image.width), (canvas.y, 1 - (y + 0.5) / image.height):
                case[axis.column.name] = axis.place_at(share) if axis.is_number else axis.value_at(share)
            cast = votes(forest.trees[:trees], case)
            *colour, opacity = image.getpixel((x, y))
            assert f"#{bytes(colour).hex()}" == looks(forest.table)[cast.argmax()].colour
            assert (opacity == 0) == (np.sum(cast == cast.max()) > 1)


def test_rows_that_get_another_answer_than_the_colour_under_them_are_faded():
    forest, _, held, views = drawn("play_tennis", axes=["Outlook", "Temperature"])
    table, elsewhere = forest.table, []
    for row in range(len(table)):
        own = table.case(row)
        placed = held | {name: own[name] for name in ("Outlook", "Temperature")}
        if votes(forest.trees, own).argmax() != votes(forest.trees, placed).argmax():
            elsewhere.append(row)
    assert views[-1]["faded"] == elsewhere != []
    assert f"Humidity at {held['Humidity']}" in views[-1]["note"]


def test_where_many_would_be_faded_each_row_lies_on_its_own_vote():
    forest, canvas, _, views = drawn("penguins", trees=9)
    table, view = forest.table, views[-1]
    image = Image.open(io.BytesIO(base64.b64decode(view["images"][0]["source"].partition(",")[2]))).convert("RGBA")
    pixels = [
        (int(canvas.x.share(x) * image.width), int((1 - canvas.y.share(y)) * image.height))
        for x, y in zip(canvas.across, canvas.up, strict=True)
    ]
    alone = [(row, pixel) for row, pixel in zip(canvas.rows, pixels, strict=True) if pixels.count(pixel) == 1]
    assert len(alone) > 250 and not view["faded"] and "that very row" in view["note"]
    for row, pixel in alone:
        colour = bytes(image.getpixel(pixel)[:3]).hex()
        assert f"#{colour}" == looks(table)[votes(forest.trees, table.case(row)).argmax()].colour
    assert image.getpixel((0, 0))[3] == 0


def test_steps_are_the_mean_of_the_trees():
    forest, canvas, held, views = drawn("rent")
    steps = views[3]["data"][-1]
    for left, right, height in zip(steps["x"], steps["x"][1:], steps["y"], strict=False):
        case = held | {canvas.x.column.name: (left + right) / 2}
        assert height == pytest.approx(np.mean([trace(tree, case).leaf.mean for tree in forest.trees[:3]]), rel=1e-4)


def test_gradient_boosting_starts_from_one_flat_step():
    forest, canvas, held, _ = drawn("rent")
    model = gradient_boost(forest.table, forest.settings, Plan("gradient", 2))
    assert stage_plots.views(canvas, model, held)[0]["data"][-1]["y"] == pytest.approx([forest.table.y.mean()] * 2)


def test_an_amount_has_the_same_shade_in_a_sample_as_in_the_table():
    forest, *_ = drawn("rent")
    for tree in forest.trees:
        assert shades(tree.table, forest.table.y) == shades(forest.table, forest.table.y)
