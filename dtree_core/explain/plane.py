"""What a reader must be told about a plot of a tree's regions."""

from collections.abc import Sequence

from dtree_core.analysis.regions import Plane
from dtree_core.common.phrases import count, listing


def notes(plane: Plane, axes: Sequence[str], drawn: int, follows_case: bool) -> list[str]:
    """`drawn` is the number of rows that the plot would show, were all of them in the plane."""
    table, said = plane.tree.table, []
    if plane.unseen_features:
        answer = "most rows give"
        if follows_case:
            answer = "the new case gives, or else that most rows give"
        said.append(
            f"The plot cannot show {listing(plane.unseen_features, 4, 'or')}, so it takes the answer that {answer}. "
            f"It leaves out the {count(plane.rows_elsewhere, 'row')} with another answer."
        )
    if drawn < len(table):
        said.append(f"It draws a sample of the {len(table):,} rows, but the tree uses them all.")
    if any(table.columns[name].is_number and table.columns[name].blank.any() for name in axes):
        said.append("A row with a blank number has no place on the plot.")
    if any(piece.question for piece in plane.pieces):
        said.append(f"Only the first {len(plane.pieces):,} regions are drawn.")
    return said
