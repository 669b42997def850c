from itertools import islice

import streamlit as st

from dtree_core.analysis import fragility, parts, typical
from dtree_core.explain import contest, formulas, growth, sentences, words
from dtree_core.explain.steps import Heading
from dtree_core.model.table import Value
from dtree_core.model.tree import Tree
from dtree_core.render import dot, text
from dtree_core.tables import cases
from pages.ui import course, editor, panel, pictures, state, widgets

MOST_LINES = 40

course.begin(
    "Whole tree",
    "Repeat the same steps on every branch that is still mixed. Each question cuts one region into smaller ones.",
)
lesson, tree, chosen = state.lesson(), state.tree(), state.node()
table = tree.table
splits = len(tree) - tree.leaf_count
progress = state.derived().progress


def first_lines(whole: Tree) -> str:
    lines = [*islice(map(text.printable, text.nested_ifs(whole)), MOST_LINES + 1)]
    if len(lines) > MOST_LINES:
        lines[-1] = "… (cut short; the Rules download has it all)"
    return "\n".join(lines)


def add_point(x: float, y: float) -> None:
    row: dict[str, Value] = dict(held)
    for feature, at in zip(axes, (x, y), strict=False):
        categories = table.columns[feature].categories
        row[feature] = categories[round(at)] if categories else float(at)
    typed = {column: cases.as_typed(value, lesson.sheet.decimal) for column, value in row.items()}
    state.work().controls.update(zip(("across", "up"), axes, strict=False))  # the plot must not turn under the pointer
    editor.change(lambda sheet: sheet.with_row(typed | {sheet.target: adding or ""}))


with st.container(horizontal=True, vertical_alignment="center", gap="large"):
    made = progress.get("splits", splits)
    if splits:
        st.slider(
            "Splits made", 0, splits, made, key=state.watch("splits", made, lambda new: progress.update(splits=new))
        )
    is_wide = tree.leaf_count > 4 and st.toggle("Wide tree", key="wide")
shown, newest = state.remember(parts.after_splits, tree, made)
focus = shown.at(chosen.trail)
axes = pictures.axes_of(tree)
held = state.remember(typical.typical_case, table)
left, right = (st.container(), st.container()) if is_wide else st.columns([11, 9])

with left:
    centre = newest if newest and made < splits else focus
    pictures.tree(
        shown,
        dot.window(shown, centre, 20 if is_wide else 6 if tree.leaf_count <= 6 else 4),
        focus,
        key="wide" if is_wide else "main",
    )
    if newest and made < splits:
        widgets.say(growth.newest_split(made, newest), kind="note")
    else:
        widgets.say(
            f"{growth.nodes_and_leaves(tree)}. Click one to see its working.",
            *growth.agreeing_splits(tree),
            kind="note",
        )
with st.container(horizontal=True):
    adding = widgets.control(
        "A click on the plot adds",
        [None, *table.classes] if axes else [None],
        None,
        "adding",
        shown=lambda c: c or "nothing",
        width=230,
    )
    pictures.choose_axes(tree)
with right:
    key = f"partition-{len(lesson.sheet)}" if adding else "partition"  # a new key forgets the last click
    pictures.partition(shown, axes, held, key, add_point if adding else None, chosen=focus, newest=newest)

with left:
    if good_enough := state.remember(growth.good_enough, tree):
        widgets.say(good_enough, kind="key")
        st.button("Go one level further", on_click=panel.change_settings, kwargs={"max_depth": tree.depth + 1})

with st.container(key="card-node"):
    widgets.show(
        widgets.subheading(words.address(chosen)),
        formulas.impurity(chosen.counts, tree.settings.scoring, symbols=False),
    )
    if chosen.question:
        working = state.working(chosen)
        widgets.show(
            contest.rule(tree.settings),
            *state.remember(contest.candidates, chosen, working),
            " ".join(contest.choice(chosen, working)),
        )
    else:
        widgets.say(sentences.about_a_leaf(chosen))
    course.link("Parent_entropy", "Work through this node", ":material/calculate:")

program, figures = st.columns(2, gap="medium")
with program:
    widgets.show(Heading("A tree is nested ifs"), growth.NESTED_IFS)
    widgets.code(state.remember(first_lines, shown))
with figures:
    levels = growth.levels(tree)
    meaning, importances = growth.importances(tree)
    widgets.show(
        Heading(f"Weighted {tree.settings.impurity.name}, level by level"),
        widgets.bars(levels, tree.root.impurity),
        *sentences.cut_short(len(levels), tree.depth + 1, "levels"),
        Heading("Feature importance"),
        meaning,
        widgets.bars(importances, 1),
    )

if part := widgets.section("How fragile is this tree?"):
    with part:
        flips = state.remember(fragility.fragility, tree) if tree.depth else []
        widgets.show(*growth.fragility(tree, flips))

widgets.show(Heading("Take it with you"))
pictures.downloads(tree)
