"""The tree as Python and as SQL."""

import csv
import io
import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import AWKWARD_TEXT, CASES, CRITERIA, WEIGHTS, frame_of, grown, tables, weighted_case

from dtree_core import grow
from dtree_core.cli import main
from dtree_core.render import python, sql

pytestmark = pytest.mark.filterwarnings("ignore:In .* has a value that no row")  # new values are tried on purpose


def assert_programs_agree(tree, cases):
    frame = pd.DataFrame(cases, dtype=object)
    expected, scope = tree.predict(frame).tolist(), {}
    exec(python.program(tree), scope)
    assert [scope["predict"](case) for case in cases] == expected
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE t ({})".format(", ".join('"' + name.replace('"', '""') + '"' for name in frame)))
    database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * frame.shape[1])})", [[*c.values()] for c in cases])
    assert [label for (label,) in database.execute(f"SELECT {sql.expression(tree)} FROM t")] == expected
    database.close()


every_way = st.fixed_dictionaries(
    {
        "criterion": st.sampled_from(CRITERIA),
        "splits": st.sampled_from(["binary", "multiway", "subsets"]),
        "blanks": st.sampled_from(["together", "shared"]),
        "min_leaf": st.sampled_from([1, 1, 2]),
    }
)


@settings(max_examples=250)
@given(tables, every_way, st.sampled_from(WEIGHTS))
def test_python_and_sql_agree_with_predict(table, options, pool):
    columns, y, weight = weighted_case(table, options["criterion"], pool, seed=0)
    y = [f"{label}'\"\n" if isinstance(label, str) else label for label in y]
    awkward = dict(zip("abcd", AWKWARD_TEXT[6:], strict=True))
    columns = {name: [awkward.get(x, x) for x in c] for name, c in zip(AWKWARD_TEXT, columns.values(), strict=False)}
    tree, random = grown(columns, y, weight=weight, **options), np.random.default_rng(0)
    pools = {
        c.name: [
            None,
            *columns[c.name],
            *(tree.records["value"][np.isfinite(tree.records["value"])].tolist() if c.is_number else ["new"]),
        ]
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


def answers(python_code, sql_code, text, separator=","):
    """What the exports say of a CSV's rows, by each way that people load one."""
    scope, frame = {}, pd.read_csv(io.StringIO(text), sep=separator)
    exec(python_code, scope)
    predict, strings = scope["predict"], list(csv.DictReader(io.StringIO(text), delimiter=separator))
    found = {
        "DictReader": [predict(row) for row in strings],
        "records": [predict(row) for row in frame.to_dict("records")],
        "apply": frame.apply(predict, axis=1).tolist(),
        "nullable": [predict(row) for _, row in frame.convert_dtypes().iterrows()],
    }
    for way, rows in ("to_sql", frame), ("imported", pd.DataFrame(strings)):
        with closing(sqlite3.connect(":memory:")) as database:
            rows.to_sql("t", database, index=False)
            found[way] = [label for (label,) in database.execute(f"SELECT {sql_code} FROM t")]
    return found


def assert_exports_agree_with_the_command(capsys, table, cases, *flags):
    def run(*arguments):
        assert main([*map(str, arguments), *flags]) == 0
        return capsys.readouterr().out

    expected = [row[-1] for row in csv.reader(io.StringIO(run("predict", table, cases)))][1:]
    assert len(set(expected)) > 1
    codes = [run("explain", table, "--format", kind) for kind in ("python", "sql")]
    found = answers(*codes, cases.read_text("utf-8"))
    assert found == dict.fromkeys(found, expected)


@pytest.mark.parametrize("name", ["exports/export_nan.csv", "exports/export_bool.csv", "textbook/loan_default.csv"])
def test_the_exports_are_right_on_the_tables_own_file(name, capsys):
    assert_exports_agree_with_the_command(capsys, CASES / name, CASES / name)


@pytest.mark.parametrize("splits", ["binary", "multiway", "subsets"])
@pytest.mark.parametrize(
    ("values", "others", "kind"),
    [
        (["Sunny", "Rain", "Very hot"], ["sunny", " Sunny ", "RAIN", "rain.", "very HOT", "Suny", "", "?"], "text"),
        (["Yes.", "No.", ""], ["yes", "NO", "?", " "], "text"),
        (["Été", "Ärger", "ßig"], ["été", "ÉTÉ", "ärger", "SSIG"], "text"),
        (["AA", "Aa", "aa"], ["aA", " aa", "Aa "], "text"),
        (["TRUE", "FALSE", ""], ["true", "False"], "text"),
        (["1", "2", "3", ""], ["4"], "text"),
        (["01", "02", "2.50", ""], ["7"], "text"),
        (["1", "9", "10", "200", ""], ["5", "5.5", " 7 ", "1e3", "-3", "?", "NA", "n/a", "NaN", "-"], "number"),
        (["₹900", "₹45,000", "₹4,50,000", ""], ["₹1,00,000", "30000", "?"], "number"),
        (["5%", "12.5%", "(3%)", "−20%"], ["9%", "0"], "number"),
        (["Rs. 5", "Rs. 12.5", "Rs. 1,200"], ["Rs. 9", "700"], "number"),
        (["2 kg", "2.5 kg", "11 kg"], ["2.3", "10"], "number"),
    ],
)
def test_the_exports_read_cells_as_the_command_does(values, others, kind, splits, tmp_path, capsys):
    table, cases = tmp_path / "table.csv", tmp_path / "cases.csv"
    pd.DataFrame({"x": values * 2, "k": "k", "y": [f"c{at}" for at in range(len(values))] * 2}).to_csv(
        table, index=False
    )
    pd.DataFrame({"x": values + others, "k": "k"}).to_csv(cases, index=False)
    flags = ["--header", "--splits", splits, *(["--text", "x"] if kind == "text" else [])]
    assert_exports_agree_with_the_command(capsys, table, cases, *flags)


def test_the_exports_read_a_decimal_comma(tmp_path, capsys):
    table = tmp_path / "table.csv"
    table.write_text("x;y\n1,2;a\n1,7;b\n900;c\n1.200,5;d\n2.400,5;e\n", "utf-8")
    main(["explain", str(table), "--format", "python"])
    python_code = capsys.readouterr().out
    main(["explain", str(table), "--format", "sql"])
    sql_code = capsys.readouterr().out
    for text in table.read_text("utf-8"), "x;y\n1.2;a\n1.7;b\n900;c\n1200.5;d\n2400.5;e\n":
        found = answers(python_code, sql_code, text, ";")
        if "," not in text:
            del found["DictReader"]  # as text, these are not written as the table writes numbers
        assert found == {way: list("abcde") for way in found}


@settings(max_examples=60)
@given(tables, every_way)
def test_the_exports_agree_with_predict_on_untidy_rows(table, options):
    columns, y, _ = weighted_case(table, options["criterion"], [1], seed=0)
    tree, random = grown(columns, y, **options), np.random.default_rng(0)
    numbers, words = ["-1", "0.25", " 1.5", "3.5", "10", "", "?", "NA"], ["a", "A", " b ", "c", "D", "new", "", "?"]
    cases = pd.DataFrame({c.name: random.choice(numbers if c.is_number else words, 30) for c in tree.table.features})
    found = answers(python.program(tree), sql.expression(tree), cases.assign(k="k").to_csv(index=False))
    assert found == dict.fromkeys(found, tree.predict(cases.assign(k="k")).tolist())


def test_values_that_only_a_data_frame_tells_apart():
    values = [" a", "a", "A", "", "?", "1", "01", "1.0", "nan", "None", "İ", "x" * 300 + "1", "x" * 300 + "2", None]
    for splits in "binary", "multiway":
        tree = grow(pd.DataFrame({"x": values * 2, "y": [f"c{at}" for at in range(len(values))] * 2}), splits=splits)
        assert_programs_agree(tree, [{"x": value} for value in values])


def test_a_set_of_lookalikes():
    values = [" a", "a", "A", "b", "B", "1", "01", "1.0", "?", "c", None]
    for seed in range(20):
        y = np.random.default_rng(seed).choice(["p", "q"], len(values)).tolist()
        tree = grow(pd.DataFrame({"x": values * 2, "y": y * 2}), splits="subsets")
        assert_programs_agree(tree, [{"x": value} for value in [*values, "C", "new"]])


@pytest.mark.parametrize("splits", ["subsets", "multiway"])
def test_thousands_of_values_in_one_question(splits):
    values = [f"v{n}" for n in range(2400)]
    tree = grow(pd.DataFrame({"x": values * 2, "y": list("abb") * 1600}), splits=splits)
    assert tree.depth == 1
    assert_programs_agree(tree, [{"x": value} for value in [*values[:9], None, "new"]])


def test_a_value_with_no_branch_takes_its_nodes_answer():
    frame = pd.DataFrame({"x": list("aaabbcc"), "y": list("qqqpppp")})
    scope = {}
    exec(python.program(grow(frame, splits="multiway")), scope)
    assert [scope["predict"]({"x": x}) for x in ("new", None)] == ["p", "q"]


def test_a_bushy_tree_nests_no_deeper_than_databases_allow():
    bits = (np.arange(1024)[:, None] >> np.arange(10) & 1).astype(float)
    frame = pd.DataFrame(bits).add_prefix("b")
    tree = grow(frame.assign(y=np.where(bits.sum(axis=1) % 2, "odd", "even")))
    assert tree.leaf_count == 1024
    assert_programs_agree(tree, frame.to_dict("records"))
    assert max(len(line) - len(line.lstrip()) for line in sql.expression(tree).splitlines() if "WHEN" in line) == 16


def test_the_python_refuses_what_is_no_number():
    scope = {}
    exec(python.program(grow(pd.DataFrame({"x": [1, 9], "y": ["a", "b"]}))), scope)
    with pytest.raises(ValueError, match="7o0"):
        scope["predict"]({"x": "7O0"})
