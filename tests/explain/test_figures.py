"""The figures of the lessons and of the textbooks."""

import pytest
from pytest import approx
from support import CASES

from dtree_core import grow, read_table
from dtree_core.analysis import fragility
from dtree_core.classroom.library import library
from dtree_core.explain import contest, differences, formulas, growth, sentences, words
from dtree_core.learn.by_hand import build_tree, grow_with_picks
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.working import Working
from dtree_core.model.questions import AtMost, Equals
from dtree_core.model.routing import trace
from dtree_core.model.settings import SCORINGS, Settings
from dtree_core.tables import cases


def lesson_tree(name, **changes):
    lesson = library().lessons[name]
    return grow_tree(lesson.sheet.table, Settings(**vars(lesson.settings) | changes))


def file_tree(name, **options):
    return grow(read_table(next(CASES.glob(f"*/{name}.*"))), **options)


def asks(node):
    return words.asks(node.question, node.tree.table)


def gains(node):
    return {split.question.feature: split.gain for split in Working.of(node).candidates}


def reasons_at(node):
    return {reason.title: reason.text for reason in differences.reasons(Working.of(node))}


def verdict(tree, name):
    return trace(tree, cases.read_case(library().lessons[name].case, tree.table))


def test_credit_card():
    tree = lesson_tree("credit_card")
    working = Working.of(tree.root)
    assert (tree.root.counts.tolist(), tree.root.impurity) == ([3, 3], 1)
    guesses = library().lessons["credit_card"].story.first_guesses
    assert [working.ask(AtMost(*guess)).gain for guess in guesses.items()] == approx([0.459, 0.459, 1], abs=5e-4)
    assert [(split.question.threshold, split.gain) for split in working.candidates] == [(32.5, 1), (45, 1), (675, 1)]
    assert [split.gap for split in working.candidates] == approx([0.217, 0.200, 0.278], abs=5e-4)
    assert asks(tree.root) == "Credit Score ≤ 675"
    assert "The widest gap settles it (0.278, 0.217 and 0.200)" in sentences.tie(working)
    assert [(child.prediction, child.impurity) for child in tree.root.children] == [("Rejected", 0), ("Approved", 0)]
    rivals = [grow_with_picks(tree.table, tree.settings, {(): split.question}) for split in working.candidates]
    assert [verdict(rival, "credit_card").leaf.prediction for rival in rivals] == ["Rejected", "Rejected", "Approved"]


def test_vegetables():
    tree = lesson_tree("vegetables", max_depth=3)
    splits = [node for node in tree if node.question]
    assert [asks(node) for node in splits] == ["Color = Red", "Weight g ≤ 3", "Weight g ≤ 75", "Color = Brown"]
    assert [node.impurity for node in splits] == approx([2.25, 1, 1.5, 1])
    assert [Working.of(node).winner.gain for node in splits] == approx([1, 1, 1, 1])
    assert gains(tree.root)["Weight g"] == approx(0.8113, abs=5e-5)
    assert [n.prediction for n in tree if not n.question] == ["Chili", "Tomato", "Cucumber", "Yam", "Pumpkin"]
    assert growth.impurity_by_level(lesson_tree("vegetables")) == approx([2.25, 1.25, 0.25])
    assert sentences.census(lesson_tree("vegetables").at((1, 1))) == "2 Pumpkin and 2 Yam"


@pytest.mark.parametrize(
    ("criterion", "scores"),
    [("entropy", [0.3113, 0.3983, 0.65]), ("gini", [0.1667, 0.2222, 0.2778]), ("gain-ratio", [0.3837, 0.5517, 1])],
)
def test_red_and_green(criterion, scores):
    tree = lesson_tree("red_green", criterion=criterion)
    splits = [node for node in tree if node.question]
    assert [asks(node) for node in splits] == ["x0 ≤ −12", "x0 ≤ 9", "x1 ≤ 9"]
    assert [Working.of(node).winner.score for node in splits] == approx(scores, abs=5e-5)
    assert criterion == "gini" or [node.impurity for node in splits] == approx([1, 0.9183, 0.65], abs=5e-5)
    path = verdict(tree, "red_green")
    assert (path.leaf.trail, path.leaf.prediction) == ((1, 1), "Red")


