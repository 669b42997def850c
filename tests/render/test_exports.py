"""What holds for every format."""

import html
import re
from xml.etree import ElementTree

import pandas as pd
import plotly.graph_objects as go
import pytest
from support import AWKWARD_TEXT, frame_of

from dtree_core import grow
from dtree_core.analysis.parts import Stage
from dtree_core.render import dot, folding, handout, plots, text


@pytest.mark.parametrize("direction", [1, -1])
def test_a_tree_hundreds_of_levels_deep(direction):
    x = [direction * n**2 / 1.0 for n in range(400)]
    tree = grow(frame_of({"x": x}, ["ab"[n % 2] for n in range(400)]))
    assert tree.depth >= 200
    assert len(text.rules(tree).splitlines()) == 400
    assert "folded" in dot.picture(tree, "svg").decode()
    assert len(folding.window(tree, tree.node(len(tree) - 1), 6)) < 20


@pytest.mark.parametrize("typed", [*AWKWARD_TEXT, "\\", "a\\nb", "{x}", "]]>", "é&é"])
def test_text_stays_text(typed):
    tree = grow(pd.DataFrame({typed: [typed, typed, "~"], "y": [typed, typed, "~"]}), splits="multiway")
    drawn = [element.text.strip() for element in ElementTree.fromstring(tree._repr_svg_()).iterfind(".//{*}text")]
    assert drawn.count(typed) == 3  # the question, its branch and its leaf
    page = re.sub(r"(?s)<svg.*</svg>", "", handout.handout(tree, typed))
    assert f"<h1>{typed}</h1>" in html.unescape(page)
    assert not re.search(r"<b>x|<script|(src|href)=|url\(", page)
    plot = plots.partition([Stage(tree, tree.root)], [typed], {typed: typed}, tree.node(1))
    figure = go.Figure([*plot["views"][0]["data"], *plot["data"]], plot["layout"])  # checks every property
    assert html.unescape(figure.layout.xaxis.title.text) == typed
    assert not set("<$%") & set(figure.layout.xaxis.title.text)


def test_control_characters_break_no_picture():
    tree = grow(pd.DataFrame({"x": [1, 2], "y": ["a\0\x1b[31m", "b\nc\u200b"]}))
    assert dot.picture(tree, "png").startswith(b"\x89PNG")
    assert "\x1b" not in text.rules(tree)
