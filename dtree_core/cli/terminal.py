"""What the command says on standard error: notes and refusals, and at a terminal what it is busy with."""

import sys
import threading
import time
from contextlib import suppress

from dtree_core.render.text import printable
from dtree_core.tables.notes import Note

PATIENCE, BLINK = 0.7, 0.2  # seconds before work is called long, and between updates
WIDTH = 60


def say(message: str) -> None:
    _write(f"dtree: {printable(message)}\n")


def with_option(note: Note) -> str:
    """A guess, and what to type for the other way."""
    if note.option is None:
        return note.text
    if isinstance(note.value, bool):
        return note.ending_with(f"--{note.option}" if note.value else f"--no-{note.option}")
    values = note.value if isinstance(note.value, tuple) else [note.value]
    return note.ending_with(" ".join(f'--{note.option} "{value}"' for value in values))


class Progress:
    """One line that says what the command is `doing`, and for how long. It is wiped at the end."""

    def __init__(self) -> None:
        self.doing = "Starting"
        self._is_over = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> "Progress":
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_over.set()
        self._watcher.join()

    def _watch(self) -> None:
        start = time.monotonic()
        if not (sys.stderr and sys.stderr.isatty()) or self._is_over.wait(PATIENCE):
            return
        while not self._is_over.is_set():
            _write(f"\r{f'{self.doing}… {time.monotonic() - start:.0f} s':<{WIDTH}}")
            self._is_over.wait(BLINK)
        _write(f"\r{'':<{WIDTH}}\r")


def _write(text: str) -> None:
    if sys.stderr:  # were it closed, `print` would write among the results
        with suppress(OSError):
            print(text, end="", file=sys.stderr, flush=True)
