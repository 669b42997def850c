"""A slow, obvious grower, written from docs/rules.md alone. It shares no code with the product."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise
from math import log2, sqrt

TIE = 1e-12
FOR_A_QUANTITY = ("variance", "sd")


def class_weights(labels, weights):
    counts = Counter()
    for label, weight in zip(labels, weights, strict=True):
        counts[label] += weight
    return counts


def mean(values, weights):
    """In exact fractions, so that no size of number can spoil it."""
    total = sum(Fraction(value) * Fraction(weight) for value, weight in zip(values, weights, strict=True))
    return total / sum(map(Fraction, weights))


def impurity(labels, criterion, weights=None):
    weights = weights or [1] * len(labels)
    if criterion in FOR_A_QUANTITY:
        centre = mean(labels, weights)
        variance = float(mean([(Fraction(value) - centre) ** 2 for value in labels], weights))
        return variance if criterion == "variance" else sqrt(variance)
    shares = [n / sum(weights) for n in class_weights(labels, weights).values()]
    if criterion == "error":
        return 1 - max(shares)
    return 1 - sum(p * p for p in shares) if criterion == "gini" else -sum(p * log2(p) for p in shares)


def in_order(values):
    return sorted(set(values), key=lambda value: (value is None, str(value).casefold()))


def sets(values, key):
    """The YES side of each way to divide the values, in the order that settles ties."""
    if len(values) <= 12:
        sides = [side for size in range(1, len(values)) for side in combinations(values, size)]
    else:
        ranked = sorted(values, key=key)
        sides = [side for cut in range(1, len(values)) for side in (ranked[:cut], ranked[cut:])]
    places = sorted(sorted(map(values.index, side)) for side in sides)
    is_yes = [side for side in places if (2 * len(side), side[0] > 0) <= (len(values), False)]
    return [[values[at] for at in side] for side in sorted(is_yes, key=len)]


def questions(column, rows, numeric, splits, key=None):
    """Each question, in the order that settles ties, as (description, gap, rows of each branch)."""
    values = in_order(column[r] for r in rows)
    if not numeric and splits == "multiway":
        yield {"categories": values}, 1, [[r for r in rows if column[r] == v] for v in values]
    elif not numeric:
        for side in sets(values, key) if splits == "subsets" else [[v] for v in values]:
            asked = {"among": side} if len(side) > 1 else {"category": side[0]}
            yield asked, 1, [[r for r in rows if (column[r] in side) == yes] for yes in (True, False)]
    else:
        blanks, known = [r for r in rows if column[r] is None], [r for r in rows if column[r] is not None]
        everywhere = [x for x in column if x is not None]
        for low, high in pairwise(sorted({column[r] for r in known})):
            asked, gap = {"threshold": (low + high) / 2}, (high - low) / (max(everywhere) - min(everywhere))
            yes, no = [r for r in known if column[r] <= low], [r for r in known if column[r] > low]
            if blanks:
                yield asked | {"blanks": "yes"}, gap, [yes + blanks, no]
                yield asked | {"blanks": "no"}, gap, [yes, no + blanks]
            else:
                yield asked, gap, [yes, no]
        yield {"category": None}, 0, [blanks, known]


def best(options, merit, tie):
    for measure, within in (merit, tie), ("gap", TIE):
        top = max(option[measure] for option in options)
        options = [option for option in options if option[measure] >= top - within]
    return options[0]


def grow(
    columns,
    y,
    criterion="entropy",
    splits="binary",
    max_depth=None,
    min_leaf=1,
    min_gain=0.0,
    weight=None,
    blanks="together",
):
    """`columns` maps names to lists, with None for a blank. Returns nodes as `Tree.to_dict` does."""
    weight = weight or [1] * len(y)
    kept = [r for r in range(len(y)) if weight[r]]
    columns = {name: [column[r] for r in kept] for name, column in columns.items()}
    y, weight = [y[r] for r in kept], [weight[r] for r in kept]
    least = min_leaf if min_leaf > 1 else min(1, *weight)

    # Below, `rows` maps each row to what it weighs at the node.
    def weigh(rows):
        return sum(rows.values())

    def mix(rows):
        return impurity([y[r] for r in rows], criterion, list(rows.values()))

    def order_of_values(column, rows):
        commonest = leaf_figures([y[r] for r in rows], list(rows.values()), criterion)["prediction"]
        amounts = y if criterion in FOR_A_QUANTITY else [label == commonest for label in y]
        return lambda v: round(mean(*zip(*[(amounts[r], rows[r]) for r in rows if column[r] == v], strict=True)), 11)

    def offers(name, rows):
        column = columns[name]
        numeric = not any(isinstance(x, str) for x in column)
        shared = {r: w for r, w in rows.items() if column[r] is None and blanks == "shared"}
        known = {r: w for r, w in rows.items() if r not in shared}
        for asked, gap, members in questions(column, known, numeric, splits, order_of_values(column, rows)):
            parts = [{r: rows[r] for r in part} for part in members]
            if not all(parts) or sum(weigh(part) >= least - 1e-9 for part in parts) < 2:
                continue
            whole = [part | {r: w * weigh(part) / weigh(known) for r, w in shared.items()} for part in parts]
            if min_leaf == 1 or min(map(weigh, whole)) >= min_leaf - 1e-9:
                gain = mix(known) - sum(weigh(part) * mix(part) for part in parts) / weigh(known)
                gain *= weigh(known) / weigh(rows)
                sizes = [weigh(part) for part in [*parts, shared] if part]
                score = gain / impurity(range(len(sizes)), "entropy", sizes) if criterion == "gain-ratio" else gain
                yield {"feature": name, **asked, "gain": gain, "score": score, "gap": gap, "parts": whole}

    def competing(candidates):
        if criterion != "gain-ratio":
            return candidates
        many = [c for c in candidates if "categories" in c and has_many_values(columns[c["feature"]], sum(weight))]
        counted = [c for c in candidates if c not in many] or candidates
        return [c for c in candidates if c["gain"] >= sum(c["gain"] for c in counted) / len(counted) - TIE]

    nodes, queue = [], [(dict(enumerate(weight)), 0)]
    for rows, depth in queue:
        labels, weights = [y[r] for r in rows], list(rows.values())
        tie = 1e-10 * mix(rows) if criterion in FOR_A_QUANTITY else TIE
        offered = [list(offers(name, rows)) for name in columns] if len(set(labels)) > 1 else []
        candidates = [best(options, "gain", tie) for options in offered if options]
        split, children = None, []
        if candidates and depth != max_depth:
            winner = best(competing(candidates), "score", tie)
            if winner["gain"] >= min_gain - tie:
                split, children = winner, list(range(len(queue), len(queue) + len(winner["parts"])))
                queue += [(part, depth + 1) for part in winner["parts"]]
        for candidate in candidates:
            del candidate["gap"], candidate["parts"]
        figures = leaf_figures(labels, weights, criterion)
        nodes.append(figures | {"impurity": mix(rows), "candidates": candidates, "split": split, "children": children})
    return nodes


def has_many_values(column, rows):
    return len(set(column) - {None}) >= Fraction(3, 10) * Fraction(rows)


def leaf_figures(labels, weights, criterion):
    if criterion in FOR_A_QUANTITY:
        return {"weight": sum(weights), "prediction": float(mean(labels, weights))}
    counts = class_weights(labels, weights)
    heaviest = [label for label in in_order(counts) if counts[label] >= max(counts.values()) - TIE * sum(weights)]
    return {"counts": dict(counts), "prediction": heaviest[0]}
