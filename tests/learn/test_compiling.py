"""Nobody waits for the compiler on a lesson, and once it has run, nothing needs it again."""

import os
import subprocess
import sys

import numpy as np
import pytest
from support import ROOT, frame_of, random_columns

from dtree_core import grow
from dtree_core.analysis.fragility import fragility
from dtree_core.classroom.generate import Request, generate
from dtree_core.common import compiled
from dtree_core.learn.warm_up import compile_now


def run(code, **environment):
    return subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True, env=os.environ | environment)


def test_no_lesson_loads_numba():
    code = """
import sys
from dtree_core.classroom.library import library
from dtree_core.learn.grower import grow_tree
from dtree_core.render import json, text
for lesson in library().lessons.values():
    tree = grow_tree(lesson.sheet.table, lesson.settings)
    text.report(tree, lesson.sheet), json.to_dict(tree)
print("numba" in sys.modules)"""
    assert run(code) == "False\n"


def test_a_long_narrow_table_is_compiled():
    """Uncompiled, this tree of depth 1,999 would take many seconds."""
    code = """
import sys, pandas, dtree_core
dtree_core.grow(pandas.DataFrame({"x": range(2000), "y": ["a", "b"] * 1000}))
print("numba" in sys.modules)"""
    assert run(code) == "True\n"


@pytest.mark.parametrize("criterion", ["gain-ratio", "sd"])
def test_warming_up_compiles_every_loop_in_the_only_form_that_is_used(criterion, monkeypatch):
    monkeypatch.setattr(compiled, "_compiled", {})  # scikit-learn's checks may have compiled for read-only trees too
    compile_now()
    before = {function.__name__: len(ready.signatures) for function, ready in compiled._compiled.items()}
    frame = frame_of(random_columns(2, 4000, 6)[0], np.arange(4000) % 5)
    with compiled.job(sys.maxsize):
        grow(frame, criterion=criterion, splits="multiway", max_depth=2, weight=np.arange(4000) % 3 / 2).to_dict()
        grow(frame, criterion=criterion, min_leaf=np.int32(40), min_gain=0).predict(frame)
        fragility(grow(frame[:30]))
        generate(Request())
    assert {function.__name__: len(ready.signatures) for function, ready in compiled._compiled.items()} == before
    assert set(before.values()) == {1}


def test_it_compiles_where_no_cache_can_be_written():
    code = """
import numba.core.caching, numpy as np
from dtree_core.common import compiled
from dtree_core.model.impurity import x_log_x
def refuse(_):
    raise PermissionError
numba.core.caching._CacheLocator.ensure_cache_path = refuse
ready = compiled.quickest(x_log_x, 10**9)
print(ready(8.0), len(ready.signatures), ready.stats.cache_path)"""
    assert run(code) == "24.0 1 None\n"


def test_it_runs_with_numbas_own_switch_for_debugging():
    code = """
import os
os.environ["NUMBA_DISABLE_JIT"] = "1"
from dtree_core.learn.warm_up import compile_now
compile_now(), compile_now()
print("done")"""
    assert run(code) == "done\n"
