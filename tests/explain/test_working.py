"""The report's working: the books' figures, and what it says of each kind of tree."""

import re

import numpy as np
import pandas as pd
import pytest
from any_tree import trees_at_any_scale
from hypothesis import given, settings
from support import CASES, frame_of

from dtree_core import grow
from dtree_core.explain import changes, examples, path, sentences, solution, words
from dtree_core.explain.glossary import GLOSSARY
from dtree_core.explain.steps import Heading
from dtree_core.learn.working import Working
from dtree_core.model.records import Role
from dtree_core.render import handout, text

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def book(name, **options):
    return grow(pd.read_csv(CASES / "textbook" / f"{name}.csv"), **options)


def lines_of(tree):
    """The report's lines, with a grid's columns one space apart."""
    return [" ".join(line.split()) for line in text.report(tree).splitlines()]


def way(tree, **case):
    return text.printed(path.blocks(tree, case), tree.table)


def in_order(wanted, lines):
    rest = iter(lines)
    for line in wanted:
        assert line in rest, line


def test_golf_hours():
    tree = book("golf_hours", criterion="sd", splits="multiway")
    wanted = [
        "1 25 −14.786 218.617",
        "Standard deviation = √(Σ (yᵢ − mean)² ÷ n) = √(1216.357 ÷ 14) = √86.883 = 9.321",
        "Outlook = Overcast 4 46.25 4/14 3.491",
        "Mean (Sunny) = (25 + 30 + 35 + 38 + 48) ÷ 5 = 176 ÷ 5 = 35.2",
        "* Outlook 7.659 1.662",
        "Temp 8.841 0.480",
        "Humidity 9.049 0.272",
        "Wind 9.039 0.282",
    ]
    in_order(wanted, lines_of(tree))


def test_regression():
    lines = lines_of(book("regression", criterion="variance", max_depth=2))
    wanted = ["if x ≤ 5.5:", "if x ≤ 3.5:", "4.72 (mean of 3 rows)", "5.57 (mean of 2 rows)", "if x ≤ 7.5:"]
    in_order(["Mean = (4.5 + 4.75 + 4.91) ÷ 3 = 14.16 ÷ 3 = 4.72", *wanted], lines)


def test_employee_counts():
    tree = book("employee_counts", target="status", weight="count", splits="multiway")
    lines = lines_of(tree)
    assert any(
        re.fullmatch(r"This node holds 11 rows .* that weigh 165 in all: 113 junior and 52 senior\.", x) for x in lines
    )
    in_order(["department 0.850 0.049", "age 0.474 0.425", "* salary 0.362 0.538"], lines)
    assert any(line.startswith("Entropy") and "113/165" in line and line.endswith(" 0.899") for line in lines)
    with words.decimals(4):
        in_order(["department 0.8504 0.0486", "age 0.4743 0.4247", "* salary 0.3615 0.5375"], lines_of(tree))

    extra_leaf = ["elif department is any other value:", "senior (no row came this way: the vote of the node above)"]
    in_order(extra_leaf, lines)
    said = way(tree, department="secretary", age="26...30", salary="46K...50K")
    assert "secretary has no branch → stop here" in said
    assert "“senior” gets 40 of the 63" in said
    assert said.endswith("The tree predicts status = senior.\n")


def test_class_counts():
    lines = lines_of(book("class_counts", weight=["C1", "C2"], criterion="error", max_depth=2))
    wanted = [
        "This node holds 8 rows (1, 2, 3, 4, 5, 6, 7 and 8) that weigh 200 in all: 100 C1 and 100 C2.",
        "Error rate = 1 − max pᵢ = 1 − max(100/200, 100/200) = 1 − 0.500 = 0.500",
        "X ≤ 0.5 0.500 0.000",
        "Y ≤ 0.5 0.400 0.100",
        "* Z ≤ 0.5 0.300 0.200",
    ]
    in_order(wanted, lines)
    leaves = re.findall(r"\((\d+) of (\d+)\)", " ".join(lines[lines.index("The tree") :]))
    assert sum(int(size) - int(right) for right, size in leaves) == 0.30 * 200


def test_error_rate():
    lines = lines_of(book("error_rate", criterion="error", splits="multiway"))
    in_order([f"* a1 {2 / 9:.3f} 0.222", f"a2 {4 / 9:.3f} 0.000"], lines)


