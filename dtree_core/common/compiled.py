"""Plain loops that Numba compiles when there is enough work to repay it.

Loading Numba takes longer than growing a lesson's tree, so small jobs run the same functions as ordinary Python.
"""

import hashlib
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

# With no allocation allowed (_nrt), Numba counts no references to arrays, which would double the time.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "forceinline": True}

MOST_PLAIN_CELLS = 5_000  # about a tenth of a second's work

_job_cells = ContextVar("job_cells", default=0)
_loops: list[Callable[..., Any]] = []
_registered: set[Callable[..., Any]] = set()
_compiled: dict[Callable[..., Any], Any] = {}
_lock = threading.Lock()


def loop(function: F) -> F:
    """Marks a function that Numba can compile. It may not make arrays, and no index of its is checked."""
    _loops.append(function)
    return function


def quickest(function: F, cells: int) -> F:
    """A loop in its compiled form, if that is at hand or the job is large. Otherwise, as it is written."""
    is_at_hand = getattr(_compiled.get(function), "overloads", None)  # under NUMBA_DISABLE_JIT, it has none
    is_large = max(cells, _job_cells.get()) > MOST_PLAIN_CELLS
    return cast(F, _compile(function)) if is_at_hand or is_large else function


@contextmanager
def job(cells: int) -> Iterator[None]:
    """The loops run inside this are parts of a job of this size, however small each is."""
    before = _job_cells.set(max(cells, _job_cells.get()))
    try:
        yield
    finally:
        _job_cells.reset(before)


def _compile(function: Callable[..., Any]) -> Any:
    if function in _compiled:
        return _compiled[function]
    import numba.extending

    with _lock:
        for one in set(_loops) - _registered:
            numba.extending.register_jitable(**OPTIONS)(one)
            _registered.add(one)
        # Numba's cache would miss a change to a loop in another file, so the name that it files under holds them all.
        function.__qualname__ = f"{function.__name__}_{_digest(os.environ.get('NUMBA_BOUNDSCHECK'))}"
        try:
            dispatcher = numba.njit(nogil=True, cache=True, **OPTIONS)(function)
        except RuntimeError:  # no folder can be written to
            dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
        return _compiled.setdefault(function, dispatcher)


def _digest(checks_bounds: object) -> str:
    sources = sorted(Path(__file__).parent.parent.rglob("*.py"))
    with_loops = [text for path in sources if b"@loop" in (text := path.read_bytes())]
    return hashlib.sha256(b"".join([*with_loops, str(checks_bounds).encode()])).hexdigest()[:12]
