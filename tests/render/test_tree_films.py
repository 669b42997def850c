"""The tree's picture, and its films."""

import math
import re
from itertools import combinations

import pytest
from support import frame_of

from dtree_core import grow
from dtree_core.analysis.parts import stages
from dtree_core.classroom.library import library
from dtree_core.learn.by_hand import grow_with_picks
from dtree_core.model.routing import trace
from dtree_core.render import folding, layout, tree_films
from dtree_core.render.tree_picture import MOST_LEAVES, TreePicture, moved_to


def tree_of(name):
    lesson = library().lessons[name]
    return grow_with_picks(lesson.sheet.table, lesson.settings.suited_to(lesson.sheet.table.target), {})


def whole(tree):
    return folding.window(tree, tree.root, MOST_LEAVES)


def film_of(tree, chosen):
    shown = folding.window(tree, chosen, MOST_LEAVES)
    return tree_films.growing(shown, stages(tree, [node for node, children in shown.items() if children]), chosen)


def words(markup):
    return " ".join(re.sub("<[^>]*>", " ", markup).split())


@pytest.mark.parametrize("name", library().lessons)
def test_no_box_or_dot_lies_on_another_box(name):
    picture = TreePicture(whole(tree_of(name)), with_rows=True)
    boxes = picture.boxes.values()
    for a, b in combinations(boxes, 2):
        assert abs(a.x - b.x) >= (a.width + b.width) / 2 or a.bottom < b.top or b.bottom < a.top
    for leaf in (node for node, children in picture.shown.items() if not children):
        assert all(math.dist(*pair) >= picture.pitch - 0.01 for pair in combinations(picture.tray(leaf).values(), 2))
        for x, y in picture.tray(leaf).values():
            assert not any(abs(x - box.x) < box.width / 2 and box.top < y < box.bottom for box in boxes)


def test_a_shape_is_laid_out_once():
    layout.centres.cache_clear()
    for cut in 3, 5:
        TreePicture(whole(grow(frame_of({"x": [1, cut]}, ["a", "b"]))))
    assert (layout.centres.cache_info().misses, layout.centres.cache_info().hits) == (1, 1)


def test_the_tree_its_rows_its_program_and_its_bars_show_the_same_stage():
    tree = tree_of("red_green")
    frame, picture = film_of(tree, tree.root).frames[1], TreePicture(whole(tree), with_rows=True)
    assert [frame[f"node-{node.index}"]["data-state"] for node in tree] == ["", "", "waiting", *["unborn"] * 4]
    assert words(frame["said"]) == "Question 1, “x0 ≤ −12?”, splits 20 mixed rows into 5 and 15."
    assert words(frame["ifs"]) == "if x0 ≤ −12: ▲ Red else : ● Green"
    assert words(frame["levels"]) == "At first 1.000 Depth 1 0.689"
    assert frame["row-19"] == moved_to(picture.tray(tree.node(2))[19], 142)


@pytest.mark.parametrize("name", ["play_tennis", "identifier"])
def test_every_row_falls_to_its_own_leaf(name):
    tree = tree_of(name)
    picture = TreePicture(whole(tree), with_rows=True, with_impurity=False)
    ends = {key: place for frame in tree_films.falling(tree).frames for key, place in frame.items()}
    for row in range(len(tree.table)):
        assert ends[f"row-{row}"] == moved_to(picture.tray(trace(tree, tree.table.case(row)).leaf)[row])


def test_a_case_meets_one_question_at_a_time():
    tree = tree_of("red_green")
    frames = tree_films.travelling(tree, trace(tree, {"x0": 15.0, "x1": 7.0}), "point").frames
    states = [[frame[key]["data-state"] for key in ("turn-0", "turn-1", "outcome")] for frame in frames]
    assert states == [["waiting", "ahead", "ahead"], ["", "waiting", "ahead"], ["", "", ""]]


def test_a_large_tree_is_folded_around_the_chosen_node():
    tree = grow(frame_of({"x": [n**2 / 1.0 for n in range(400)]}, ["ab"[n % 2] for n in range(400)]))
    chosen = tree.node(len(tree) // 2)
    film = film_of(tree, chosen)
    assert len(film.frames) <= MOST_LEAVES + 1
    assert film.picture.count('class="node ') < 2 * MOST_LEAVES
    assert f'id="node-{chosen.index}"' in film.picture
    assert "questions above" in film.picture
    assert "After 399 questions" in film.frames[-1]["said"]
