import html
import re
import sqlite3
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import AWKWARD_TEXT, ROOT, frame_of, options, tables

from dtree_core import grow
from dtree_core.classroom.library import library
from dtree_core.model.settings import Settings
from dtree_core.model.table import Column
from dtree_core.render import dot, handout, plots, programs, scripts, text
from dtree_core.render.axes import Axis


def assert_programs_agree(tree, cases):
    frame = pd.DataFrame(cases, dtype=object)
    expected, scope = tree.predict(frame).tolist(), {}
    exec(programs.python(tree), scope)
    assert [scope["predict"](case) for case in cases] == expected
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE t ({})".format(", ".join('"' + name.replace('"', '""') + '"' for name in frame)))
    database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * frame.shape[1])})", [[*c.values()] for c in cases])
    assert [label for (label,) in database.execute(f"SELECT {programs.sql(tree)} FROM t")] == expected
    database.close()


@given(tables, options)
def test_python_and_sql_agree_with_predict(table, options):
    columns, y = table
    awkward = dict(zip("abcd", AWKWARD_TEXT[6:], strict=True))
    columns = {name: [awkward.get(x, x) for x in c] for name, c in zip(AWKWARD_TEXT, columns.values(), strict=False)}
    tree, random = grow(frame_of(columns, [f"{label}'\"\n" for label in y]), **options), np.random.default_rng(0)
    pools = {
        c.name: [None, *columns[c.name], *(tree.value[np.isfinite(tree.value)].tolist() if c.is_number else ["new"])]
        for c in tree.table.features
    }
    assert_programs_agree(
        tree, [{name: pool[random.integers(len(pool))] for name, pool in pools.items()} for _ in range(60)]
    )


@pytest.mark.parametrize("direction", [1, -1])
def test_a_tree_hundreds_of_levels_deep(direction):
    x = [direction * n**2 / 1.0 for n in range(400)]
    tree = grow(frame_of({"x": x}, ["ab"[n % 2] for n in range(400)]))
    assert tree.depth >= 200
    assert_programs_agree(tree, [{"x": value} for value in [*x, None]])
    assert len(text.rules(tree).splitlines()) == 400
    assert "folded" in dot.picture(tree, "svg").decode()
    assert len(dot.window(tree, tree.node(len(tree) - 1), 6)) < 20


@pytest.mark.parametrize("typed", [*AWKWARD_TEXT, "\\", "a\\nb", "{x}", "]]>", "é&é"])
def test_text_stays_text(typed):
    tree = grow(pd.DataFrame({typed: [typed, typed, "~"], "y": [typed, typed, "~"]}), splits="multiway")
    drawn = [element.text.strip() for element in ElementTree.fromstring(tree._repr_svg_()).iterfind(".//{*}text")]
    assert drawn.count(typed) == 3  # the question, its branch and its leaf
    page = re.sub(r"(?s)<svg.*</svg>", "", handout.handout(tree, typed))
    assert f"<h1>{typed}</h1>" in html.unescape(page)
    assert not re.search(r"<b>x|<script|(src|href)=|url\(", page)
    figure, _ = plots.partition(tree, [typed], {typed: typed}, {typed: typed}, tree.node(1), tree.root, True)
    figure = go.Figure(figure.to_dict())  # checks every property
    assert html.unescape(figure.layout.xaxis.title.text) == typed
    assert not set("<$%") & set(figure.layout.xaxis.title.text)


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=4))
def test_a_click_can_land_on_any_axis(x):
    places = Axis.of(Column("x", np.array(x))).clickable()
    assert 1 <= len(places) <= 50
    assert np.isfinite(places).all()


def test_control_characters_break_no_picture():
    tree = grow(pd.DataFrame({"x": [1, 2], "y": ["a\0\x1b[31m", "b\nc\u200b"]}))
    assert dot.picture(tree, "png").startswith(b"\x89PNG")
    assert "\x1b" not in text.rules(tree)


@settings(max_examples=40)
@given(tables)
def test_the_script_from_scratch_grows_the_same_tree(table):
    frame = frame_of(*table).dropna()
    if len(frame):
        tree, script = grow(frame), {"__name__": "imported"}
        exec(scripts.from_scratch(tree.table), script)

        def nested(node):
            if not (question := node.question):
                return node.prediction
            value = question.category if hasattr(question, "category") else pytest.approx(question.threshold)
            return script["COLUMNS"].index(question.feature), value, *map(nested, node.children)

        assert script["grow"](script["TABLE"], script["TABLE"]) == nested(tree.root)


def test_the_downloaded_script_and_the_scikit_learn_call_run(tmp_path):
    sheet = library().lessons["penguins"].sheet
    sheet.grid.to_csv(tmp_path / "table.csv", index=False)
    call = scripts.scikit_learn(sheet.table, Settings("gini", max_depth=2)) + "print(model.get_depth())"
    for code, ending in (scripts.from_scratch(sheet.table), "333 of 333 rows right"), (call, "2"):
        (tmp_path / "script.py").write_text(f"import sys; sys.path.append({str(ROOT)!r})\n{code}", "utf-8")
        assert subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True).strip().endswith(ending)
