"""Made-up tables, their sheets and their keys."""

import csv
import hashlib
import io
import re

import naive
import pytest

from dtree_core import InputError
from dtree_core.classroom.generate import Request, generate
from dtree_core.classroom.themes import theme_for, themes_for
from dtree_core.classroom.worksheets import worksheets, zipped
from dtree_core.cli import main
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import DEFAULT_METHOD, METHODS, Settings


def naive_tree(rows, settings):
    header, *body = rows
    columns = {name: [float(r[at]) if r[at].isdigit() else r[at] for r in body] for at, name in enumerate(header)}
    y = columns.pop(header[-1])
    return columns, y, naive.grow(columns, y, settings.criterion, settings.splits, settings.max_depth)


def naive_prediction(node):
    if "counts" in node:
        return node["prediction"]
    return f"{node['prediction'] + 1e-9:.3f}".rstrip("0").removesuffix(".")


def naive_branch(split, value):
    if "categories" in split:
        return split["categories"].index(value) if value in split["categories"] else None
    if "among" in split:
        return int(value not in split["among"])
    return int(value > split["threshold"] if "threshold" in split else value != split["category"])


def naive_rules(nodes, columns, target, at=0, conditions=None):
    conditions, split = conditions or {}, nodes[at]["split"]
    if not split:
        yield f"IF {' AND '.join(conditions.values())} THEN {target} = {naive_prediction(nodes[at])}"
    for branch, child in enumerate(nodes[at]["children"]):
        said = naive_condition(split, branch)
        yield from naive_rules(
            nodes,
            columns,
            target,
            child,
            conditions | {(split["feature"], branch) if "threshold" in split else child: said},
        )
    if split and "categories" in split and (unseen := set(columns[split["feature"]]) - set(split["categories"])):
        said = f"{split['feature']} {'is one of' if len(unseen) > 1 else '='} {', '.join(sorted(unseen))}"
        yield f"IF {' AND '.join([*conditions.values(), said])} THEN {target} = {naive_prediction(nodes[at])}"


def naive_condition(split, branch):
    if "categories" in split:
        return f"{split['feature']} = {split['categories'][branch]}"
    if "among" in split:
        return f"{split['feature']} is {('one', 'none')[branch]} of {', '.join(split['among'])}"
    sign, value = ("≤>", f"{split['threshold']:g}") if "threshold" in split else ("=≠", split["category"])
    return f"{split['feature']} {sign[branch]} {value}"


EVERY_METHOD = [
    *(("seeds", method.settings()) for method in METHODS.values()),
    *(("loans", Settings("error", splits)) for splits in ("binary", "multiway")),
    *(
        (theme, method.settings(for_quantity=True, limits=Settings(max_depth=2)))
        for theme in themes_for("variance")
        for method in (DEFAULT_METHOD, *METHODS.values())
    ),
]


