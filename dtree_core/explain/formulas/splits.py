"""What a question leaves, and what it gains."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtree_core.common.arrays import Ints, Numbers
from dtree_core.common.phrases import amount, capital, count
from dtree_core.explain.figures import fixed, places, places_of, read, read_share, rounded, share, weight
from dtree_core.explain.formulas import classes
from dtree_core.explain.formulas.group import MOST_TERMS, Group, joined
from dtree_core.explain.formulas.nodes import impurity
from dtree_core.explain.steps import Step
from dtree_core.explain.words import answer
from dtree_core.learn.split import Split
from dtree_core.model.impurity import ENTROPY
from dtree_core.model.settings import Scoring


def adds_up(before: float, gain: float, to: int | None = None) -> bool:
    """Whether the printed figures, before and after a split, differ by just the printed gain."""
    return rounded(rounded(before, to) - rounded(before - gain, to), to) == rounded(gain, to)


def remainder(
    branch_counts: Numbers, scoring: Scoring, names: Sequence[str] = (), groups: Sequence[Group] = ()
) -> Step:
    """The branches' impurity, each weighted by its share of the rows. The first few may be given names and rows."""
    measure = scoring.impurity
    sizes = branch_counts[:, 0] if measure.is_for_quantity else branch_counts.sum(axis=1)
    total = sizes.sum()
    to = places_of(measure, measure.of(branch_counts.sum(axis=0)))
    parts: list[Step] = []
    terms = []
    by_hand = 0.0
    for at, size in enumerate(sizes[:MOST_TERMS]):
        name = names[at] if names else f"branch {at + 1}"
        rows = groups[at].lit if groups else None
        note = _how_much(size, total, any(group.is_weighted for group in groups))
        parts.append(replace(classes.fraction(f"Weight of {name}", size, total), note=note, rows=rows))
        name = f"{measure.letter}({name})"
        parts.append(impurity(groups[at] if groups else branch_counts[at], scoring, name, symbols=False))
        terms.append(f"{share(size, total)} × {parts[-1].result}")
        by_hand += read_share(size, total) * read(parts[-1].result)
    return Step(
        f"Weighted {measure.name}",
        f"Σ nₖ/n × {measure.letter}(branchₖ)",
        joined(" + ", terms, len(sizes)),
        measure.left_by(branch_counts),
        by_hand=by_hand if len(terms) == len(sizes) else None,
        places=to,
        parts=tuple(parts),
    )


def _how_much(size: float, total: float, is_weighted: bool) -> str:
    if is_weighted:
        return f"The rows of this branch weigh {amount(size)}, out of {amount(total)}."
    return f"This branch holds {amount(size)} of the {count(total, 'row')}."


def left_by(split: Split, scoring: Scoring, rows: Ints | None = None) -> Step:
    """The remainder of a split, with its branches named. `rows`, here and below, are the node's, to be lit."""
    shown = range(min(len(split.counts), MOST_TERMS))
    names = [answer(split.question, branch) for branch in shown]
    groups = [Group.in_branch(split, branch, rows) for branch in shown]
    return replace(remainder(split.counts, scoring, names, groups), rows=rows)


def gain(split: Split, scoring: Scoring, symbols: bool = True, rows: Ints | None = None) -> Step:
    return _gains(split, scoring, symbols, rows)[-1]


def _gains(split: Split, scoring: Scoring, symbols: bool, rows: Ints | None) -> list[Step]:
    """The drop in impurity and, where blanks are shared, the part of it that counts."""
    name = capital(scoring.gain_name)
    if not split.known_share:
        return [Step(name, "", "0", 0.0, note="Every row here has a blank.", rows=rows)]
    if not split.blank_weight:
        return [replace(_drop(split, scoring, name, "parent", symbols, rows), value=split.gain)]
    drop = _drop(split, scoring, "Gain on the rows with a value", "rows with a value", symbols, rows)
    known = float(split.sizes.sum())
    with_a_value = replace(
        classes.fraction("Share with a value", known, known + split.blank_weight),
        note=f"The rows with a blank weigh {weight(split.blank_weight)}. The question tells us nothing about them.",
        rows=drop.rows,
    )
    scaled = Step(
        name,
        "share with a value × their gain" if symbols else "",
        f"{with_a_value.written} × {drop.result}",
        split.gain,
        by_hand=read_share(known, known + split.blank_weight) * read(drop.result),
        places=drop.places,
        parts=(with_a_value, replace(drop, symbols="")),
        rows=rows,
    )
    return [drop, scaled]


def _drop(split: Split, scoring: Scoring, name: str, whose: str, symbols: bool, rows: Ints | None) -> Step:
    scored = Group.with_a_value(split, rows)
    before = impurity(scored, scoring, f"{scoring.impurity.letter}({whose})", symbols=False)
    after = left_by(split, scoring, rows)
    return Step(
        name,
        f"{before.name} − {after.symbols}" if symbols else "",
        f"{before.result} − ({after.numbers})",
        scoring.impurity.tidy(before.value - after.value),
        by_hand=None if after.by_hand is None else read(before.result) - after.by_hand,
        places=before.places,
        parts=(before, *after.parts),
        rows=scored.lit,
    )


def split_information(split: Split, symbols: bool = True) -> Step:
    """The entropy of the branches' sizes, so each term belongs to a branch, or to the blanks, and not to a class."""
    step = classes.impurity(np.asarray(split.sizes_with_blanks), ENTROPY)
    parts = tuple(replace(part, of_class=None) for part in step.parts)
    return replace(step, name="Split information", symbols="−Σ nₖ/n × log₂(nₖ/n)" if symbols else "", parts=parts)


def score(split: Split, scoring: Scoring, symbols: bool = True, rows: Ints | None = None) -> list[Step]:
    """The gain and, under gain ratio, the division that follows it. The last step is always the score."""
    gains = _gains(split, scoring, symbols, rows)
    if not (scoring.by_ratio and split.separates):
        return gains
    information = split_information(split, symbols)
    to = places() if read(information.result) else places(information.value)  # never print a division by 0.000
    top, bottom = fixed(split.gain, to), fixed(information.value, to)
    ratio = Step(
        "Gain ratio",
        "information gain ÷ split information" if symbols else "",
        f"{top} ÷ {bottom}",
        split.score,
        by_hand=read(top) / read(bottom) if read(bottom) else None,
        parts=(replace(gains[-1], symbols="", written=top), replace(information, symbols="", written=bottom)),
        rows=rows,
    )
    return [*gains, information, ratio]
