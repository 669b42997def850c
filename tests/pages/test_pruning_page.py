"""The Pruning page, and a lesson whose tree is pruned."""

from dataclasses import replace

import pytest
from driving import PAGES, TABLES, opened, press, start, text, visit
from support import CASES

from dtree_core.classroom import saving
from dtree_core.classroom.library import library
from dtree_core.classroom.setting_aside import with_rows_set_aside
from dtree_core.explain.pruning.methods import METHODS
from dtree_core.learn.prune import methods_for
from dtree_core.model.settings import Settings
from dtree_core.tables.reading import read_sheet

IS_PRUNED = "This lesson's tree is pruned by the reduced-error method, from 7 leaves to 3."


def session(app):
    return app.session_state.session


def choose(app, method):
    session(app).work().controls["pruning"] = method
    return visit(app, "Pruning")


def predicting_sun(lesson):
    return replace(lesson, sheet=lesson.sheet.with_target("Sun").with_quantity(True))


@pytest.fixture
def pruned():
    app = start(lesson="tomatoes")
    visit(app, "Pruning")
    press(app, "Use the pruned tree")
    return app


def test_the_tomatoes_open_on_their_result_and_say_that_it_is_no_fair_test():
    said = visit(start(lesson="tomatoes"), "Pruning")
    assert "from 7 leaves down to 3" in said
    assert "the whole tree gets 7 of 10 right, and the pruned tree gets 10 of 10 right" in said
    assert "may look better on them than it really is" in said
    assert "Each row is one plant. The tree predicts Crop from Sun and Water." in said
    assert "Is Water ≤ 5? Number of validation errors: 2 with the branch, 0 with one leaf ✂ cut off" in said
    assert "held-out" not in said
    assert "H =" not in said
    assert "The number of validation errors is lower with one leaf (0 against 2), so we cut the branch off." in said
    assert "would predict Bad, the commonest answer of its training rows. They are tied, so we take" in said


def test_rows_that_did_not_prune_are_a_fair_test():
    said = choose(start(lesson="tomatoes"), "leaf-penalty")
    assert "On the test rows, the whole tree gets 7 of 10 right" in said
    assert "may look better" not in said


@pytest.mark.parametrize("lesson", library().lessons)
def test_every_lesson_shows_a_result_at_once(lesson):
    said = visit(start(lesson=lesson), "Pruning")
    assert "Pruning takes the tree" in said or "Nothing is cut off" in said


@pytest.mark.parametrize("name", ["extremes", "many values", "deep", "awkward text", "only blanks differ"])
def test_every_method_takes_an_awkward_table(name):
    lesson = with_rows_set_aside(replace(library().lessons["xor"], sheet=TABLES[name]))
    app = opened(lesson.sheet, held_out=lesson.held_out)
    for method in METHODS:
        said = choose(app, method)
        assert "Decision" in said or "nothing to prune" in said


def test_the_pruned_tree_becomes_the_lessons_on_every_page(pruned):
    assert session(pruned).derived.tree.leaf_count == 3
    for page in PAGES:
        assert visit(pruned, page).count(IS_PRUNED) == 1, page


def test_it_changes_the_verdict_and_one_undo_takes_it_back(pruned):
    def verdict():
        return "Good" if "6 of the 7 rows" in visit(pruned, "Classify") else "Bad"

    assert verdict() == "Good"
    assert IS_PRUNED not in press(pruned, "Undo")
    assert verdict() == "Bad"
    assert IS_PRUNED in press(pruned, "Redo")
    assert IS_PRUNED not in press(pruned, "Turn pruning off")
    assert session(pruned).derived.tree.leaf_count == 7


def test_a_link_opens_pruned(pruned):
    assert IS_PRUNED in visit(start(shared=saving.to_link(session(pruned).work().lesson)), "Whole_tree")


@pytest.mark.parametrize(
    ("method", "edit", "why"),
    [
        ("reduced-error", lambda lesson: replace(lesson, held_out=None), "needs validation rows"),
        (
            "leaf-penalty",
            predicting_sun,
            "is a quantity",
        ),
    ],
)
def test_an_edit_that_rules_pruning_out_loses_nothing_and_says_why(method, edit, why):
    lesson = library().lessons["tomatoes"]
    app = opened(lesson.sheet, held_out=lesson.held_out, settings=Settings(prune=method))
    work = session(app).work()
    work.change(edit(work.lesson))
    for page in "Whole_tree", "Pruning":
        said = visit(app, page)
        assert f"You chose {method} pruning, but for now the tree is whole." in said
        assert why in said
    assert work.lesson.settings.prune == method
    assert session(app).derived.tree.settings.prune is None
    assert "from 7 leaves to 3" in press(app, "Undo")


def test_reduced_error_without_rows_offers_to_set_some_aside():
    app = start(lesson="play_tennis")
    assert "has no validation rows" in choose(app, "reduced-error")
    assert "On the validation rows" in press(app, "Set aside 4 of my 14 rows")
    lesson, before = session(app).work().lesson, library().lessons["play_tennis"].sheet
    rows = [*lesson.sheet.grid.to_numpy().tolist(), *lesson.held_out.grid.to_numpy().tolist()]
    assert sorted(rows) == sorted(before.grid.to_numpy().tolist())
    assert "has no validation rows" in press(app, "Undo")


def test_an_alpha_of_your_own_replaces_cross_validation_and_is_kept():
    app = start(lesson="rent")
    assert "Where does the price come from?" in visit(app, "Pruning")
    app.number_input[0].set_value(3.0).run()
    assert "Its α of 2 is less than the price of 3, so we cut" in text(app)
    assert "Where does the price come from?" not in text(app)
    press(app, "Use the pruned tree")
    assert session(app).work().lesson.settings == Settings(prune="cost-complexity", alpha=3.0)


@pytest.mark.parametrize("name", ["golf_hours", "employee_counts", "class_counts"])
def test_a_quantity_and_counts_go_through_every_method_and_overfitting(name):
    sheet = read_sheet((CASES / "textbook" / f"{name}.csv").read_bytes())
    app = opened(sheet)
    visit(app, "Overfitting")
    choose(app, "reduced-error")
    next(button for button in app.button if button.label.startswith("Set aside")).click().run()
    for method in methods_for(sheet.table.target):
        assert "Decision 1 of" in choose(app, method)
    assert "is tested on this lesson's" in visit(app, "Overfitting")


def test_a_large_tree_shows_any_one_decision():
    app = opened(TABLES["many values"])
    visit(app, "Pruning")
    app.number_input[0].set_value(2).run()
    assert "Decision 2 of" in text(app)


def test_every_method_but_the_pessimistic_finds_the_tomatoes_rule():
    app = start(lesson="tomatoes")
    for method in METHODS:
        assert ("keeps its 7 leaves" if method == "pessimistic" else "from 7 leaves down to 3") in choose(app, method)


def test_a_lessons_own_alpha_may_be_a_whole_number():
    app = opened(library().lessons["rent"].sheet, settings=Settings(prune="cost-complexity", alpha=3))
    assert "from 4 leaves down to 3" in visit(app, "Pruning")
    assert app.number_input[0].value == 3
