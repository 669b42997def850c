"""The keys to sheets on pruning, on boosting and from a lecturer's table, worked out again from the files."""

import csv
import io
import math
import re
from collections import Counter

import naive
import pytest
from support import ROOT

from dtree_core import InputError
from dtree_core.classroom.generate import Request, choose_papers
from dtree_core.classroom.slips import Slip
from dtree_core.classroom.worksheets import WorksheetSet, worksheets
from dtree_core.model.settings import METHODS, Settings
from dtree_core.tables.reading import read_sheet

TENNIS = (ROOT / "data" / "play_tennis.csv").read_bytes()


def sheets_of(files):
    """Each sheet's columns, its questions with their answers, and its page."""
    answers = list(csv.DictReader(io.StringIO(files["answers.csv"])))
    for number in range(1, int(answers[-1]["sheet"]) + 1):
        header, *rows = csv.reader(io.StringIO(files[f"table-{number:03}.csv"]))
        columns = {
            name: [float(row[at]) if row[at][0].isdigit() else row[at] for row in rows]
            for at, name in enumerate(header)
        }
        yield columns, [row for row in answers if row["sheet"] == str(number)], files[f"sheet-{number:03}.html"]


def branch_of(split, value):
    if "categories" in split:
        return split["categories"].index(value)
    return int(value > split["threshold"] if "threshold" in split else value != split["category"])


def pruning_by_hand(columns, y, settings, price):
    nodes = naive.grow(columns, y, settings.criterion, settings.splits, settings.max_depth)
    rows = {0: range(len(y))}
    for at, node in enumerate(nodes):
        for branch, child in enumerate(node["children"]):
            column = columns[node["split"]["feature"]]
            rows[child] = [row for row in rows[at] if branch_of(node["split"], column[row]) == branch]
    cost = {at: len(own) / len(y) * naive.impurity([y[r] for r in own], settings.criterion) for at, own in rows.items()}

    def leaves(at):
        return [leaf for child in nodes[at]["children"] for leaf in leaves(child)] or [at]

    def total(ends):
        return sum(cost[at] + price for at in ends)

    def best(at):
        below = [leaf for child in nodes[at]["children"] for leaf in best(child)]
        return min([at], below or [at], key=total)

    level = [0]
    while deeper := [child for at in level for child in nodes[at]["children"] if nodes[child]["children"]]:
        level = deeper
    last, ends = level[-1], leaves(0)
    cut = total({*ends, last} - {*leaves(last)})
    alpha = (cost[0] - sum(cost[at] for at in ends)) / (len(ends) - 1)
    return [cost[last], total(ends), cut, alpha], "Cut" if cut < total(ends) else "Keep", len(best(0))


@pytest.mark.parametrize(
    ("theme", "settings"),
    [
        ("loans", Settings()),
        ("exams", Settings("gini")),
        ("delivery", Settings("variance", max_depth=2)),
        ("harvest", Settings("sd", max_depth=2)),
    ],
)
def test_the_keys_to_pruning(theme, settings):
    verdicts = set()
    for columns, asked, page in sheets_of(worksheets(Request(theme, count=12, settings=settings, topic="pruning"))):
        y = columns.popitem()[1]
        price = float(re.search(r"price of a leaf is ([\d.]+)\. ", page)[1])
        figures, verdict, leaves = pruning_by_hand(columns, y, settings, price)
        assert [float(asked[at]["answer"]) for at in (0, 1, 2, 4)] == pytest.approx(figures, abs=5.001e-4)
        assert (asked[3]["answer"], len(asked[5]["answer"].split(" / "))) == (verdict, leaves)
        verdicts.add(verdict)
    assert verdicts == {"Keep", "Cut"}


