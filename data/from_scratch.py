# 1. How mixed are these rows?
from collections import Counter
from itertools import pairwise
from math import log2


def entropy(rows):
    counts = Counter(row[-1] for row in rows)  # the class is last
    shares = [n / len(rows) for n in counts.values()]
    return -sum(p * log2(p) for p in shares)


def vote(rows):
    classes = sorted((row[-1] for row in rows), key=str.casefold)
    return max(classes, key=classes.count)


# 2. Which questions could we ask?
def questions(rows, table):
    for column in range(len(rows[0]) - 1):
        values = sorted({row[column] for row in rows})
        if isinstance(values[0], str):
            for word in sorted(values, key=str.casefold):
                yield column, word, 1  # 1 is its gap, for ties
        else:
            whole = [row[column] for row in table]
            for low, high in pairwise(values):
                gap = (high - low) / (max(whole) - min(whole))
                yield column, (low + high) / 2, gap


# 3. Ask one, and the rows fall into two branches.
def answer(row, column, value):
    is_text = isinstance(value, str)
    return row[column] == value if is_text else row[column] <= value


def split(rows, column, value):
    yes = [row for row in rows if answer(row, column, value)]
    no = [row for row in rows if not answer(row, column, value)]
    return yes, no


# 4. What did the question gain?
def gain(rows, yes, no):
    after = len(yes) * entropy(yes) + len(no) * entropy(no)
    return entropy(rows) - after / len(rows)


# 5. Ask the best question, then do it all again on each branch.
def grow(rows, table):
    if len({row[-1] for row in rows}) == 1:  # all the rows agree
        return rows[0][-1]
    best, top = None, (-1, 0)
    for column, value, gap in questions(rows, table):
        yes, no = split(rows, column, value)
        if yes and no:
            part = gain(rows, yes, no) / entropy(rows)  # from 0 to 1
            merit = round(part, 10), round(gap, 10)  # so that equals tie
            if merit > top:
                best, top = (column, value, yes, no), merit
    if best is None:  # no question separates the rows
        return vote(rows)
    column, value, yes, no = best
    return column, value, grow(yes, table), grow(no, table)


# 6. Follow the answers down to a leaf.
def classify(tree, row):
    while isinstance(tree, tuple):
        column, value, yes, no = tree
        tree = yes if answer(row, column, value) else no
    return tree
