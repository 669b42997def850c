"""The chosen branch never silently becomes another."""

from driving import edit, start, visit
from keeping import Storage

from dtree_core.explain import words
from tests.pages.test_keeping_in_app import choose, click, lesson, sync

GONE = "The tree no longer has"


def place(app):
    session = app.session_state.session
    return words.address(session.derived.tree.at(lesson(app).node))


def test_a_change_of_method_keeps_the_same_answers_under_another_trail():
    app = start(lesson="play_tennis", node="0")
    visit(app, "Parent_entropy")
    assert place(app) == "Outlook = Overcast"
    assert GONE not in choose(app, "Method", "Yes/no")
    assert place(app) == "Outlook = Overcast"


def test_a_branch_that_a_method_lacks_gives_way_to_the_root():
    app = start(lesson="play_tennis", node="1")
    said = choose(app, "Method", "Yes/no")
    assert f"{GONE} the node where Outlook = Rain, so you are back at the root." in said
    assert lesson(app).node == ()


def test_an_edit_that_leaves_the_questions_leaves_the_branch():
    app = start(lesson="credit_card", node="1")
    assert GONE not in edit(app, edited_rows={0: {"1": "23"}})
    assert place(app) == "Credit Score > 675"


def test_an_edit_or_its_undoing_that_changes_the_question_says_so():
    app = start(lesson="credit_card", node="1")
    assert f"{GONE} the node where Credit Score > 675" in edit(app, edited_rows={2: {"4": "Approved"}})
    assert lesson(app).node == ()
    app.query_params["node"] = "0"
    assert place(app.run()) == "Credit Score ≤ 625"
    assert f"{GONE} the node where Credit Score ≤ 625" in click(app, "Undo")


def test_the_place_is_held_while_a_typo_leaves_no_tree():
    app = start(lesson="credit_card", node="1")
    edit(app, edited_rows={0: {"1": "2x"}})
    edit(app, edited_rows={2: {"4": "Approved"}})
    assert GONE in edit(app, edited_rows={0: {"1": "22"}})
    assert lesson(app).node == ()


def test_an_action_sent_before_the_address_was_rewritten_does_not_bring_back_the_old_trail():
    app = start(lesson="credit_card", node="1")
    sync(app, Storage(), {"written": {}, "failed": {}})
    edit(app, edited_rows={2: {"4": "Approved"}})
    assert "node" not in app.query_params
    app.query_params["node"] = "1"
    assert lesson(app.run()).node == ()
