import numpy as np
import pytest
from calculator import evaluate
from support import frame_of, random_columns, weighted_case

from dtree_core import grow
from dtree_core.analysis.forest import answers_to, match, strangers_to, together
from dtree_core.analysis.typical import typical_case
from dtree_core.classroom.library import library
from dtree_core.explain import forest as explain
from dtree_core.explain.figures import rounded
from dtree_core.explain.forest import samples, scores, votes
from dtree_core.explain.steps import Step
from dtree_core.learn.forest import grow_forest
from dtree_core.learn.grower import grow_tree
from dtree_core.model.plan import Plan
from dtree_core.model.routing import trace


def forest_of(name, kind="forest", trees=100, seed=0, given=()):
    lesson = library().lessons[name]
    return grow_forest(lesson.sheet.table, lesson.settings, Plan(kind, trees, seed=seed), given=given)


def check_sums(blocks):
    steps = [block for block in blocks if isinstance(block, Step)]
    for step in steps + [part for whole in steps for part in whole.parts]:
        if "…" in (numbers := step.terms or step.numbers):
            continue
        by_hand = evaluate(numbers)
        if step.relation == "=":
            assert rounded(by_hand, step.places) == rounded(step.value, step.places)
        assert by_hand == pytest.approx(step.value, rel=0.01, abs=4 * 10.0**-step.places)
    return steps


@pytest.mark.parametrize("name", ["credit_card", "rent", "play_tennis", "penguins"])
def test_each_printed_sum_gives_its_printed_result(name):
    forest = forest_of(name, trees=12)
    assert len(check_sums([*explain.working(forest), *explain.case(forest, typical_case(forest.table))])) >= 5


@pytest.mark.parametrize("seed", range(24))
def test_any_table_is_worked_and_its_case_gets_the_forests_answer(seed):
    criterion, pool = ["gini", "variance"][seed % 2], [[1], [0, 1, 2, 5], [0.5, 1.25, 3]][seed % 3]
    columns, y, weights = weighted_case(random_columns(seed, 1 + seed), criterion, pool, seed)
    text = [name for name, column in columns.items() if any(isinstance(x, str) for x in column)]
    tree = grow(frame_of(columns, y), text=text, criterion=criterion).root.tree
    table = tree.table.weighted(np.array(weights, dtype=float))
    forest = grow_forest(table, tree.settings, Plan("forest", 1 + seed % 7))
    check_sums([*explain.working(forest), *explain.case(forest, table.case(0))])
    expected = forest.predictions(forest.totals(table.columns, len(table)))[0]
    assert together(answers_to(forest, table.case(0)), table) == pytest.approx(expected)


def test_a_given_sample_is_told_row_by_row():
    forest = forest_of("credit_card", given=[[0, 0, 2, 5, 5, 5], [1, 3]])
    assert samples.what_came(forest, 0) == (
        "Its sample is A, A, C, F, F, F. Row F came 3 times. Row A came twice. Rows B, D and E did not come at all."
    )
    assert "It has 2 picks, where a drawn one has 6." in samples.what_came(forest, 1)
    assert "0.335" in samples.chance_of_missing(forest)


def test_a_tie_is_called_a_tie():
    table = library().lessons["credit_card"].sheet.table
    assert votes.outcome(np.array([1.0, 0.0]), table).startswith("Approved and Rejected tie, with 1 vote each.")


@pytest.mark.parametrize("name", ["play_tennis", "rent"])
def test_neither_side_has_learned_from_the_row_that_it_is_marked_on(name):
    forest = forest_of(name, trees=20)
    found, table = match(forest), forest.table
    for at, row in enumerate(found.forest.rows):
        strangers = [index for index, tree in enumerate(forest.trees) if not tree.table.weights[row]]
        assert strangers_to(forest, found.tickets[at]).tolist() == strangers
        case = table.case(row)
        assert found.forest.answers[at] == pytest.approx(together(answers_to(forest, case)[strangers], table))
        alone = grow_tree(table.weighted(1 * (np.arange(len(table)) != row)), forest.settings)
        assert found.tree.answers[at] == alone.predictions[trace(alone, case).leaf.index]


def test_on_six_rows_the_forest_is_said_to_do_no_better():
    forest = forest_of("credit_card")
    said = scores.verdict(forest, match(forest))
    assert said.startswith(
        "No, not here. Together, the trees get 5 of 6 rows right, and one tree gets 6. With only 6 rows"
    )


def test_a_lead_of_one_flower_is_not_called_a_win():
    forest = forest_of("iris")
    assert scores.verdict(forest, match(forest)).startswith("Perhaps.")


@pytest.mark.parametrize("kind", ["bagging", "forest"])
def test_on_the_loaves_many_trees_clearly_win_for_most_seeds(kind):
    forests = [forest_of("loaves", kind, seed=seed) for seed in range(5)]
    assert sum(scores.verdict(forest, match(forest)).startswith("Yes.") for forest in forests) >= 4
