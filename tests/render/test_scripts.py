"""The programs to learn from."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from support import ROOT, frame_of, tables

from dtree_core import grow
from dtree_core.classroom.library import library
from dtree_core.model.settings import Settings
from dtree_core.render import scripts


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
