from typing import Any

import numpy as np
import streamlit as st

from dtree_core.analysis import parts
from dtree_core.classroom import challenges
from dtree_core.explain import formulas, words
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Heading
from dtree_core.learn.by_hand import build_tree
from dtree_core.learn.split import Split
from dtree_core.model.records import Role
from dtree_core.model.settings import Settings
from dtree_core.model.tree import Node
from dtree_core.render import folding
from pages.ui import course, cuts, pictures, state, widgets

MOST_LEAVES = 200  # to choose from
MOST_DRAWN = 6
KINDS = {"open": "key", "met": "good", "missed": "warning"}

course.begin(
    "Can you build a better tree?",
    prose("Now you choose the questions. Pick a [[feature]], move the cut, and [[split]] when you like what you see."),
    wide=True,
)
lesson, greedy = state.lesson(), state.whole_tree()
table = greedy.table
unlimited = Settings(greedy.settings.criterion, greedy.settings.splits, blanks=greedy.settings.blanks)
own = state.remember(lambda built: build_tree(table, unlimited, dict(built)), tuple(lesson.built.items()))
standing = parts.still_asked(lesson.built, own)  # the others are dropped at the next split or undo


def pick(node: Node) -> None:
    state.work().controls["leaf"] = node.trail


def try_a_question(leaf: Node) -> Split | None:
    working = state.working(leaf)
    best = {split.question.feature: split for split in working.candidates}
    with which_feature:
        feature = widgets.control("Feature to ask about", list(best), next(iter(best)), "feature")
    return cuts.try_out(working, best[feature], f"own-{len(standing)}-{leaf.index}")


def build_button(label: str, built: object, **extra: Any) -> None:
    st.button(widgets.literal(label), on_click=state.update, kwargs={"built": built}, **extra)


with st.empty():
    if (challenge := lesson.story.challenge) and not challenges.is_as_set(lesson.sheet, state.work().original.sheet):
        widgets.say("This lesson's challenge is for its table as it came. Press Reset, under the table, to try it.")
    elif challenge:
        verdict = state.remember(challenges.judge, challenge, own, greedy)
        widgets.say(*verdict.said, kind=KINDS[verdict.outcome])

unsplit = [own.node(at).trail for at in np.flatnonzero(own.role == Role.UNSPLIT)[:MOST_LEAVES]]
bench, yours = st.columns([3, 2], gap="medium")
leaf = split = None
with bench:
    which_leaf, which_feature = st.columns(2)
    if unsplit:
        with which_leaf:
            leaf = own.at(
                widgets.control(
                    "Leaf to split", unsplit, unsplit[0], "leaf", shown=lambda at: words.address(own.at(at))
                )
            )
        split = try_a_question(leaf)
    else:
        widgets.say(challenges.why_finished(own), kind="good")
with yours:
    with st.container(horizontal=True, gap="xsmall"):
        if leaf and split:
            label = f"Split on {words.asks(split.question, table)}"
            build_button(label, standing | {leaf.trail: split.question}, type="primary", key="split")
        build_button("Undo split", dict([*standing.items()][:-1]), disabled=not standing)
        build_button("Start again", {}, disabled=not standing)
    widgets.show(widgets.subheading("Your tree"), state.remember(challenges.how_it_does, own))
    if own.depth:
        widgets.say(state.remember(challenges.beside, own, greedy), kind="note")
    pictures.tree(own, folding.window(own, leaf or own.root, MOST_DRAWN), leaf, key="own", on_click=pick)

if leaf and split:
    widgets.show(
        Heading("Where does that gain come from?"),
        "Tap any underlined figure to see its own sum.",
        *formulas.score(split, unlimited.scoring, rows=leaf.rows),
    )
if own.depth:
    widgets.show(Heading("How much error does your tree leave?"), state.remember(challenges.error_left, own))
widgets.show(
    Heading("How did the computer do?"),
    prose(
        "It is [[greedy]]: it always takes the question that is best right now. {}{}",
        "Then it was pruned. " if np.any(greedy.role == Role.PRUNED) else "",
        state.remember(challenges.how_it_does, greedy),
    ),
)
pictures.tree(greedy, folding.window(greedy, greedy.root, MOST_DRAWN), key="greedy", on_click=None)

widgets.show(
    Heading("Would you like a challenge?"),
    "The best question now does not always lead to the best tree. Each of these tables sets a trap for a greedy tree.",
)
with st.container(horizontal=True):
    for name, trap in state.lessons().items():
        if trap.story.shelf == "trap":
            course.link("Build_your_own", trap.story.title, ":material/flag:", lesson=name, node="")