def test_slips_in_pruning_are_named():
    # The first sheet has 4 Refused and 6 Granted, and three pure leaves.
    paper = choose_papers(Request(topic="pruning")).papers[0]
    price = paper.lesson.settings.alpha
    as_leaf, whole, cut, _, alpha, _ = (question.exercise for question in paper.questions)
    node = paper.given.root.child(0)
    for exercise, figure, slip in [
        (as_leaf, node.impurity, Slip.NO_SHARE),
        (whole, price, Slip.ONE_PRICE),
        (cut, node.impurity * node.size / 10, Slip.NO_PRICE),
        (alpha, 0.971 / 3, Slip.ALL_LEAVES),
        (alpha, 0.971, Slip.NOT_PER_LEAF),
    ]:
        assert slip in exercise.mark(f"{figure:.3f}").slips


def test_the_keys_to_boosting():
    for columns, asked, page in sheets_of(worksheets(Request(count=20, topic="boosting"))):
        weights, y = columns.pop("Weight"), columns.pop("Loan")
        yes, name, sign, value, no = re.search(r"stump says (\w+) if (.+?) ([=≤]) (\w+); (\w+) if", page).groups()
        said = [yes if (x <= float(value) if sign == "≤" else x == value) else no for x in columns[name]]
        error = sum(weight for weight, one, own in zip(weights, said, y, strict=True) if one != own)
        wrong, right = (int(re.search(r"row (\d+)", row["question"])[1]) - 1 for row in asked[2:])
        assert (sum(weights), said[wrong] == y[wrong], said[right] == y[right]) == (pytest.approx(1), False, True)
        expected = [error, math.log(1 / error - 1) / 2, weights[wrong] / 2 / error, weights[right] / 2 / (1 - error)]
        assert [float(row["answer"]) for row in asked] == pytest.approx(expected, abs=5.001e-4)
        assert asked[1]["answer"] not in page.split("</style>")[1]


def test_sheets_from_a_table_are_different_samples_of_its_rows():
    table = read_sheet(TENNIS)
    request = Request(count=12, features=4, table=table, settings=METHODS["ID3"].settings())
    samples = set()
    for columns, asked, page in sheets_of(worksheets(request)):
        rows = Counter(zip(*columns.values(), strict=True))
        assert rows <= Counter(map(tuple, table.grid[[*columns]].to_numpy().tolist()))
        samples.add(frozenset(rows))
        y = columns.popitem()[1]
        root = naive.grow(columns, y, "entropy", "multiway", 2)[0]
        scores = [candidate["score"] for candidate in root["candidates"]]
        assert [float(row["answer"]) for row in asked[2:6]] == pytest.approx(scores, abs=5.001e-4)
        assert (asked[6]["answer"], sorted(scores)[-1] - sorted(scores)[-2] >= 0.02) == (root["split"]["feature"], True)
        assert "made up" not in page
    assert len(samples) == 12


def test_rows_with_blanks_and_features_past_the_first_are_left_out_and_told():
    made = WorksheetSet(Request(table=read_sheet(TENNIS.replace(b"Sunny", b"", 1))))
    assert made.notes[0].startswith("The sheets use Outlook, Temperature and Humidity")
    assert made.notes[1] == "The sheets leave out 1 row with a blank."


@pytest.mark.parametrize(
    ("table", "options", "reason"),
    [
        (TENNIS, {"rows": 14}, "has only 14 rows"),
        (TENNIS, {"rows": 13, "count": 30}, "Too few different samples"),
        (TENNIS, {"depth": 1, "topic": "pruning"}, "depth of at least 2"),
        ("x,y\n" + "1,a\n2,b\n" * 9, {}, "at least two features"),
        ("x,z,y\n" + "1,3,a\n2,4,a\n" * 9, {}, "the same y"),
        ((ROOT / "data" / "rent.csv").read_bytes(), {"topic": "boosting", "settings": Settings("sd")}, "for classes"),
    ],
)
def test_a_table_that_gives_no_sheets_says_why(table, options, reason):
    with pytest.raises(InputError, match=reason):
        choose_papers(Request(table=read_sheet(table), **options))
