"""Many trees as Python, SQL and JSON: each must answer as `predict` does."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import AWKWARD_TEXT, CRITERIA, WEIGHTS, frame_of, tables, weighted_case

from dtree_core import InputError, ManyTrees, adaboost, gradient_boost, grow_forest
from dtree_core.model.ensemble import Member
from dtree_core.render import exports

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # new values are tried on purpose

GROWERS = [grow_forest, adaboost, gradient_boost]


def by_python(model, cases):
    scope = {}
    exec(model.export("python"), scope)
    return [scope["predict"](case) for case in cases]


def by_sql(model, cases):
    names = ['"' + name.replace('"', '""') + '"' for name in cases[0]]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE t ({', '.join(names)})")
        database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(names))})", [[*c.values()] for c in cases])
        return [answer for (answer,) in database.execute(f"SELECT {model.export('sql')} FROM t")]


def end_of(nodes, case, shares_blanks):
    """As the manual tells a program to follow the JSON."""
    node = nodes[0]
    while split := node["split"]:
        x, children = case[split["feature"]], [nodes[at] for at in node["children"]]
        sizes = [child["weight"] if "weight" in child else sum(child["counts"].values()) for child in children]
        heaviest = next(at for at, size in enumerate(sizes) if size >= max(sizes) * (1 - 1e-12))
        if x is None and shares_blanks:
            branch = heaviest
        elif "threshold" in split:
            branch = {"yes": 0, "no": 1}.get(split.get("blanks"), heaviest) if x is None else x > split["threshold"]
        elif "categories" not in split:
            branch = x not in split.get("among", [split.get("category")])
        elif x is None or x in split["categories"]:
            branch = split["categories"].index(x) if x in split["categories"] else heaviest
        else:
            break
        node = children[branch]
    return node


def by_json(model, cases):
    data = json.loads(model.export("json"))
    classes, trees = data.get("classes"), data["trees"]

    def answer(case):
        ends = [end_of(tree["nodes"], case, model.ensemble.settings.shares_blanks) for tree in trees]
        if not classes and "rate" in data:
            return data["start"] + data["rate"] * sum(end["step"] for end in ends)
        if not classes:
            return sum(end["prediction"] for end in ends) / len(ends)
        totals = dict(data.get("start", dict.fromkeys(classes, 0)))
        for tree, end in zip(trees, ends, strict=True):
            if "rate" in data:
                totals[tree["class"]] += data["rate"] * end["step"]
            else:
                totals[end["prediction"]] += tree.get("say", 1)
        return next(name for name in classes if totals[name] >= max(totals.values()) - 1e-9)

    return [answer(case) for case in cases]


def assert_all_agree(model, cases, ways=(by_sql, by_json)):
    expected = model.predict(pd.DataFrame(cases, dtype=object)).tolist()
    assert by_python(model, cases) == expected
    for way in ways:
        assert way(model, cases) == (expected if model.ensemble.table.classes else pytest.approx(expected, 1e-12, 1e-9))


every_way = st.fixed_dictionaries(
    {
        "criterion": st.sampled_from(CRITERIA),
        "splits": st.sampled_from(["binary", "multiway", "subsets"]),
        "blanks": st.sampled_from(["together", "shared"]),
        "trees": st.sampled_from([1, 2, 4]),  # an even number often ties
    }
)
NAMES = [AWKWARD_TEXT, ["class", "amount", "total", "highest", "numbers", "row", "totals"]]


@settings(max_examples=120)
@given(tables, every_way, st.sampled_from(WEIGHTS), st.sampled_from(GROWERS), st.sampled_from(NAMES))
def test_every_export_agrees_with_predict(table, options, pool, grower, names):
    columns, y, weight = weighted_case(table, options["criterion"], pool, seed=0)
    if grower is adaboost and options["criterion"] in ("variance", "sd"):
        grower = gradient_boost
    y = [f"{label}'\"{{}}\n" if isinstance(label, str) else label for label in y]
    awkward = dict(zip("abcd", AWKWARD_TEXT[6:], strict=True))
    columns = {name: [awkward.get(x, x) for x in c] for name, c in zip(names, columns.values(), strict=False)}
    model = grower(frame_of(columns, y), "y", weight=False if weight is None else weight, **options)
    cuts = [cut for tree in model.trees for cut in tree.records["value"].tolist() if np.isfinite(cut)]
    pools = {
        c.name: [None, *columns[c.name], *(cuts if c.is_number else ["new"])] for c in model.ensemble.table.features
    }
    random = np.random.default_rng(0)
    cases = [{name: pool[random.integers(len(pool))] for name, pool in pools.items()} for _ in range(30)]
    assert_all_agree(model, [{"unused": 1} | case for case in cases])


CLASSES, AMOUNTS = list("abcabbcaacba"), [n % 5 / 7 for n in range(12)]


@pytest.mark.parametrize(
    ("grower", "y", "rounds"),
    [
        (grow_forest, CLASSES, 510),
        (adaboost, CLASSES, 510),
        (gradient_boost, CLASSES, 170),
        (grow_forest, AMOUNTS, 1010),
    ],
)
def test_more_trees_than_sqlite_takes_in_one_sum_or_union(grower, y, rounds):
    model = grower(frame_of({"x": [n / 2 for n in range(12)]}, y), "y", trees=rounds, max_depth=2)
    assert len(model.trees) > 500
    assert_all_agree(model, [{"x": x} for x in (None, 0, 1.25, 3, 4.5, 99)], ways=[by_sql])


def test_bushy_trees_do_not_nest_too_deeply_for_sqlite():
    bits = {f"b{at}": ["ny"[n >> at & 1] if at % 2 else n >> at & 1 for n in range(512)] for at in range(9)}
    frame = frame_of(bits, ["ab"[n.bit_count() % 2] for n in range(512)])
    model = adaboost(frame, "y", trees=1, max_depth=9)
    assert model.trees[0].leaf_count == 512
    bushy = model.ensemble.members[0]
    silent = Member(bushy.tree.keeping(np.zeros(len(bushy.tree), dtype=bool)), np.zeros(1, dtype=int), np.zeros(1))
    model = ManyTrees(replace(model.ensemble, members=[*[silent] * 150, bushy]))  # a long union nests once more
    assert by_sql(model, frame.to_dict("records")) == frame["y"].tolist()


def test_numbers_that_are_text_are_read_once_for_all_the_trees():
    model = gradient_boost(frame_of({"x": [1, 9, 10, 200, None]}, list("abcab")), "y", trees=20)
    typed = [{"x": text} for text in ("1", " 9 ", "10", "2e2", "NA", "")]
    assert by_sql(model, typed) == by_python(model, typed) == list("abcabb")
    assert model.export("sql").count("'n/a'") == 1


@pytest.mark.parametrize("format", ["json", "python", "sql"])
def test_too_many_nodes_are_refused(format, monkeypatch):
    monkeypatch.setattr(exports, "MOST_NODES", 5)
    with pytest.raises(InputError, match="at most 5 can be written"):
        grow_forest(frame_of({"x": [1, 2, 3]}, list("aba")), "y", trees=6).export(format)
