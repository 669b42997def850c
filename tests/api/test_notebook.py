"""The example notebook, run as Jupyter runs one: cell by cell, showing the value of each last line."""

import ast
import json
import re

import pytest
from support import ROOT


def shown(source, names):
    *statements, last = ast.parse(source).body
    if not isinstance(last, ast.Expr):
        return exec(source, names)
    exec(ast.unparse(statements), names)
    value = eval(ast.unparse(last), names)
    return next(getattr(value, way) for way in ("_repr_svg_", "_repr_html_", "__repr__") if hasattr(value, way))()


@pytest.mark.filterwarnings("error::UserWarning")
def test_the_notebook_runs_and_is_kept_without_outputs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT / "examples")
    notebook, names = json.loads((ROOT / "examples" / "play_tennis.ipynb").read_text("utf-8")), {}
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert not any(cell["outputs"] or cell["execution_count"] for cell in cells)
    table, tree, working, path, *_ = [shown("".join(cell["source"]), names) for cell in cells]
    assert "Overcast" in table
    assert "<svg" in tree
    assert "0.247" in working
    assert "PlayTennis = No" in path
    assert "alpha 0.3: leaves 1" in capsys.readouterr().out


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_manuals_examples_run(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec("".join(re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text("utf-8"))), {})
    assert capsys.readouterr().out.count("Node 1: The root") == 2
