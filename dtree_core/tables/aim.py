"""Which column a tree predicts and which count the rows: one decision, for a file and for a DataFrame."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal, NamedTuple

from dtree_core.tables import counts, guess
from dtree_core.tables.counts import Counts, Reader
from dtree_core.tables.names import find_name
from dtree_core.tables.notes import Note
from dtree_core.tables.source import Declared


class Columns(NamedTuple):
    """A table, as far as the guesses need it. Few of its columns are ever read."""

    names: Sequence[str]
    rows: int
    read: Reader
    values_in: Callable[[str], int]  # how many different classes that column would have


class Aim(NamedTuple):
    target: str  # with a count for each class, the last of those
    counts: Counts
    target_is_guess: bool
    counts_are_guess: bool
    notes: list[Note]
    unused: tuple[str, ...] = ()  # columns that only add the counts up


def aim(
    columns: Columns,
    declared: Declared,
    target: str | None,
    weight: Sequence[str] | Literal[False],
    quantity: bool | None,
    set_aside: Collection[str],
) -> Aim:
    """What the user names comes first, then what the file declares; the rest is guessed.

    A `weight` of False says that no column counts the rows. Those in `set_aside` do only if they are named.
    """
    names = columns.names
    target = None if target is None else find_name(target, names)
    counted = counts.named(weight or (), names, target, quantity)
    target = target or next((name for name in declared.targets if name in names and name not in counted), None)
    free = [name for name in names if name != target and name not in set_aside]
    is_open = not counted and weight is not False
    if is_open and declared.weights and set(declared.weights) <= set(free):
        counted = counts.named(declared.weights, names, target, quantity)
        is_open = False
    notes: list[Note] = []
    if is_open:
        counted, notes = counts.guess(names, columns.read, free)
        if not counted and not notes and target is None and not quantity:
            counted, notes = counts.guess_by_class(names, columns.rows, columns.read, free)
    if len(counted) > 1:
        unused = tuple(name for name in free if counts.adds_up(name, counted, columns.read))
        notes += [Note(f"“{name}” only adds up the counts, so it is not used.") for name in unused]
        return Aim(counted[-1], counted, False, is_open, notes, unused)
    if target is not None:
        return Aim(target, counted, False, is_open, notes)
    possible = [name for name in names if name not in (*counted, *declared.weights)]
    guessed, doubts = guess.target(possible or names, columns.values_in)
    return Aim(guessed, counted, True, is_open, [*doubts, *notes])
