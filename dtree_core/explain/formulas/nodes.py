"""The impurity of some rows, whatever their target."""

from dataclasses import replace

from dtree_core.common.arrays import Ints, Numbers
from dtree_core.common.phrases import capital
from dtree_core.explain.figures import places_of
from dtree_core.explain.formulas import classes, quantity
from dtree_core.explain.formulas.group import Group
from dtree_core.explain.steps import Step
from dtree_core.model.settings import Scoring


def impurity(
    of: Group | Numbers, scoring: Scoring, name: str = "", symbols: bool = True, rows: Ints | None = None
) -> Step:
    """Of a group, or of bare sums. `rows` are those for a page to light, if not the group's own."""
    measure = scoring.impurity
    if not (of.size if isinstance(of, Group) else of.any()):
        step = Step(capital(measure.name), "", "0", 0.0, places=places_of(measure, 0), note="No row goes this way.")
    elif measure.is_for_quantity:
        step = quantity.impurity(of, measure)
    else:
        step = classes.impurity(of.counts if isinstance(of, Group) else of, measure)
    if rows is None and isinstance(of, Group):
        rows = of.lit
    return replace(step, name=name or step.name, symbols=step.symbols if symbols else "", rows=rows)


def in_full(group: Group, scoring: Scoring, name: str = "", symbols: bool = True, whose: str = "") -> list[Step]:
    """For paper, where no figure opens: the sums that lead to the impurity, and then that. `whose` ends their names."""
    last = impurity(group, scoring, name, symbols)
    if not scoring.impurity.is_for_quantity or not last.value:
        return [last]
    mean = quantity.mean(group, f"Mean{whose}", symbols)
    return [mean, quantity.squares(group, f"Sum of squares{whose}", symbols), last]
