"""Sentences in which the glossary's words are marked, so that a page can explain them on a tap."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from dtree_core.explain.glossary import GLOSSARY, Entry


class Term(NamedTuple):
    entry: Entry
    shown: str


class Prose(str):
    """Plain text that remembers which of its words are terms. An f-string or `str.join` forgets them."""

    pieces: tuple[str | Term, ...]


def prose(template: str, *values: object) -> Prose:
    """`prose("[[leaf|Leaves]] of {} are [[pure]].", name)`. A value is never read as a mark."""
    between_values = template.split("{}")
    pieces = _marked(between_values[0])
    for value, words in zip(values, between_values[1:], strict=True):
        pieces += value.pieces if isinstance(value, Prose) else [str(value)]
        pieces += _marked(words)
    made = Prose("".join(piece.shown if isinstance(piece, Term) else piece for piece in pieces))
    made.pieces = tuple(pieces)
    return made


def term(name: str, shown: str = "") -> Prose:
    """One term whose name is worked out, as in `term(settings.impurity.name)`."""
    return prose(f"[[{name}|{shown or name}]]")


def paragraph(sentences: Iterable[str]) -> Prose:
    """The sentences, with a space between them and their terms kept."""
    said = [sentence for sentence in sentences if sentence]
    return prose(" ".join("{}" for _ in said), *said)


def _marked(words: str) -> list[str | Term]:
    pieces: list[str | Term] = []
    for at, piece in enumerate(re.split(r"\[\[(.+?)]]", words)):
        if at % 2:
            name, _, shown = piece.partition("|")
            pieces.append(Term(GLOSSARY[name.lower()], shown or name))
        else:
            pieces.append(piece)
    return pieces
