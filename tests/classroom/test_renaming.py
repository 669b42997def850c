"""Renaming a column throughout a lesson."""

from dataclasses import replace

from dtree_core.classroom.library import library
from dtree_core.classroom.renaming import with_column_renamed
from dtree_core.model.questions import AtMost


def test_every_mention_follows():
    salary, age = "Salary ₹000", AtMost("Age", 30)
    lesson = replace(library().lessons["credit_card"], picks={(): AtMost(salary, 45)}, built={(): age})
    renamed = with_column_renamed(lesson, salary, " Pay ")
    assert renamed.sheet.names[2] == "Pay"
    assert (renamed.case["Pay"], renamed.story.first_guesses["Pay"], renamed.story.units["Pay"].scale) == (
        "45",
        50,
        1000,
    )
    assert (renamed.picks, renamed.built) == ({(): AtMost("Pay", 45)}, {(): age})


def test_a_challenge_still_avoids_the_column():
    assert with_column_renamed(library().lessons["identifier"], "Ticket", "Code").story.challenge.avoid == ("Code",)


def test_a_removed_columns_name_brings_nothing_with_it():
    lesson = library().lessons["credit_card"]
    lesson = replace(lesson, sheet=lesson.sheet.without_column("Salary ₹000"))
    renamed = with_column_renamed(lesson, "Age", "Salary ₹000")
    assert (renamed.case["Salary ₹000"], renamed.story.units) == ("32", {})
