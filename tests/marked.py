"""Sheets on tables whose figures are well known, and the verdicts that some answers get on them."""

import csv
import io
from dataclasses import replace
from functools import cache

from dtree_core.classroom.library import library
from dtree_core.classroom.marks.results import mark_class
from dtree_core.classroom.sets import SetSheet
from dtree_core.classroom.topics import TOPICS
from dtree_core.model.settings import METHODS

# Play tennis by ID3: the table; Outlook = Rain; the gains of Outlook, Temperature, Humidity and Wind; the root.
TENNIS = ["0.940", "0.971", "0.247", "0.029", "0.152", "0.048", "Outlook"]


@cache
def sheet_of(name="play_tennis", method="ID3"):
    lesson = library().lessons[name]
    settings = METHODS[method].settings(lesson.sheet.is_quantity) if method else lesson.settings
    lesson = replace(lesson, settings=settings)
    return SetSheet(1, "Sheet 1", lesson, TOPICS["tree"].paper(lesson).questions)


def marked(sheet, *students):
    """Each student is a list of answers, from question 1."""
    text = io.StringIO()
    header = ["student", "sheet", *(question.number for question in sheet.questions)]
    csv.writer(text).writerows([header, *([f"Student {n}", 1, *answers] for n, answers in enumerate(students, 1))])
    return mark_class({1: sheet}, text.getvalue())


def answers_of(sheet, written):
    return marked(sheet, written).scripts[0].answers[: len(written)]


def verdicts(sheet, *written):
    return " ".join(answer.verdict for answer in answers_of(sheet, written))
