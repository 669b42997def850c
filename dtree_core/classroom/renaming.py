"""Renaming a column everywhere that a lesson speaks of it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from dtree_core.classroom.lesson import Lesson
from dtree_core.model.questions import Question, Trail

T = TypeVar("T")


def with_column_renamed(lesson: Lesson, old: str, typed: str) -> Lesson:
    sheet = lesson.sheet.renamed(old, typed)
    new = sheet.names[lesson.sheet.names.index(old)]

    def renamed(name: str) -> str:
        return new if name == old else name

    def rekeyed(by_name: Mapping[str, T]) -> dict[str, T]:
        # What was left under the new name belongs to a column that has been removed.
        return {renamed(name): value for name, value in by_name.items() if name != new}

    def reworded(questions: Mapping[Trail, Question]) -> dict[Trail, Question]:
        return {at: replace(question, feature=renamed(question.feature)) for at, question in questions.items()}

    story = replace(lesson.story, units=rekeyed(lesson.story.units), first_guesses=rekeyed(lesson.story.first_guesses))
    if challenge := story.challenge:
        story = replace(story, challenge=replace(challenge, avoid=tuple(map(renamed, challenge.avoid))))
    return replace(
        lesson,
        story=story,
        sheet=sheet,
        case=rekeyed(lesson.case),
        picks=reworded(lesson.picks),
        built=reworded(lesson.built),
        held_out=lesson.held_out and lesson.held_out.renamed(old, new),
    )
