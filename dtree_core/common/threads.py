"""Sharing work between the processor's cores. Compiled loops let go of Python's lock, so threads are enough."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")


def in_threads(work: Callable[[Part], Result], parts: Iterable[Part], jobs: int) -> Generator[Result, None, None]:
    """As `map`. Once this is closed, the parts that have not been begun never are."""
    if jobs == 1:
        yield from map(work, parts)
        return
    with ThreadPoolExecutor(jobs) as threads:
        yield from threads.map(work, parts)
