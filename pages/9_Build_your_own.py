import numpy as np
import streamlit as st

from dtree_core.analysis import parts
from dtree_core.classroom import challenges
from dtree_core.explain import formulas, growth, words
from dtree_core.explain.steps import Heading
from dtree_core.learn.by_hand import build_tree
from dtree_core.model.records import Role
from dtree_core.model.settings import Settings
from dtree_core.model.tree import Node
from dtree_core.render import dot
from pages.ui import course, cuts, pictures, state, widgets

MOST_LEAVES = 200  # to choose from
KINDS = {"open": "key", "met": "good", "missed": "warning"}

course.begin("Build your own", "Pick a leaf, a feature and a cut. Can you do as well as the greedy tree, or better?")
lesson, greedy = state.lesson(), state.tree()
table = greedy.table
unlimited = Settings(greedy.settings.criterion, greedy.settings.splits)
own = state.remember(lambda built: build_tree(table, unlimited, dict(built)), tuple(lesson.built.items()))
standing = parts.still_asked(lesson.built, own)  # the others are dropped at the next split or undo


def pick(node: Node) -> None:
    state.work().controls["leaf"] = node.trail


with st.empty():
    if (challenge := lesson.story.challenge) and not lesson.sheet.grid.equals(state.work().original.sheet.grid):
        widgets.say("This lesson's challenge is for its table as it came. Press Reset to take it on.", kind="note")
    elif challenge:
        verdict = challenges.judge(challenge, own, greedy)
        widgets.say(*verdict.said, kind=KINDS[verdict.outcome])

mixed = [own.node(at).trail for at in np.flatnonzero(own.role == Role.UNSPLIT)[:MOST_LEAVES]]
with st.container(key="card-bench"):
    choosing, cutting, scoring = st.columns([5, 6, 6], gap="medium")
yours, theirs = st.columns(2)
leaf = None
if not mixed:
    with cutting:
        widgets.say("Every leaf holds one class, so there is nothing to split.")
else:
    with choosing:
        leaf = own.at(
            widgets.control("Leaf", mixed, mixed[0], "leaf", shown=lambda trail: words.address(own.at(trail)))
        )
        working = state.working(leaf)
        if best := {split.question.feature: split for split in working.candidates}:
            feature = widgets.control("Feature", list(best), next(iter(best)), "feature")
        else:
            widgets.say("These rows are alike in every feature, so no question can separate them.")
    if best:
        with cutting:
            split = cuts.try_out(working, best[feature], f"own-{len(standing)}-{leaf.index}")
        with scoring:
            widgets.show(*formulas.score(split, unlimited.scoring, symbols=False), kind="compact")
            label = widgets.literal(f"Split on {words.asks(split.question, table)}")
            st.button(
                label,
                on_click=state.update,
                kwargs={"built": standing | {leaf.trail: split.question}},
                type="primary",
                key="split",
            )
with scoring, st.container(horizontal=True, gap="xsmall"):
    st.button(
        "Undo split", on_click=state.update, kwargs={"built": dict([*standing.items()][:-1])}, disabled=not standing
    )
    st.button("Start again", on_click=state.update, kwargs={"built": {}}, disabled=not standing)
with yours:
    widgets.show(widgets.subheading("Your tree"), growth.size_and_score(own), kind="note")
    pictures.tree(own, dot.window(own, leaf or own.root, 6), leaf, key="own", on_click=pick)
with theirs:
    widgets.show(widgets.subheading("The greedy tree"), growth.size_and_score(greedy), kind="note")
    pictures.tree(greedy, dot.window(greedy, greedy.root, 6), key="greedy", on_click=None)

widgets.show(Heading("Where greed goes wrong"))
with st.container(horizontal=True):
    for name, trap in state.lessons().items():
        if trap.story.shelf == "trap":
            course.link("Build_your_own", trap.story.title, ":material/flag:", lesson=name, node="")
