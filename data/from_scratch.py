# 1. How mixed are these rows?
from collections import Counter
from math import log2


def entropy(rows):
    counts = Counter(row[-1] for row in rows)  # the class is a row's last cell
    return -sum(n / len(rows) * log2(n / len(rows)) for n in counts.values())


# 2. Which questions could we ask?
def questions(rows, table):
    for column in range(len(rows[0]) - 1):
        values = sorted({row[column] for row in rows})
        if isinstance(values[0], str):
            yield from ((column, value, 1) for value in sorted(values, key=str.casefold))
        else:
            spread = max(row[column] for row in table) - min(row[column] for row in table)
            for low, high in zip(values, values[1:], strict=False):
                yield column, (low + high) / 2, (high - low) / spread  # the last is the gap


# 3. Ask one, and the rows fall into two branches.
def answer(row, column, value):
    return row[column] == value if isinstance(value, str) else row[column] <= value


def split(rows, column, value):
    return [[row for row in rows if answer(row, column, value) == side] for side in (True, False)]


# 4. What did the question gain?
def gain(rows, branches):
    return entropy(rows) - sum(len(branch) / len(rows) * entropy(branch) for branch in branches)


# 5. Ask the best question, then do it all again on each branch.
def grow(rows, table):
    options = [
        (round(gain(rows, branches), 10), round(gap, 10), column, value)
        for column, value, gap in questions(rows, table)
        if entropy(rows) > 0 and all(branches := split(rows, column, value))
    ]
    if not options:  # a leaf: the commonest class
        labels = [row[-1] for row in rows]
        return max(sorted(set(labels), key=str.casefold), key=labels.count)
    *_, column, value = max(options, key=lambda option: option[:2])
    yes, no = split(rows, column, value)
    return column, value, grow(yes, table), grow(no, table)


# 6. Follow the answers down to a leaf.
def classify(tree, row):
    while isinstance(tree, tuple):
        column, value, yes, no = tree
        tree = yes if answer(row, column, value) else no
    return tree