def test_play_tennis():
    tree = lesson_tree("play_tennis")
    assert (tree.root.impurity, tree.leaf_count) == (approx(0.940, abs=1e-3), 5)
    assert list(gains(tree.root).values()) == approx([0.2467, 0.0292, 0.1518, 0.0481], abs=1e-4)
    assert gains(tree.at((2,))) == approx({"Temperature": 0.571, "Humidity": 0.971, "Wind": 0.020}, abs=1e-3)
    by_gini = gains(lesson_tree("play_tennis", criterion="gini").root)
    assert list(by_gini.values()) == approx([0.1163, 0.0187, 0.0918, 0.0306], abs=1e-4)
    reasons = reasons_at(tree.root)
    assert "at most 0.226" in reasons["One-hot columns"]
    assert "0.171, not 0.247" in reasons["ln or log₂"]
    assert "0.940 − 0.694 = 0.246" in reasons["Rounding"]
    assert "Tied questions" not in reasons
    assert formulas.gain(Working.of(tree.root).winner, SCORINGS["entropy"]).relation == "≈"


def test_weather_with_numbers():
    """Witten and Frank's version of the same fourteen days."""
    days = read_table(CASES.parent.parent / "data" / "play_tennis.csv").assign(
        Temperature=[85, 80, 83, 70, 68, 65, 64, 72, 69, 75, 75, 72, 81, 71],
        Humidity=[85, 90, 86, 96, 80, 70, 65, 95, 70, 80, 70, 90, 75, 91],
    )
    tree = grow(days, criterion="gain-ratio", splits="multiway")
    outlook, temperature, *_ = Working.of(tree.root).candidates
    assert (temperature.question.threshold, tree.root.impurity - temperature.gain) == approx((84, 0.827), abs=1e-3)
    assert temperature.score > outlook.score
    assert (asks(tree.root), asks(tree.at((2,)))) == ("Outlook", "Humidity ≤ 77.5")
    assert "above it, 75." in reasons_at(tree.at((2,)))["A threshold at a data value"]


def test_buys_computer():
    tree = file_tree("buys_computer", splits="multiway")
    assert list(gains(tree.root).values()) == approx([0.2467, 0.0292, 0.1518, 0.0481], abs=1e-4)
    income = Working.of(file_tree("buys_computer", splits="multiway", criterion="gain-ratio").root).candidates[1]
    assert [step.result for step in formulas.score(income, SCORINGS["gain-ratio"])] == ["0.029", "1.557", "0.019"]
    root = file_tree("buys_computer", criterion="gini").root
    assert asks(root) == "age = middle_aged"
    assert (root.impurity, root.impurity - gains(root)["age"]) == approx((0.459, 0.357), abs=1e-3)
    assert len(fragility.fragility(tree)) == 5


def test_loan_default():
    root = file_tree("loan_default", criterion="gini", splits="multiway").root
    working = Working.of(root)
    left = [0.400, 0.375, 0.343, 0.417, 0.400, 0.300, 0.343, 0.375, 0.400]
    assert root.impurity == approx(0.42)
    assert root.impurity - working.sweep("AnnualIncome").gain == approx(left, abs=1e-3)
    assert "A tie: “MaritalStatus” and “AnnualIncome ≤ 97.5”" in contest.choice(root, working)[0]


def test_the_discount_for_blanks():
    reasons = reasons_at(file_tree("blanks").root)
    assert "5/6 × 0.971 ≈ 0.809" in reasons["C4.5's discount for blanks"]


@pytest.mark.parametrize(
    ("name", "questions"),
    [
        ("xor", {(): ("Upstairs switch", "up"), (0,): ("Downstairs switch", "up"), (1,): ("Downstairs switch", "up")}),
        ("identifier", {(): ("Weather", "wet"), (0,): ("Leaves home", "late")}),
        ("greedy", {(): ("Day", "weekend"), (0,): ("Car works", "yes"), (1,): ("Bus runs", "yes")}),
    ],
)
def test_each_trap_is_a_trap_and_can_be_escaped(name, questions):
    greedy, challenge = lesson_tree(name), library().lessons[name].story.challenge
    built = {trail: Equals(*question) for trail, question in questions.items()}
    assert challenge.is_met(build_tree(greedy.table, greedy.settings, built))
    assert not challenge.is_met(build_tree(greedy.table, greedy.settings, dict([*built.items()][:-1])))
    assert max(gains(greedy.root).values()) == 0 if name == "xor" else not challenge.is_met(greedy)
