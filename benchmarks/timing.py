"""What the benchmarks share."""

import statistics
import time
from collections.abc import Callable

Clock = Callable[[], float]


def seconds(work: Callable[[], object], clock: Clock = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def side_by_side(*works: Callable[[], object], budget: float = 1.0, clock: Clock = time.perf_counter) -> list[float]:
    """Each work's median time. They take turns, so that a busy machine slows them alike."""
    rounds: list[list[float]] = []
    while not rounds or (sum(map(sum, rounds)) < budget and len(rounds) < 200):
        rounds.append([seconds(work, clock) for work in works])
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def ms(time: float) -> str:
    return f"{time * 1000:,.{1 if time < 0.1 else 0}f} ms"
