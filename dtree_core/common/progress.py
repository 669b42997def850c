"""Telling whoever is waiting how far some long work has come."""

from collections.abc import Callable

Progress = Callable[[int, int], object]  # is told how many parts are done, and how many there are


def untold(done: int, total: int) -> None:
    """For when nobody is waiting."""
