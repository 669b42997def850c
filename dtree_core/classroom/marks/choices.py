"""Which of a question's choices a student meant. On paper or in a form, there is no list to pick from."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dtree_core.classroom.sets import Question
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import listing
from dtree_core.model.table import Column, Table
from dtree_core.tables import cells

_LETTER = re.compile(r"(?:option |answer )?\(?([a-z])(?:[.):]+ ?(.*)| [-–] (.*))?")
_BELOW_OR_FROM = re.compile(r"≥|>=|=>|(?<!=)<(?!=)|less than(?! or)|below|under|at least")
_REASON = re.compile(r"\b(?:because|since|gain|ig|reduction)\b.*")  # its figure is no threshold
_THE_BRANCH = re.compile(r"(?: it| the branch| off)+$")  # as in “cut it off”
_NUMBER = re.compile(r"[-−]?[.,]?\d(?:[\d.,]*\d)?(?:e[-+]?\d+)?")


class Division(NamedTuple):
    """A question about a feature, by what it does. `Age ≤ 32.5` and `Age > 32` may be one and the same."""

    feature: str
    with_first: tuple[bool, ...] | None  # which rows go the way of the first; None if only the feature is named


def chosen(written: str, question: Question, table: Table) -> str | None:
    """None for a question about the table that is not among the choices. Raises InputError for what is no answer."""
    assert question.exercise
    choices, said = list(question.exercise.choices), _plain(written)
    lettered = _LETTER.fullmatch(said)
    if lettered and (choice := question.letters.get(lettered[1].upper())):
        rest = lettered[2] or lettered[3]
        if rest and _by_its_words(rest, choices, table) != choice:
            raise InputError("The letter and the words are of different choices.")
        return choice
    return written if written in choices else _by_its_words(said, choices, table)


def _by_its_words(said: str, choices: list[str], table: Table) -> str | None:
    named = re.sub(rf"^(?:{re.escape(_plain(table.target.name))}|class) ?(?:[=:]|is )", "", said).strip()
    is_a_class = set(choices) <= set(table.classes)
    if not is_a_class:
        named = re.sub(r"^prune$", "cut", _THE_BRANCH.sub("", named))
    if same := [choice for choice in choices if _is_same(named, _plain(choice))]:
        return same[0]
    offered = {} if is_a_class else {choice: _division(_plain(choice), table) for choice in choices}
    if any(offered.values()):
        if meant := _division(said, table):
            return _offer_like(meant, offered)
    elif named and len(begun := [choice for choice in choices if _plain(choice).startswith(named)]) == 1:
        return begun[0]
    raise InputError(f"That is not one of the choices: {listing(choices, last='or')}.")


def _is_same(one: str, other: str) -> bool:
    return one == other or (cells.number(one) is not None and cells.number(one) == cells.number(other))


def _offer_like(meant: Division, offered: dict[str, Division | None]) -> str | None:
    about = {choice: offer for choice, offer in offered.items() if offer and offer.feature == meant.feature}
    if meant.with_first is None:
        return next(iter(about), None)
    return next((choice for choice, offer in about.items() if offer.with_first in (None, meant.with_first)), None)


def _plain(text: str) -> str:
    return cells.fold(text.replace("_", " ").strip(" ?!\"'“”‘’"))


def _take_out(names: Iterable[str], said: str) -> tuple[list[str], str]:
    """Those of the names that are said, and what else is. The longest go first: `very high` does not say `high`."""
    found = []
    for name in sorted(names, key=len, reverse=True):
        words = r"[ -]?".join(map(re.escape, _plain(name).split()))
        said, times = re.subn(rf"(?<!\w){words}(?!\w)", " ", said, count=1)
        if times:
            found.append(name)
    return found, said


def _division(said: str, table: Table) -> Division | None:
    """None unless just one feature is named. A value may have another feature's name, as in `Job = home`."""
    for feature in _take_out(table.columns, said)[0]:
        column, rest = table.columns[feature], _REASON.sub("", _take_out([feature], said)[1])
        values, unread = _take_out([value for value in column.codes if value], rest)
        if not _take_out(table.columns, unread)[0]:
            if column.is_number:
                return Division(feature, _below(column, rest))
            if values or not re.search("[=≠]", rest):
                among = np.isin(column.values, [column.codes[value] for value in values])
                return Division(feature, tuple(among == among[0]) if values else None)
    return None


def _below(column: Column, condition: str) -> tuple[bool, ...] | None:
    numbers = [cells.number(found) for found in _NUMBER.findall(condition)]
    if not numbers:
        return None
    if len(numbers) > 1 or numbers[0] is None:
        raise InputError("That does not have one threshold.")
    below = column.values < numbers[0] if _BELOW_OR_FROM.search(condition) else column.values <= numbers[0]
    return tuple(below == below[0])