def test_buys_computer():
    lines = lines_of(book("buys_computer", criterion="gain-ratio", splits="multiway"))
    wanted = ["* age 0.694 0.247 1.577 0.156", "income 0.911 0.029 1.557 0.019 (gain below the mean)"]
    in_order(
        [*wanted, "student 0.788 0.152 1.000 0.152", "credit_rating 0.892 0.048 0.985 0.049 (gain below the mean)"],
        lines,
    )
    lines = lines_of(book("buys_computer", criterion="gini", splits="subsets"))
    assert any(line.startswith("Gini impurity") and line.endswith(" 0.459") for line in lines)
    assert "* age = middle_aged 0.357 0.102" in lines


def test_loan_default():
    lines = lines_of(book("loan_default", criterion="gini", max_depth=1))
    assert any(line.startswith("Gini impurity") and line.endswith(" 0.420") for line in lines)
    left = [line.split()[-2] for line in lines if re.fullmatch(r"AnnualIncome ≤ \S+ \S+ \S+", line)]
    assert left[:9] == ["0.400", "0.375", "0.343", "0.417", "0.400", "0.300", "0.343", "0.375", "0.400"]
    assert any(line.startswith("A tie: “MaritalStatus = Married” and “AnnualIncome ≤ 97.5”") for line in lines)


def test_the_sets_that_were_tried():
    lines = lines_of(grow(CASES / "awkward" / "four_colours.csv", criterion="gini", splits="subsets"))
    at = lines.index("Color has 4 values here. There are 7 ways to divide them into two sets. We try each.")
    assert [line.startswith("Color ") for line in lines[at + 2 : at + 10]] == [True] * 7 + [False]
    assert "* Color is one of Blue, Yellow 0.000 0.500" in lines


@pytest.mark.parametrize(
    ("y", "criterion", "order"),
    [(list("abb"), "gini", "share of b, the commonest class here"), ([1.5, 2.5, 9.0], "variance", "mean")],
)
def test_past_twelve_values_they_are_put_in_order(y, criterion, order):
    frame = frame_of({"x": [f"v{n}" for n in range(15)] * 2}, y * 10)
    said = text.report(grow(frame, criterion=criterion, splits="subsets", max_depth=1))
    assert f"in order of their {order}, and try each of the 14 places" in said


def with_blanks(**options):
    columns = {"sky": ["sun", "sun", "sun", "rain", "rain", None], "wind": ["no", "no", "no", "no", "no", "yes"]}
    return grow(frame_of(columns, list("aaabba")), splits="multiway", blanks="shared", **options)


def test_shared_blanks_are_set_aside_and_then_divided():
    wanted = [
        "Row 6 has a blank for sky. We score the question on the others, which weigh 5 of the node's 6.",
        "Information gain = share with a value × their gain = 5/6 × 0.971 = 0.809",
        "Split information = −Σ nₖ/n × log₂(nₖ/n) = −2/6 × log₂(2/6) − 3/6 × log₂(3/6) − 1/6 × log₂(1/6)"
        " = 0.528 + 0.500 + 0.431 = 1.459",
        "* sky 5/6 0.971 0.809 1.459 0.555",
        "Weight of the branch rain = 2 + 1 × 2/5 = 2.400",
        "This node holds 3 rows (4, 5 and 0.4 of row 6) that weigh 2.4 in all: 0.4 a and 2 b.",
        "b (2 of 2.4)",
        "elif sky = sun or blank:",
    ]
    in_order(wanted, lines_of(with_blanks(criterion="gain-ratio")))


def test_a_leaf_stops_where_only_a_piece_could_be_split_off():
    assert "could only split off pieces of rows" in sentences.why_leaf(with_blanks().root.child(0))


def test_a_blank_follows_the_heaviest_branch_and_the_path_says_why():
    said = way(with_blanks(), sky=None, wind="no")
    assert "(blank) has no branch → sun. The rows with a blank for sky were shared" in said


def test_weights_that_sum_to_one_are_not_called_one_row():
    frame = frame_of({"x": [1, 2, 3, 4]}, list("abaa"))
    said = text.report(grow(frame, weight=[1 / 6, 1 / 6, 1 / 6, 1 / 2], max_depth=1))
    assert "4 rows (1, 2, 3 and 4) that weigh 1 in all: 0.8333 a and 0.1667 b." in said
    assert not re.search(r"\b1 row\b|one row", said)


