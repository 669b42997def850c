"""The one error that a user is meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something the user can put right. The message names the cause."""


@contextmanager
def about(file: object) -> Iterator[None]:
    """A refusal from inside names the file."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
