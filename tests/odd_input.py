"""Seeded input that nobody planned for: odd cells, odd tables, and good files with a few things changed."""

import csv
import io

from support import AWKWARD_TEXT

NUMBERS = ["0", "1", "2", "-1", "7", "2.5", "-0", "-0.0001", "1e-9", "1e9", "1,5", "45,000", "12%", "$3", "60 g", "007"]
EXTREMES = [
    "1e308",
    "-1e308",
    "5e-324",
    "1e-200",
    "1e200",
    "1e999",
    "9" * 30,
    "0." + "0" * 30 + "1",
    "1.0000000000000002",
]
WORDS = [
    *AWKWARD_TEXT,
    "yes",
    "No",
    "Total",
    "count",
    "NA",
    "NaN",
    "?",
    "",
    " ",
    "a,b",
    "a\nb",
    "7O0",
    "٣",
    "²",
    "w" * 90,
]
CELLS = [*NUMBERS, *EXTREMES, *WORDS]
PIECES = [*CELLS, *",;|\t\n\r\"'%{}[]()=-./\\@#\0\x04\ufeff\u2028", "  ", "\n\n", "---", "sep=;\n", "2024-01-31"]


def table(random):
    """The text of a small CSV file, whose target is classes, a quantity or counts."""
    height = random.choice([1, 2, 3, 6, 6, 12, 12, 30])
    pools = [
        ["a", "b"],
        list("abcdefghijklmn"),
        AWKWARD_TEXT[:4],
        ["1", "2", "3"],
        ["5"],
        [str(number) for number in range(40)],
        [f"{number / 7 - 2:.2f}" for number in range(30)],
        [f"{number}e-9" for number in range(1, 30)],
        [str(10**9 + number) for number in range(30)],
        ["1", "2", "3.5", *random.sample(EXTREMES[:5], 2)],
    ]
    names = random.sample(["x", "Colour", "Size", "<b>x</b>", "$a$ *b*", "prediction", "weight"], random.randint(1, 3))
    columns = {name: [*random.choice(pools), *random.choice([[], [""]])] for name in [*names, "Result"]}
    counts = random.choice([[], [], [], ["count"], ["C1", "C2"]])
    columns |= {name: random.choice([["1", "2", "5"], ["0", "1", "40"], ["0.5", "1.25", "1e6"]]) for name in counts}
    text = io.StringIO()
    csv.writer(text).writerows([columns, *(map(random.choice, columns.values()) for _ in range(height))])
    return text.getvalue()


def mutated(random, content):
    """Text or bytes, with a few stretches cut, repeated, moved or replaced."""
    for _ in range(random.choice([1, 1, 2, 3, 6])):
        start = random.randint(0, len(content))
        stop = start + random.choice([0, 1, 1, 2, 5, 40, len(content)])
        piece = random.choice(PIECES)
        if isinstance(content, bytes):
            piece = random.choice([piece.encode(), random.randbytes(1)])
        elsewhere = content[random.randint(0, len(content)) :][:20]
        middle = random.choice([piece, piece, piece, piece[:0], content[start:stop] * 2, elsewhere])
        content = content[:start] + middle + content[stop:]
    return content


def with_one_value_changed(random, data, values):
    """A copy of nested lists and dictionaries."""
    if not data or not isinstance(data, dict | list) or random.random() < 0.1:
        return random.choice(values)
    place = random.choice(list(data) if isinstance(data, dict) else range(len(data)))
    changed = data.copy()
    changed[place] = with_one_value_changed(random, data[place], values)
    return changed
