"""A slow, obvious grower, written from docs/rules.md alone. It shares no code with the product."""

from collections import Counter
from itertools import pairwise
from math import log2

TIE = 1e-12


def impurity(labels, criterion):
    shares = [n / len(labels) for n in Counter(labels).values()]
    return 1 - sum(p * p for p in shares) if criterion == "gini" else -sum(p * log2(p) for p in shares)


def in_order(values):
    return sorted(set(values), key=lambda value: (value is None, str(value).casefold()))


def questions(column, rows, numeric, splits):
    """Each question, in the order that settles ties, as (description, gap, rows of each branch)."""
    values = in_order(column[r] for r in rows)
    if not numeric and splits == "multiway":
        yield {"categories": values}, 1, [[r for r in rows if column[r] == v] for v in values]
    elif not numeric:
        for v in values:
            yield {"category": v}, 1, [[r for r in rows if (column[r] == v) == yes] for yes in (True, False)]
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


def best(options, merit):
    for measure in merit, "gap":
        top = max(option[measure] for option in options)
        options = [option for option in options if option[measure] >= top - TIE]
    return options[0]


def grow(columns, y, criterion="entropy", splits="binary", max_depth=None, min_leaf=1, min_gain=0.0):
    """`columns` maps names to lists, with None for a blank. Returns nodes as `Tree.to_dict` does."""
    nodes, queue = [], [(list(range(len(y))), 0)]
    for rows, depth in queue:
        labels = [y[r] for r in rows]
        counts, mixed, candidates = Counter(labels), impurity(labels, criterion), []
        for name, column in columns.items() if len(counts) > 1 else ():
            options = []
            for asked, gap, parts in questions(column, rows, not any(isinstance(x, str) for x in column), splits):
                if len(parts) > 1 and min(map(len, parts)) >= min_leaf:
                    left = sum(len(p) * impurity([y[r] for r in p], criterion) for p in parts) / len(rows)
                    sizes = impurity([at for at, part in enumerate(parts) for _ in part], "entropy")
                    score = (mixed - left) / (sizes if criterion == "gain-ratio" else 1)
                    options.append(
                        {"feature": name, **asked, "gain": mixed - left, "score": score, "gap": gap, "parts": parts}
                    )
            if options:
                candidates.append(best(options, "gain"))
        split, children = None, []
        if candidates and depth != max_depth:
            mean = sum(c["gain"] for c in candidates) / len(candidates)
            winner = best([c for c in candidates if criterion != "gain-ratio" or c["gain"] >= mean - TIE], "score")
            if winner["gain"] >= min_gain - TIE:
                split, children = winner, list(range(len(queue), len(queue) + len(winner["parts"])))
                queue += [(part, depth + 1) for part in winner["parts"]]
        for candidate in candidates:
            del candidate["gap"], candidate["parts"]
        nodes.append(
            {
                "counts": dict(counts),
                "impurity": mixed,
                "prediction": max(in_order(counts), key=counts.get),
                "candidates": candidates,
                "split": split,
                "children": children,
            }
        )
    return nodes
