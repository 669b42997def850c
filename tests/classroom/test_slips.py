"""Practice on a quantity, counts, the error rate, sets, shared blanks and a pruned tree.

Each wrong figure here is worked out from the table's own numbers, with none of the product's arithmetic.
"""

import re
from contextlib import suppress
from statistics import fmean, pstdev, pvariance, stdev, variance

import naive
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, CRITERIA, WEIGHTS, frame_of, grown, small_tables, weighted_case

from dtree_core import InputError, grow, read_table
from dtree_core.analysis import typical
from dtree_core.classroom.exercises import exercises, new_case
from dtree_core.classroom.figures import Figure, Scale
from dtree_core.classroom.library import library
from dtree_core.classroom.practice import Attempt, Progress, identity
from dtree_core.classroom.slips import Slip
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.prune import prune
from dtree_core.model.settings import Settings
from dtree_core.render import text

GOLF = pd.read_csv(CASES / "textbook" / "golf_hours.csv")
HOURS = GOLF["Hours"].tolist()
OUTLOOKS = [rows.tolist() for _, rows in GOLF.groupby("Outlook")["Hours"]]


def tasks_of(tree):
    return {task.title: task for task in exercises(tree, typical.typical_case(tree.table))}


def textbook(name, **options):
    return grow(read_table(CASES / "textbook" / f"{name}.csv"), **options)


def reduction(measure, weight=lambda rows: len(rows) / 14):
    return measure(HOURS) - sum(weight(rows) * measure(rows) for rows in OUTLOOKS)


def squares(rows):
    return pvariance(rows) * len(rows)


@pytest.mark.parametrize(
    ("criterion", "title", "figure", "slip"),
    [
        ("sd", "Mean of the table", fmean(HOURS), None),
        ("sd", "Mean of the table", sum(HOURS), Slip.NOT_AVERAGED),
        ("sd", "Standard deviation of the table", pstdev(HOURS), None),
        ("sd", "Standard deviation of the table", stdev(HOURS), Slip.N_MINUS_ONE),
        ("sd", "Standard deviation of the table", pvariance(HOURS), Slip.NO_ROOT),
        ("sd", "Standard deviation of the table", pstdev(HOURS) ** 0.5, Slip.EXTRA_ROOT),
        ("sd", "Standard deviation of a branch", pstdev(HOURS), Slip.WHOLE_TABLE),
        ("sd", "Standard deviation reduction of Outlook", reduction(pstdev), None),
        ("sd", "Standard deviation reduction of Outlook", reduction(stdev), Slip.N_MINUS_ONE),
        ("sd", "Standard deviation reduction of Outlook", reduction(pvariance), Slip.NO_ROOT),
        ("sd", "Standard deviation reduction of Outlook", reduction(pstdev, lambda _: 1 / 3), Slip.UNWEIGHTED),
        ("variance", "Variance of the table", pstdev(HOURS), Slip.EXTRA_ROOT),
        ("variance", "Variance of the table", squares(HOURS), Slip.NOT_AVERAGED),
        ("variance", "Variance reduction of Outlook", reduction(pvariance), None),
        ("variance", "Variance reduction of Outlook", reduction(variance), Slip.N_MINUS_ONE),
        ("variance", "Variance reduction of Outlook", reduction(squares), Slip.NOT_AVERAGED),
        ("variance", "Variance reduction of Outlook", reduction(squares, lambda _: 1), Slip.TOTALS),
    ],
)
def test_the_golf_hours(criterion, title, figure, slip):
    mark = tasks_of(grow(GOLF, criterion=criterion, splits="multiway"))[title].mark(f"{figure:.3f}")
    assert (mark.is_right, mark.slips) == (slip is None, [slip] if slip else [])


@pytest.mark.parametrize("factor", [1e-9, 1e-3, 1, 1e3, 1e9])
def test_the_tolerance_follows_the_scale(factor):
    tasks = tasks_of(grow(GOLF.assign(Hours=GOLF["Hours"] * factor), criterion="variance", splits="multiway"))
    task, true = tasks["Variance of the table"], pvariance(HOURS) * factor**2
    assert task.mark(f"{true:.3g}").is_right
    assert task.mark(f"{true:.2g}").remark.startswith("You are close. Please give it to the nearest")
    assert task.mark(f"{variance(HOURS) * factor**2:.3g}").slips == [Slip.N_MINUS_ONE]
    assert not any(task.mark(typed).is_right for typed in ("0", f"{true * 1.01:.4g}"))


