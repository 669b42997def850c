# 1. How spread out are these rows?
from itertools import pairwise


def mean(rows):
    return sum(row[-1] for row in rows) / len(rows)  # the target is last


def variance(rows):
    centre = mean(rows)
    return sum((row[-1] - centre) ** 2 for row in rows) / len(rows)
