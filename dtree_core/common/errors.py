"""The one error that a user is meant to see."""


class InputError(ValueError):
    """Something the user can put right. The message names the cause."""
