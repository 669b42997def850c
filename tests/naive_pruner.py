"""A slow second pruner, written straight from the rules. Each function gives the leaves, as nodes of the whole tree."""

import math

import numpy as np
from scipy.stats import chi2_contingency

from dtree_core.model.routing import trace


def by_cost(node, as_leaf, of_stopping=lambda node: 0):
    """The least cost at and below the node, and its leaves."""
    below = [by_cost(child, as_leaf, of_stopping) for child in node.children]
    as_branch = sum(cost for cost, _ in below) + of_stopping(node)
    if not below or as_leaf(node) <= as_branch + 1e-11:
        return as_leaf(node), {node}
    return as_branch, {leaf for _, leaves in below for leaf in leaves}


def miss(node, rows, row):
    if rows.classes:
        return rows.weights[row] * (node.prediction != rows.classes[rows.y[row]])
    return rows.weights[row] * (node.mean - rows.y[row]) ** 2


def reduced_error(tree, rows):
    ends = {row: trace(tree, rows.case(row)).leaf for row in range(len(rows))}

    def as_leaf(node):
        return sum(miss(node, rows, row) for row, end in ends.items() if node in end.lineage)

    def of_stopping(node):
        return sum(miss(node, rows, row) for row, end in ends.items() if node == end)

    return by_cost(tree.root, as_leaf, of_stopping)[1]


def pessimistic(tree):
    def as_leaf(node, z=0.69):
        n, f = node.counts.sum(), 1 - node.counts.max() / node.counts.sum()
        return n * (f + z**2 / (2 * n) + z * math.sqrt(f * (1 - f) / n + z**2 / (4 * n**2))) / (1 + z**2 / n)

    return by_cost(tree.root, as_leaf)[1]


def leaf_penalty(tree):
    return by_cost(tree.root, lambda node: node.counts.sum() - node.counts.max() + 0.5)[1]


def chi_square(tree):
    def leaves(node):
        below = {leaf for child in node.children for leaf in leaves(child)}
        if below and below == set(node.children):
            counts = np.array([child.counts for child in node.children])
            if chi2_contingency(counts[:, counts.any(axis=0)], correction=False).pvalue >= 0.05:
                return {node}
        return below or {node}

    return leaves(tree.root)


def cost_complexity(tree, alpha):
    """By its definition: the least cost + α × leaves."""
    if not alpha:
        return {node for node in tree if not node.question}
    return by_cost(tree.root, lambda node: node.size * node.impurity / tree.root.size + alpha)[1]


def error_of(tree, leaves, rows):
    ways = [trace(tree, rows.case(row)).leaf.lineage for row in range(len(rows))]
    return sum(miss(next((node for node in way if node in leaves), way[-1]), rows, row) for row, way in enumerate(ways))