def test_a_mean_far_from_zero_is_held_to_the_spread():
    task = tasks_of(grow(GOLF.assign(Hours=GOLF["Hours"] + 1e9), criterion="sd"))["Mean of the table"]
    marks = [task.mark(typed).is_right for typed in ("1,000,000,039.79", "1000000039.786", "1e9", "1000000039.5")]
    assert marks == [True, True, False, False]


def test_a_spread_that_was_rounded_on_the_way():
    task = tasks_of(grow(GOLF, criterion="sd", splits="multiway"))["Standard deviation reduction of Humidity"]
    assert task.mark("0.28").remark == "Right. You rounded on the way; without that, it is 0.272."
    assert not task.mark("0.30").is_right


@pytest.mark.parametrize(
    ("typed", "near", "value"),
    [
        ("1,250", 1200, 1250),
        ("1,250", 1.2, 1.25),
        ("1.250", 1200, 1.25),
        ("₹4,50,000", 1, 450000),
        ("46.25 hours", 40, 46.25),
        ("12%", 12, 12),
        ("EUR 850", 800, 850),
        ("1.25e−9", 1e-9, 1.25e-9),
        ("1.25 × 10^9", 1e9, 1.25e9),
        ("185/4", 46, 46.25),
    ],
)
def test_amounts_as_people_type_them(typed, near, value):
    assert Figure.read(typed, Scale.of(near), near).value == value


@given(st.lists(st.sampled_from([*"0015９.,/%-−eEkM()$ ²?", "e308", "e-999", "EUR", "Rs.", "sec", "nan"]), max_size=7))
def test_whatever_is_typed_is_read_or_refused(keys):
    with suppress(InputError):
        assert Figure.read("".join(keys), Scale.of(40), 40).tolerance <= 0.051


def test_a_leaf_and_a_new_case_of_a_quantity():
    tree = grow(GOLF, criterion="sd", splits="multiway", max_depth=1)
    assert tasks_of(tree)["What a leaf predicts"].mark("39.2").is_right
    task = new_case(tree, {"Outlook": "Overcast", "Temp": "Hot", "Humidity": "High", "Wind": "Weak"})
    assert "depth at most 1" in task.given[0]
    assert task.mark("46.25").is_right
    assert [task.mark(typed).slips for typed in ("35.2", "185")] == [[Slip.OTHER_LEAF], [Slip.NOT_AVERAGED]]


def test_counting_lines_and_not_people():
    tasks = tasks_of(textbook("employee_counts", target="status", splits="multiway", weight="count"))
    assert tasks["Entropy of the table"].mark("0.899").is_right
    assert tasks["Entropy of the table"].mark("0.994").slips == [Slip.LINES]  # 6 lines and 5
    assert tasks["Information gain of salary"].mark("0.5375").is_right
    assert tasks["Information gain of salary"].mark("0.630").slips == [Slip.LINES]  # 0.994 − 4/11 × 1


def test_a_case_with_no_branch_is_asked_about():
    tree = textbook("employee_counts", target="status", splits="multiway", weight="count")
    task = tasks_of(tree)["Another new case"]
    assert "has no branch" in task.hint
    assert "department = secretary" in task.prompt
    assert [task.mark(name).is_right for name in ("junior", "senior")] == [False, True]


def test_the_error_rate():
    task = tasks_of(textbook("error_rate", criterion="error"))["Error rate of the table"]
    assert task.mark("4/9").is_right
    slips = [task.mark(typed).slips for typed in ("5/9", "4", "0.494", "0.991")]
    assert slips == [[Slip.ACCURACY], [Slip.ERRORS_COUNTED], [Slip.GINI_FOR_ERROR], [Slip.ENTROPY_FOR_ERROR]]


def test_a_set_is_the_root():
    tasks = tasks_of(grow(read_table(CASES / "awkward" / "four_colours.csv"), criterion="gini", splits="subsets"))
    assert tasks["Gini gain of Color"].mark("0.5").is_right
    assert tasks["The root"].mark("Color is one of Blue, Yellow").is_right


