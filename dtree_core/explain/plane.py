"""What a reader must be told about a plot of a tree's regions, or of its steps."""

from collections.abc import Sequence

from dtree_core.analysis.decisions import features_asked
from dtree_core.analysis.regions import Plane
from dtree_core.common.phrases import count, listing
from dtree_core.explain.figures import cell
from dtree_core.model.table import Case, Table

NO_PLACE = "A row with a blank number has no place on the plot."
OWN_VOTES = (
    "The trees ask about more than the plot can show, so the colour around each dot is their vote for that very row."
)


def steps(plane: Plane, across: str, shows_misses: bool) -> list[str]:
    said = ["Each step is a leaf's mean."]
    if shows_misses:
        said.append(own_errors(is_a_slice=False))
    others = [name for name in features_asked(plane.tree) if name != across]
    if others:
        said.append(f"Where steps lie above each other, the choice depends on {listing(others, 4)}.")
    return said


def notes(plane: Plane, axes: Sequence[str], is_sample: bool, is_weighted: bool, follows_case: bool) -> list[str]:
    table, said = plane.tree.table, []
    if plane.unseen_features:
        answer = "most rows give"
        if follows_case:
            answer = "the new case gives, or else that most rows give"
        said.append(
            f"The plot cannot show {listing(plane.unseen_features, 4, 'or')}, so it takes the answer that {answer}."
        )
    if plane.rows_elsewhere:
        said.append(f"It leaves out the {count(plane.rows_elsewhere, 'row')} with another answer.")
    if is_sample:
        said.append(f"It draws a sample of the {len(table.counted_rows):,} rows, but the tree uses them all.")
    if is_weighted:
        said.append("A larger point counts for more rows.")
    if any(table.columns[name].is_number and table.columns[name].blank.any() for name in axes):
        said.append(NO_PLACE)
    if plane.unopened:
        said.append(f"Only the first {len(plane.pieces):,} regions are drawn.")
    return said


def held_still(held: Case, features: Sequence[str]) -> list[str]:
    """For a plot of many trees, which also ask about these features."""
    values = [f"{name} at {cell(held[name])}" for name in features]
    return [f"The trees ask about more than the plot can show, so it holds {listing(values, 4)}."] if values else []


def faded(rows: int) -> list[str]:
    """Of rows to which the trees give another class than the plot shows at their place."""
    if not rows:
        return []
    if rows == 1:
        return ["The faint dot is a row that differs in that, and so does not get the class shown under it."]
    return [f"The {rows:,} faint dots are rows that differ in that, and so do not get the class shown under them."]


def own_errors(is_a_slice: bool) -> str:
    if is_a_slice:
        return "A grey line joins each row to its own prediction, which may lie off the steps."
    return "The grey line from a row to its step is its miss."


def about_the_dots(table: Table, axes: Sequence[str], is_sample: bool) -> list[str]:
    said = [f"The dots are a sample of the {len(table.counted_rows):,} rows."] if is_sample else []
    if table.classes and len(axes) == 1:
        said.append("A dot's height means nothing: it only keeps the dots apart.")
    if any(table.columns[name].is_number and table.columns[name].blank.any() for name in axes):
        said.append(NO_PLACE)
    return said
