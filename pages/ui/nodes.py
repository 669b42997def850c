"""What the calculation steps share: the trail to the chosen node, ties, and the way on to a child."""

from typing import Any

import streamlit as st

from dtree_core.common import phrases
from dtree_core.explain import sentences, words
from dtree_core.learn.working import Working
from dtree_core.model.questions import Question
from dtree_core.model.tree import Node
from dtree_core.render import scenery
from dtree_core.render.film import Film
from dtree_core.render.html import markup
from pages.ui import course, films, pictures, state, widgets

MOST_STEPS, MOST_CHILDREN = 5, 6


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
        films.play(Film(scenery.all_rows(state.working(node))), "leaf")
        if node.parent:
            widgets.say("To see this step at work, go back to a node that asks a question: choose one above.")
        st.stop()


def take_a_tied_question(node: Node, working: Working) -> None:
    tied = [split.question for split in working.tied]
    if len(tied) < 2 or node.question not in tied or state.member():
        return

    def take(question: Question | None) -> None:
        # Picks further down were made for nodes that this one replaces.
        picks = {at: pick for at, pick in state.lesson().picks.items() if at[: node.depth] != node.trail}
        state.update(picks=picks if question == tied[0] else picks | {node.trail: question})

    extra: dict[str, Any] = {"widget": st.radio, "horizontal": True} if len(tied) <= 5 else {}
    widgets.choose(
        "These questions tie, so each is a right answer. Try another:",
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
