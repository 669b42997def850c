"""One tree of a forest or of boosting, while it is the tree of steps 2 to 7: which it is, and what it learned from."""

from typing import NamedTuple

from dtree_core.analysis.members import to_work_through
from dtree_core.common.arrays import Ints
from dtree_core.common.phrases import amount, count, listing
from dtree_core.explain import words
from dtree_core.learn.forest import Forest
from dtree_core.learn.working import Working
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.weights import are_counts

MOST_NAMED = 8  # features


class Tag(NamedTuple):
    """Beside a row of the table."""

    text: str
    kind: str = ""  # or "heavy", or "absent"


def which(ensemble: Ensemble, index: int) -> str:
    table, kind = ensemble.table, ensemble.plan.kind
    if isinstance(ensemble, Forest):
        whose = "the random forest" if kind == "forest" else "bagging"
        return f"This is tree {index + 1:,} of {whose}. A row counts once for each time that it was drawn."
    number = index // ensemble.trees_per_round + 1
    if kind == "adaboost":
        return (
            f"This is AdaBoost's tree of round {number:,}. Each row counts by its weight, "
            f"here multiplied by {amount(table.weights.sum())} so that it reads as a number of rows."
        )
    said = f"This is gradient boosting's tree of round {number:,}"
    if not table.classes:
        return f"{said}. It predicts the residuals in the table: what is still missed of {table.target.name}."
    name = table.classes[ensemble.members[index].totals[0]]
    return (
        f"{said}, for {name}. It is fitted to the residuals in the table. "
        "Its leaves show their mean here; Boosting turns that into a step."
    )


def tag_title(ensemble: Ensemble) -> str:
    return {"adaboost": "Weight", "gradient": "Residual"}.get(ensemble.plan.kind, "Drawn")


def tags(ensemble: Ensemble, index: int, rows: Ints) -> list[Tag]:
    """What the tree had for each of these rows, in place of what the table has."""
    own, table = to_work_through(ensemble, index).table, ensemble.table
    if ensemble.plan.kind == "gradient":
        return [Tag(words.quantity(residual, own)) for residual in own.y[rows].tolist()]
    if ensemble.plan.kind == "adaboost":
        pairs = zip(own.weights[rows].tolist(), table.weights[rows].tolist(), strict=True)
        return [Tag(f"×{amount(weight)}", "heavy" if weight > usual else "") for weight, usual in pairs]
    found = []
    for weight, usual in zip(own.weights[rows].tolist(), table.weights[rows].tolist(), strict=True):
        times = weight if are_counts(table.weights) or not usual else weight / usual
        found.append(Tag(f"×{amount(times)}", "heavy" if weight > usual else "") if weight else Tag("no", "absent"))
    return found


def allowed(working: Working) -> list[str]:
    """Which features a forest's node drew; nothing, for any other node."""
    draw, names = working.settings.draw, working.allowed
    if not (draw and names):
        return []
    drew = f"This node drew {draw.features:,} of the {count(len(working.whole.features), 'feature')} by chance"
    first, more = listing(names[: draw.features], MOST_NAMED), names[draw.features :]
    if not more:
        return [f"{drew}: {first}. It may ask about no other."]
    return [f"{drew}: {first}. That gave no question to ask, so it drew on: {listing(more, MOST_NAMED)}."]
