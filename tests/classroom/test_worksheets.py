"""Made-up tables, their sheets and their keys."""

import csv
import io
import re

import naive
import pytest

from dtree_core import InputError
from dtree_core.classroom.generate import Request, generate, themes
from dtree_core.classroom.worksheets import worksheets, zipped
from dtree_core.cli import main
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import DEFAULT_METHOD, METHODS


def naive_tree(rows, settings):
    header, *body = rows
    columns = {name: [float(r[at]) if r[at].isdigit() else r[at] for r in body] for at, name in enumerate(header[:-1])}
    y = [row[-1] for row in body]
    return columns, y, naive.grow(columns, y, settings.criterion, settings.splits)


def naive_branch(split, value):
    if "categories" in split:
        return split["categories"].index(value) if value in split["categories"] else None
    return int(value > split["threshold"] if "threshold" in split else value != split["category"])


def naive_rules(nodes, target, at=0, conditions=None):
    conditions, split = conditions or {}, nodes[at]["split"]
    if not split:
        yield f"IF {' AND '.join(conditions.values())} THEN {target} = {nodes[at]['prediction']}"
    for branch, child in enumerate(nodes[at]["children"]):
        said = naive_condition(split, branch)
        yield from naive_rules(
            nodes, target, child, conditions | {(split["feature"], branch) if "threshold" in split else child: said}
        )


def naive_condition(split, branch):
    if "categories" in split:
        return f"{split['feature']} = {split['categories'][branch]}"
    sign, value = ("≤>", f"{split['threshold']:g}") if "threshold" in split else ("=≠", split["category"])
    return f"{split['feature']} {sign[branch]} {value}"


@pytest.mark.parametrize(("method", "count"), [(DEFAULT_METHOD, 200), *((m, 15) for m in METHODS.values())])
def test_every_answer_in_the_keys_agrees_with_the_naive_grower(method, count):
    settings = method.settings()
    files = worksheets(Request(count=count, seed=7, settings=settings))
    answers = list(csv.DictReader(io.StringIO(files["answers.csv"])))
    assert len({frozenset(files[f"table-{n + 1:03}.csv"].splitlines()) for n in range(count)}) == count
    for number in range(1, count + 1):
        rows = list(csv.reader(io.StringIO(files[f"table-{number:03}.csv"])))
        columns, y, nodes = naive_tree(rows, settings)
        whole, branch, *scores, root, rules, new = (row for row in answers if row["sheet"] == str(number))
        first, asked = nodes[0]["candidates"][0], nodes[0]["split"]
        side = next(b for b in range(9) if f"where {naive_condition(first, b)}." in branch["question"])
        labels = [
            label for label, x in zip(y, columns[first["feature"]], strict=True) if naive_branch(first, x) == side
        ]
        expected = [
            nodes[0]["impurity"],
            naive.impurity(labels, method[0]),
            *(c["score"] for c in nodes[0]["candidates"]),
        ]
        assert [float(row["answer"]) for row in (whole, branch, *scores)] == pytest.approx(expected, abs=5.001e-4)
        assert root["answer"] == (asked["feature"] if "categories" in asked else naive_condition(asked, 0))
        assert rules["answer"] == " / ".join(naive_rules(nodes, rows[0][-1]))
        case, node = dict(re.findall(r"[?,] ([^=,]+) = ([^,]+)", new["question"])), nodes[0]
        while split := node["split"]:
            typed = case[split["feature"]]
            node = nodes[node["children"][naive_branch(split, float(typed) if typed.isdigit() else typed)]]
        assert new["answer"] == node["prediction"]
        assert all(row["answer"].replace(">", "&gt;") in files[f"key-{number:03}.html"] for row in (root, rules, new))


@pytest.mark.parametrize("theme", themes())
@pytest.mark.parametrize(
    ("method", "depth", "rows"), [(DEFAULT_METHOD, 3, 14), (METHODS["ID3"], 2, 10), (METHODS["CART"], 1, 8)]
)
def test_generated_tables_need_the_depth_and_have_no_near_tie(theme, method, depth, rows):
    for lesson in generate(Request(theme, rows, 3, depth, count=8, settings=method.settings())):
        columns, y, _ = naive_tree([lesson.sheet.names, *lesson.sheet.grid.to_numpy().tolist()], lesson.settings)
        tree = grow_tree(lesson.sheet.table, lesson.settings)
        assert (tree.depth, tree.rows_right) == (depth, rows)
        for node in filter(lambda node: node.question, tree):
            left = {
                (name, frozenset(map(tuple, parts))): sum(
                    len(p) * naive.impurity([y[r] for r in p], method[0]) for p in parts
                )
                for name, column in columns.items()
                for _, _, parts in naive.questions(column, node.rows.tolist(), isinstance(column[0], float), method[1])
                if len(parts) > 1 and all(parts)
            }
            best, second, *_ = sorted([*left.values(), float("inf")])
            assert (second - best) / node.size >= (0.01 if method[0] == "gini" else 0.02) - 1e-9


@pytest.mark.parametrize("method", METHODS)
def test_sheets_of_four_features_have_one_right_answer(method):
    settings = METHODS[method].settings()
    for lesson in generate(Request(features=4, count=300, settings=settings)):
        columns, y, nodes = naive_tree([lesson.sheet.names, *lesson.sheet.grid.to_numpy().tolist()], settings)
        rows_at = {0: range(len(y))}
        for at, node in enumerate(nodes):
            if split := node["split"]:
                rows, column = rows_at[at], columns[split["feature"]]
                for branch, child in enumerate(node["children"]):
                    rows_at[child] = [row for row in rows if naive_branch(split, column[row]) == branch]
                figures = list(naive_figures(columns, y, rows, settings).values())
                assert figures.count(pytest.approx((split["gain"], split["score"]), abs=1e-3)) == 1
                rivals = [other for other in node["candidates"] if other["gain"] >= split["gain"] - 1e-3]
                assert [other["score"] for other in rivals].count(pytest.approx(split["score"], abs=1e-3)) == 1
        node = nodes[0]
        while split := node["split"]:
            typed = lesson.case[split["feature"]]
            branch = naive_branch(split, float(typed) if typed.isdigit() else typed)
            assert branch is not None
            node = nodes[node["children"][branch]]


def naive_figures(columns, y, rows, settings):
    """The gain and the score of each different way in which a feature can divide the rows."""

    def mix(part):
        return naive.impurity([y[row] for row in part], settings.criterion)

    figures = {}
    for name, column in columns.items():
        for _, _, parts in naive.questions(column, rows, isinstance(column[0], float), settings.splits):
            if len(parts) > 1 and all(parts):
                gain = mix(rows) - sum(len(part) * mix(part) for part in parts) / len(rows)
                information = naive.impurity(range(len(parts)), "entropy", [len(part) for part in parts])
                figures[name, frozenset(map(tuple, parts))] = gain, gain / information if settings.by_ratio else gain
    return figures


def test_the_same_seed_gives_the_same_sheets(tmp_path):
    assert zipped(worksheets(Request(count=2))) == zipped(worksheets(Request(count=2)))
    command = ["worksheet", "--count", "2", "--out", str(tmp_path), "--seed"]
    assert [main([*command, seed]) for seed in "112"] == [0, 0, 1]  # another set never overwrites the first


def test_a_request_that_cannot_be_met_says_so():
    with pytest.raises(InputError, match="Too few tables"):
        generate(Request(rows=6, features=2, depth=4))