@pytest.mark.parametrize(
    ("theme", "settings", "count"), [("loans", Settings(), 200), *((*one, 15) for one in EVERY_METHOD)]
)
def test_every_answer_in_the_keys_agrees_with_the_naive_grower(theme, settings, count):
    files = worksheets(Request(theme, count=count, seed=7, settings=settings))
    answers = list(csv.DictReader(io.StringIO(files["answers.csv"])))
    assert len({frozenset(files[f"table-{n + 1:03}.csv"].splitlines()) for n in range(count)}) == count
    for number in range(1, count + 1):
        rows = list(csv.reader(io.StringIO(files[f"table-{number:03}.csv"])))
        columns, y, nodes = naive_tree(rows, settings)
        *figures, root, rules, new = (row for row in answers if row["sheet"] == str(number))
        branch = next(row for row in figures if row["question"].startswith("Take only"))
        first, asked = nodes[0]["candidates"][0], nodes[0]["split"]
        side = next(b for b in range(9) if f"where {naive_condition(first, b)}." in branch["question"])
        labels = [
            label for label, x in zip(y, columns[first["feature"]], strict=True) if naive_branch(first, x) == side
        ]
        expected = []
        for group in y, labels:
            if settings.criterion in naive.FOR_A_QUANTITY:
                expected.append(sum(group) / len(group))
            expected.append(naive.impurity(group, settings.criterion))
        expected += [candidate["score"] for candidate in nodes[0]["candidates"]]
        assert [float(row["answer"]) for row in figures] == pytest.approx(expected, abs=5.001e-4)
        assert root["answer"] == (asked["feature"] if "categories" in asked else naive_condition(asked, 0))
        assert rules["answer"] == " / ".join(naive_rules(nodes, columns, rows[0][-1]))
        case, node = dict(re.findall(r"[?,] ([^=,]+) = ([^,]+)", new["question"])), nodes[0]
        while split := node["split"]:
            typed = case[split["feature"]]
            node = nodes[node["children"][naive_branch(split, float(typed) if typed.isdigit() else typed)]]
        assert new["answer"] == naive_prediction(node)
        assert all(row["answer"].replace(">", "&gt;") in files[f"key-{number:03}.html"] for row in (root, rules, new))


@pytest.mark.parametrize("theme", themes_for("entropy"))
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
                    len(p) * naive.impurity([y[r] for r in p], method.for_classes) for p in parts
                )
                for name, column in columns.items()
                for _, _, parts in naive.questions(
                    column, node.rows.tolist(), isinstance(column[0], float), method.splits
                )
                if len(parts) > 1 and all(parts)
            }
            best, second, *_ = sorted([*left.values(), float("inf")])
            assert (second - best) / node.size >= (0.01 if method.for_classes == "gini" else 0.02) - 1e-9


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


@pytest.mark.parametrize(("theme", "settings"), EVERY_METHOD)
def test_each_method_leaves_one_clear_winner_at_every_node(theme, settings):
    for lesson in generate(Request(theme, count=20, settings=settings)):
        columns, y, _ = naive_tree([lesson.sheet.names, *lesson.sheet.grid.to_numpy().tolist()], settings)
        tree = grow_tree(lesson.sheet.table, lesson.settings)
        assert tree.depth == 2
        assert tree.table.classes or (sum(y) % len(y), all(amount % 1 == 0 for amount in y)) == (0, True)
        for node in filter(lambda node: node.question, tree):
            *others, best = sorted([(0, 0), *naive_figures(columns, y, node.rows.tolist(), settings).values()])
            lead = (0.01 if tree.table.classes else 0.03 * node.impurity) - 1e-9
            # Under gain ratio, two questions may gain the same if their ratios are clearly apart.
            assert all(best[0] - gain >= lead or abs(best[1] - score) >= lead for gain, score in others)


def test_the_command_writes_a_quantitys_sheets(tmp_path):
    assert main(["worksheet", "--theme", "harvest", "--method", "ID3", "--out", str(tmp_path)]) == 0
    assert "standard deviation reduction" in (tmp_path / "answers.csv").read_text(encoding="utf-8")


def test_a_criterion_chooses_the_theme_and_must_suit_a_named_one():
    assert [theme_for(None, criterion).name for criterion in (None, "error", "sd")] == ["loans", "loans", "delivery"]
    with pytest.raises(InputError, match="Its themes are delivery, harvest"):
        Request("loans", settings=Settings("variance"))


def test_a_request_that_cannot_be_met_says_so():
    with pytest.raises(InputError, match="Too few tables"):
        generate(Request(rows=6, features=2, depth=4))


@pytest.mark.parametrize(("splits", "digest"), [("binary", "849b90d0bef6"), ("multiway", "d6da8cfed313")])
def test_a_seed_gives_the_first_sheet_that_it_always_has(splits, digest):
    files = worksheets(Request(seed=5, settings=Settings(splits=splits)))
    assert hashlib.sha256((files["answers.csv"] + files["table-001.csv"]).encode()).hexdigest().startswith(digest)
