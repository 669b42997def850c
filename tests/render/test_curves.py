"""The curve of impurity against one class's share."""

import re

import pandas as pd
from showing import frame, shown, words
from support import ROOT

from dtree_core import grow
from dtree_core.learn.working import Working
from dtree_core.render import curves


def test_the_dots_change_class_along_the_curve():
    working = Working.of(grow(ROOT / "data" / "credit_card.csv").root)
    film, here = curves.mix_curve(working)
    assert "3 Approved out of 6. Entropy 1.000" in words(shown(film.data, here))
    assert "1 Approved out of 6. Entropy 0.650" in words(shown(film.data, 1))
    for approved in range(7):
        dots = [frame(film.data, approved)[f"dot-{slot}"] for slot in range(6)]
        assert dots.count(frame(film.data, 6)["dot-0"]) == approved


def test_the_shading_reaches_the_floor_where_the_curve_starts_above_it():
    three_classes = Working.of(grow(pd.DataFrame({"x": [1, 2, 3], "y": ["a", "b", "c"]})).root)
    page = shown(curves.mix_curve(three_classes).film.data, 0)
    corners = re.search('<polygon points="(.*?)"', page)[1].split()
    assert corners[:2] == ["0,100", "0,50.0"]
    assert corners[-1].endswith(",100")