def test_shared_blanks():
    frame = frame_of({"x": [*"pppqqqq", None, None], "z": list("uvuvuvuuv")}, list("aaabbbaab"))

    def entropy(*counts):
        return naive.impurity(range(len(counts)), "entropy", list(counts))

    known = entropy(4, 3) - 4 / 7 * entropy(1, 3)
    tasks = tasks_of(grow(frame.drop(columns="z"), blanks="shared"))
    gain = tasks["Information gain of x"]
    assert "shared blanks" in gain.given[0]
    assert gain.mark(f"{7 / 9 * known:.3f}").is_right
    assert gain.mark(f"{known:.3f}").slips == [Slip.NO_DISCOUNT]
    assert gain.mark(f"{7 / 9 * (entropy(5, 4) - 4 / 7 * entropy(1, 3)):.4f}").slips == [Slip.BLANKS_IN_PARENT]
    ratio = tasks_of(grow(frame.drop(columns="z"), criterion="gain-ratio", blanks="shared"))["Gain ratio of x"]
    assert ratio.mark(f"{7 / 9 * known / entropy(3, 4, 2):.3f}").is_right
    assert ratio.mark(f"{7 / 9 * known / entropy(3, 4):.3f}").slips == [Slip.BLANKS_NO_BRANCH]
    below = tasks_of(grow(frame, blanks="shared"))["Entropy of node 3"]
    assert below.mark(f"{entropy(1 + 4 / 7, 3 + 4 / 7):.3f}").is_right
    assert below.mark(f"{entropy(2, 4):.3f}").slips == [Slip.WHOLE_PIECES]


def test_a_case_is_told_what_pruning_took():
    tree = prune(textbook("health_plan", splits="multiway"), "pessimistic").tree
    assert tasks_of(tree)["A new case"].given == ["Pruning has made a leaf of the root."]


def test_answers_that_were_saved_in_format_version_1_still_count():
    lesson = library().lessons["credit_card"]
    saved = "15ccb1b0305f9f34 ce828ed34ee7819d 0bd31019e2eb1c2b 96ef41ea9984ff95 6e47d4aa7cd6f5cd f4c306717d5569cc"
    tasks = list(tasks_of(grow_tree(lesson.sheet.table, Settings())).values())
    assert list(map(identity, tasks)) == [*saved.split(), "07e7e58403e61fa5"]
    table = library().lessons["play_tennis"].sheet.table
    later = tasks_of(grow_tree(table, Settings("gain-ratio", "multiway")))["Gain ratio of Outlook"]
    assert Progress({"1d22032ab0dacae2": Attempt(("0,156",))}).is_right(later)


@settings(max_examples=60)
@given(
    small_tables,
    st.sampled_from(CRITERIA),
    st.sampled_from(["binary", "multiway", "subsets"]),
    st.sampled_from(["together", "shared"]),
    st.sampled_from(WEIGHTS),
    st.sampled_from([None, 1, 2]),
    st.integers(0, 1000),
)
def test_every_exercise_is_true_of_any_tree(table, criterion, splits, blanks, pool, depth, seed):
    columns, y, weight = weighted_case(table, criterion, pool, seed)
    options = {"criterion": criterion, "splits": splits, "blanks": blanks, "weight": weight, "max_depth": depth}
    tree, root = grown(columns, y, **options), naive.grow(columns, y, **options)[0]
    tasks = exercises(tree, typical.typical_case(tree.table))
    assert len(set(map(identity, tasks))) == len(tasks)
    figures = [task.sum.truth for task in tasks if task.sum and "mean" not in task.title.lower()]
    expected = [offer["score"] for offer in root["candidates"]] if root["split"] else []
    assert [figures[0], *figures[2 : 2 + len(expected)]] == pytest.approx([root["impurity"], *expected], abs=1e-7)
    for task in tasks:
        mark = task.mark(task.answer)
        assert mark.is_right
        assert "rounded" not in mark.remark
        said = [task.title, task.prompt, task.hint, task.advice, *task.given, *text.lines(task.working, tree.table)]
        if task.sum:
            said += [slip.value for slip in task.sum.slips]
        if criterion in naive.FOR_A_QUANTITY:
            assert not re.search(r"(?i)\b(class(es)?|mix(ed)?|voted?|entropy)\b", " ".join(said))
