import html
import json
import math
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
from support import AWKWARD_TEXT, CASES, ROOT, frame_of, options, tables

from dtree_core import formulas, grow, read_table, solution
from dtree_core.cli import main
from dtree_core.library import library
from dtree_core.model import Column, Settings
from dtree_core.prune import Pruning
from dtree_core.render import dot, handout, plots, programs, scripts, text
from dtree_core.render.axes import Axis
from dtree_core.steps import Step

CREDIT = str(ROOT / "data" / "credit_card.csv")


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


def evaluate(numbers):
    code = numbers.translate(str.maketrans({"−": "-", "×": "*", "÷": "/", "²": "**2", "₂": "2"}))
    return eval(code, {"log2": lambda p: math.log2(p) if p else 0})


@given(tables, options)
def test_each_printed_formula_comes_to_its_printed_result(table, options):
    tree = grow(frame_of(*table), **options)
    steps = [block for block in solution.node_by_node(tree) if isinstance(block, Step)]
    for step in [*steps, *formulas.shares(tree.root.counts, tree.table), *(link.step for link in Pruning(tree).links)]:
        error = abs(evaluate(step.numbers) - float(step.result)) * 10**step.places
        assert error <= 0.5001 if step.relation == "=" else 0.4999 <= error < 10
        assert not step.result.startswith("−")


def test_a_long_sum_is_cut_short_and_says_so():
    assert formulas.impurity(np.ones(100, dtype=int), "entropy").numbers.endswith("… (92 more)")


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


def test_explain_prints_the_documented_json(capsys):
    assert main(["explain", CREDIT, "--format", "json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == grow(read_table(CREDIT)).to_dict()
    assert printed["nodes"][0]["split"] == {"feature": "Credit Score", "threshold": 675.0, "gain": 1.0, "score": 1.0}
    assert printed["nodes"][1] == {
        "counts": {"Rejected": 3},
        "impurity": 0.0,
        "prediction": "Rejected",
        "candidates": [],
        "split": None,
        "children": [],
    }


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], "A tie"),
        (["--ignore", "credit score", "--ignore", "Age", "--format", "rules"], "Salary ₹000 ≤ 45"),
        (["--method", "id3", "--text", "Age", "--format", "rules"], "IF Age = 22"),
        (["--target", "Age", "--max-depth", "0", "--format", "sql"], "ELSE '22'"),
        (["--no-header", "--text", "Column 2", "--text", "Column 3", "--text", "Column 4"], "7 rows"),
        (["--min-leaf", "4"], "fewer than 4 rows"),
        (["--format", "html"], "<svg"),
        (["--format", "dot"], "digraph"),
    ],
)
def test_explain_options(options, expected, capsys):
    assert main(["explain", CREDIT, *options]) == 0
    assert expected in capsys.readouterr().out


def test_predict(tmp_path, capsys):
    (tmp_path / "new.csv").write_text("hours\n2.5\n2.6\n")
    assert main(["predict", str(CASES / "awkward" / "value_on_threshold.csv"), str(tmp_path / "new.csv")]) == 0
    assert capsys.readouterr().out == "hours,prediction\n2.5,fail\n2.6,pass\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["explain", "nowhere.csv"], "nowhere.csv"),
        (["explain", CREDIT, "--target", "Z"], "“Z”"),
        (["explain", CREDIT, "--max-depth", "-1"], "depth"),
        (["explain", CREDIT, "--criterion", "best"], "'best'"),
        (["predict", CREDIT, str(ROOT / "data" / "xor.csv")], "“Age”"),
        (["worksheet", "--out", "unused", "--count", "0"], "count"),
        (["--port", "99999"], "99999"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    run = subprocess.run(
        [sys.executable, "-m", "dtree_core", *arguments], capture_output=True, encoding="utf-8", cwd=ROOT
    )
    assert (run.returncode != 0, run.stdout, run.stderr.count("\n")) == (True, "", 1)
    assert cause in run.stderr
