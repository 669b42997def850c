"""Showing a film: a picture that moves in the browser, with no call to the server."""

from collections.abc import Callable

from dtree_core.render.film import Film
from pages.ui import assets, state

_player = assets.component("film")


def play(film: Film, key: str, at: int | None = None, on_rest: Callable[[int], object] | None = None) -> None:
    """It rests on frame `at`, or else on its last. `on_rest` is told of each frame that the learner leaves it on."""
    name = f"film-{key}"

    def rested() -> None:
        frame = state.event(name, "frame")
        if on_rest and isinstance(frame, int) and 0 <= frame < len(film.frames):
            on_rest(frame)

    data = {"film": film.data, "at": len(film.frames) - 1 if at is None else at, "reports": bool(on_rest)}
    _player(key=name, data=data, on_frame_change=rested)
