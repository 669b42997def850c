"""Counting, listing and naming in English."""

from collections.abc import Container, Sequence


def amount(weight: float) -> str:
    """A number of rows, or a sum of their weights."""
    weight += min(weight * 1e-12, 1e-9)  # so that halves go up
    if 1 <= weight < 1e15:
        return f"{weight:,.3f}".rstrip("0").removesuffix(".")
    return f"{weight:.4g}".replace("-", "−")


def count(number: float, noun: str, plural: str = "") -> str:
    return f"{amount(number)} {noun if amount(number) == '1' else plural or noun + 's'}"


def listing(items: Sequence[str], most: int = 8, last: str = "and") -> str:
    """`A, B and C`; a long list is cut short and says so."""
    shown = list(items) if len(items) <= most else [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def numbered(name: str, taken: Container[str]) -> str:
    """The name itself if it is free, and otherwise the first free one of `name (2)`, `name (3)` and so on."""
    free = name
    number = 1
    while free in taken:
        number += 1
        free = f"{name} ({number})"
    return free


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def indefinite(noun: str) -> str:
    """`a gain ratio`, but `an information gain`."""
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