def test_a_large_total_keeps_its_fraction():
    tree = grow(frame_of({"x": [1, 2]}, list("ab")), weight=[1200.25, 3000.5])
    assert "2 rows (1 and 2) that weigh 4,200.75 in all: 1,200.25 a and 3,000.5 b." in text.report(tree)


@pytest.mark.parametrize(
    ("y", "mean", "variance"),
    [
        ([1e-9, 2e-9, 6e-9], "3e−9", "4.667e−18"),
        ([1e9, 2e9, 6e9], "3000000000", "4.66667e18"),
        ([1e9 + 0.01, 1e9 + 0.02, 1e9 + 0.06], "1000000000.03", "0.0004667"),
        ([100.0, 200.0, 600.0], "300", "46666.7"),
        ([-0.1, -0.2, 0.3], "0", "0.04667"),
    ],
)
def test_figures_keep_their_digits_at_any_scale(y, mean, variance):
    root = grow(frame_of({"x": [1, 2, 3]}, y), criterion="variance").root
    assert (words.prediction(root), words.figure(root.impurity, root)) == (mean, variance)


def test_tiny_figures_are_short_and_halves_of_a_weight_go_up():
    said = text.report(grow(frame_of({"x": [1, 2, 3]}, [1e-9, 2e-9, 3e-9]), criterion="variance", max_depth=1))
    assert "= 1e−18 + 0 + 1e−18 = 2e−18" in said
    assert "(1e−9 + 2e−9 + 3e−9) ÷ 3" in said
    assert words.share(0.15625, 1.0625) == "0.1563/1.063"


def test_a_pruned_leaf_says_so():
    tree = book("loan_default")
    stump = tree.keeping(np.arange(len(tree)) == 0, Role.PRUNED)
    assert sum("Pruning took away the question that was here" in line for line in lines_of(stump)) == 1


def test_an_edit_of_a_quantity_or_a_weight_is_told():
    before = grow(frame_of({"x": [1, 2]}, [1.0, 3.0]), criterion="variance")
    after = grow(frame_of({"x": [1, 2]}, [1.0, 5.0]), criterion="variance", weight=[1, 3])
    assert changes.what_changed(before, after) == (
        "The rows now weigh 4 in all, not 2. The mean changed from 2 to 4. Variance changed from 1 to 3. "
        "The root is still x ≤ 1.5."
    )
    assert changes.verdict(before, after, {"x": 2.0}, "flat") == (
        "The prediction for the flat on the Classify page (x = 2) is now 5, not 3."
    )


def test_extra_blocks_come_last():
    tree, extra = book("loan_default"), [Heading("More"), "The end."]
    assert text.report(tree, extra=extra).endswith("More\n====\n  The end.\n")
    assert handout.worked(tree, "Title", extra=extra).endswith("<h2>More</h2><p>The end.</p>")


@settings(max_examples=100)
@given(trees_at_any_scale)
def test_everything_said_of_any_tree_suits_its_target(tree):
    in_this_table = examples.in_this_table(tree)
    assert {name.lower() for name in in_this_table} <= set(GLOSSARY)
    said = [text.report(tree), text.printed(solution.table_grid(tree), tree.table), *in_this_table.values()]
    unseen = {column.name: None if column.is_number else "new" for column in tree.table.features}
    for case in tree.table.case(0), unseen, dict.fromkeys(unseen):
        said.append(way(tree, **case))
    for node in tree:
        said += [sentences.about_the_impurity(node), sentences.what_comes_next(node), *changes.chosen_rows(node)]
        if node.question:
            working = Working.of(node)
            said += sentences.what_it_gained(working.ask(node.question), node)
            said += sentences.why_this_cut(node.question, working)
    wrong = r"\b(nan|inf|np)\b|−0\.0+\b|\d{18}|\b1 rows"
    wrong += r"|\b(variance|deviation)" if tree.table.classes else r"|\b(class|mix|vot|entropy)"
    found = [line for line in "\n".join(said).splitlines() if re.search(wrong, line, re.IGNORECASE)]
    assert not found, found[0]
