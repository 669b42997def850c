"""What the calculation steps share: the trail to the chosen node, ties, and the way on to a child."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from dtree_core.common import phrases
from dtree_core.common.arrays import Ints
from dtree_core.explain import sentences, words
from dtree_core.learn.working import Working
from dtree_core.model.questions import Question
from dtree_core.model.table import Table
from dtree_core.model.tree import Node
from dtree_core.render import html
from dtree_core.render.html import concat, markup
from pages.ui import course, pictures, state, widgets

T = TypeVar("T")
MOST_STEPS, MOST_DOTS, MOST_CHILDREN = 5, 40, 6


def trail() -> tuple[Node, Working]:
    """The chosen node, under a row of buttons that lead back up from it."""
    node = state.node()
    with st.container(key="trail", horizontal=True, gap="xsmall", vertical_alignment="center"):
        above = node.lineage[:-1]
        for step in above if len(above) <= MOST_STEPS else [above[0], *above[1 - MOST_STEPS :]]:
            label = widgets.literal(words.arrival(step) if step.parent else "Root")
            st.button(label, key=f"up-{step.index}", on_click=pictures.choose_node, args=(step,), type="tertiary")
        if node.parent:
            st.html(markup("<b>{}</b> ({})", words.arrival(node), phrases.count(node.size, "row")), width="content")
    return node, state.working(node)


def stop_at_a_leaf(node: Node) -> None:
    if not node.question:
        widgets.say(sentences.about_a_leaf(node), kind="key")
        widgets.show(dots(state.working(node).rows, node.tree.table))
        st.stop()


def dots(rows: Ints, table: Table, values_of: str | None = None) -> Markup:
    """Rows by name, each with its class's marker and perhaps one of its values."""
    shown = []
    for row in rows[:MOST_DOTS].tolist():
        name = html.label(int(table.y[row]), table, table.row_name(row))
        value = markup(" <b>{}</b>", words.cell(table.columns[values_of].value(row))) if values_of else ""
        shown.append(markup("<span>{}{}</span>", name, value))
    more = f"and {len(rows) - MOST_DOTS:,} more" if len(rows) > MOST_DOTS else ""
    return markup('<div class="dots">{} {}</div>', concat(shown, " "), more)


def take_a_tied_question(node: Node, working: Working) -> None:
    tied = [split.question for split in working.tied]
    if len(tied) < 2 or node.question not in tied:
        return

    def take(question: Question | None) -> None:
        # Picks further down were made for nodes that this one replaces.
        picks = {at: pick for at, pick in state.lesson().picks.items() if at[: node.depth] != node.trail}
        state.update(picks=picks if question == tied[0] else picks | {node.trail: question})

    extra: dict[str, Any] = {"widget": st.radio, "horizontal": True} if len(tied) <= 5 else {}
    widgets.choose(
        "Take any of the tied questions",
        [*tied],
        node.question,
        take,
        "tie",
        lambda q: words.asks(q, working.whole) if q else "",
        **extra,
    )


def go_on(child: Node) -> None:
    if child.question:
        address = ".".join(map(str, child.trail))
        course.link("Parent_entropy", "Go on with this branch", ":material/subdirectory_arrow_right:", node=address)


def abreast(cards: Sequence[T]) -> Iterator[tuple[DeltaGenerator, T]]:
    """A column for each card, in rows of two or three."""
    across = 2 if len(cards) in (2, 4) else 3
    for first in range(0, len(cards), across):
        yield from zip(st.columns(across), cards[first : first + across], strict=False)


def shown_children(node: Node) -> list[Node]:
    """The first few branches, with a way to reach the others."""
    total = sentences.branch_count(node)
    first = 0
    if total > MOST_CHILDREN:
        titles = state.remember(_page_titles, node)
        label = f"Showing {MOST_CHILDREN} of {total:,} branches"
        first = widgets.control(label, list(titles), 0, "branches", shown=titles.__getitem__)
    return [node.child(branch) for branch in range(first, min(first + MOST_CHILDREN, total))]


def _page_titles(node: Node) -> dict[int, str]:
    """By first branch. The last page is filled from the one before, so that each shows as many as it says."""
    question, last = node.question, sentences.branch_count(node) - MOST_CHILDREN
    assert question
    firsts = [*range(0, last, MOST_CHILDREN), last]
    return {first: f"From {words.condition(question, first, node.tree.table)}" for first in firsts}
