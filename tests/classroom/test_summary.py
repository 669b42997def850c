"""A summary of practice that is true to what was typed."""

from dataclasses import replace

import pytest
from showing import words

from dtree_core.classroom import summary
from dtree_core.classroom.exercises import exercises
from dtree_core.classroom.library import library
from dtree_core.classroom.many_exercises import exercises_on, method_on
from dtree_core.classroom.marking import Exercise, Mark
from dtree_core.classroom.practice import HINT, WORKING, Progress
from dtree_core.classroom.summary import Verdict
from dtree_core.learn.grower import grow_tree

TENNIS = library().lessons["play_tennis"]
TREE = grow_tree(TENNIS.sheet.table, TENNIS.settings)
TASKS = exercises(TREE, TREE.table.case(0))
ENTROPY = TASKS[0]


def after(*actions, exercise=ENTROPY, progress=None):
    progress = progress or Progress()
    for one in actions:
        progress = progress.helped(exercise, one) if isinstance(one, int) else progress.answered(exercise, one)
    return progress


def file(progress, tasks=TASKS, title="Tennis", method="ID3"):
    return summary.document(summary.blocks(progress, tasks, TREE, title, method), TREE)


@pytest.mark.parametrize(
    ("actions", "verdict", "score", "said"),
    [
        ((), Verdict.UNANSWERED, 0, "Not answered"),
        ((WORKING,), Verdict.UNANSWERED, 0, "Not answered working shown"),
        (("0.94",), Verdict.FIRST_TRY, 1, "0.94 is right ✓ Right 1 try 2."),
        ((HINT, "0.94"), Verdict.LATER, 1, "✓ Right 1 try, hint shown"),
        (("0.652", ".94"), Verdict.LATER, 1, "0.652 is wrong: perhaps used ln for log₂ .94 is right ✓ Right 2 tries"),
        ((WORKING, "0.94"), Verdict.AFTER_WORKING, 0, "Right, but not counted 1 try, working shown first"),
        (("0.11", "0.12", "0.13", "0.94"), Verdict.AFTER_WORKING, 0, "4 tries, working shown first"),
        (("0.11", "0.12"), Verdict.WRONG, 0, "Not right yet 2 tries, hint shown"),
        (("0.94", "0.11", "0.12", "0.13"), Verdict.FIRST_TRY, 1, "0.94 is right ✓ Right 1 try 2."),
    ],
)
def test_the_record_says_how_each_answer_was_come_by(actions, verdict, score, said):
    progress = after(*actions)
    assert summary.verdict(progress, ENTROPY) is verdict
    assert said in words(file(progress))
    assert f"Total: {score} of {len(TASKS)} " in words(file(progress))


def test_it_has_the_table_the_method_and_a_line_for_a_name_but_no_answer_that_was_not_found():
    said = words(file(after("0.11")))
    assert all(part in said for part in ("Name:", "proves nothing", "Table: Tennis. Method: ID3.", "Overcast"))
    assert ENTROPY.prompt in said and all(task.title in said for task in TASKS)
    assert not any(answer in said for answer in ("0.940", "0.247", "node where Outlook"))


def test_text_stays_text_and_a_choice_that_has_gone_is_named():
    asked = Exercise("<i>", "<u>?", "", [], "a", choices={"<script>": Mark(False, "")})
    page = file(after("<script>", exercise=asked), [replace(asked, choices={})], "<img>")
    assert not any(tag in page for tag in ("<i>", "<u>", "<script>", "<img>"))
    assert "<script> is no longer one of the choices" in words(page)


@pytest.mark.parametrize(
    ("topic", "method"), [("forest", "5 trees from seed 3"), ("adaboost", "AdaBoost"), ("gradient", "rate of 0.5")]
)
def test_questions_on_many_trees_come_with_what_they_gave(topic, method):
    set_on = topic, TREE.table, TREE.settings, 3, 0.5
    tasks, progress = exercises_on(*set_on), Progress()
    for task in tasks:
        progress = after(task.answer, exercise=task, progress=progress)
    said = words(file(progress, tasks, method=method_on(*set_on)))
    assert f"Total: {len(tasks)} of {len(tasks)}" in said and method in said and "Given with question" in said
