"""The chosen node is stored as a trail of turns, which would lead somewhere else once the tree had changed."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass

from dtree_core.analysis import bearings
from dtree_core.common.errors import InputError
from dtree_core.explain import words
from dtree_core.explain.bearings import went_back
from pages.ui import state


@dataclass
class Chosen:
    """The chosen node, as it was when last there was a tree."""

    choice: Hashable = None
    inputs: Hashable = None  # what that tree was grown from
    answers: frozenset[bearings.Answer] = frozenset()
    place: str = ""


def keep_to_it() -> None:
    """Stay with the same answers, or else go back as little as need be, and say so."""
    last = state.part(Chosen)
    with suppress(InputError):  # while a typo leaves no tree, the place is held
        grown = state.derived()
        if last.choice == _choice() and last.inputs != grown.inputs:
            found = bearings.nearest(grown.tree, last.answers)
            state.update(node=found.trail)
            if bearings.answers_to(found) != last.answers:
                state.session().notices.append(went_back(last.place, found))
        node = state.node()
        last.choice = _choice()
        last.inputs = grown.inputs
        last.answers = bearings.answers_to(node)
        last.place = words.place(node)


def _choice() -> Hashable:
    """An address's trail is meant for the table that the browser hands back, so that is a new choice too."""
    return state.session().current, state.lesson().place, state.keeper().restored
