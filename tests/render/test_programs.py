"""The tree as Python and as SQL."""

import sqlite3

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from support import AWKWARD_TEXT, frame_of, options, tables

from dtree_core import grow
from dtree_core.render import programs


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
