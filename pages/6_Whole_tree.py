from functools import partial
from itertools import islice

import numpy as np
import streamlit as st

from dtree_core.analysis import fragility, typical
from dtree_core.common.phrases import count
from dtree_core.explain import formulas, sentences, words
from dtree_core.explain.steps import Cell, Grid, Heading, Label
from dtree_core.explain.words import fixed
from dtree_core.model.table import Value
from dtree_core.model.tree import Role, Tree
from dtree_core.render import dot, text
from dtree_core.render.exports import EXPORTS
from dtree_core.tables import cases
from pages.ui import course, editor, panel, pictures, state, widgets

MOST_LINES, MOST_ROWS = 40, 10

course.begin(
    "Whole tree",
    "Repeat the same steps on every branch that is still mixed. Each question cuts one region into smaller ones.",
)
lesson, tree, chosen = state.lesson(), state.tree(), state.node()
table, name = tree.table, words.IMPURITY_NAME[tree.settings.criterion]
splits, by_level = np.flatnonzero(tree.fanout), sentences.impurity_by_level(tree)
progress = state.derived().progress


def after(whole: Tree, last_split: int) -> Tree:
    return whole.keeping(np.arange(len(whole)) <= last_split)


def add_point(x: float, y: float) -> None:
    row: dict[str, Value] = dict(held)
    for feature, at in zip(axes, (x, y), strict=False):
        categories = table.columns[feature].categories
        row[feature] = categories[round(at)] if categories else float(at)
    typed = {column: cases.as_typed(value, lesson.sheet.decimal) for column, value in row.items()}
    state.work().controls.update(zip(("across", "up"), axes, strict=False))  # the plot must not turn under the pointer
    editor.change(lambda sheet: sheet.with_row(typed | {sheet.target: adding or ""}))


with st.container(horizontal=True, vertical_alignment="center", gap="large"):
    made = progress.get("splits", len(splits))
    if len(splits):
        st.slider(
            "Splits made",
            0,
            len(splits),
            made,
            key=state.watch("splits", made, lambda new: progress.update(splits=new)),
        )
    is_wide = tree.leaf_count > 4 and st.toggle("Wide tree", key="wide")
shown = state.remember(after, tree, int(splits[made - 1]) if made else -1)
newest = shown.node(splits[made - 1]) if made else None
focus = shown.at(chosen.trail)
axes, held = pictures.axes_of(tree), state.remember(typical.typical_case, table)
left, right = (st.container(), st.container()) if is_wide else st.columns([11, 9])

with left:
    centre = newest if newest and made < len(splits) else focus
    pictures.tree(
        shown,
        dot.window(shown, centre, 20 if is_wide else 6 if tree.leaf_count <= 6 else 4),
        focus,
        key="wide" if is_wide else "main",
    )
    if newest and newest.question and made < len(splits):
        widgets.say(f"Split {made}: “{words.asks(newest.question, table)}” at {words.place(newest)}.", kind="note")
    else:
        widgets.say(
            f"{count(int(np.count_nonzero(shown.fanout)), 'decision node')} and "
            f"{count(shown.leaf_count, 'leaf', 'leaves')}. Click one to see its working.",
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
    stopped = (tree.node(at) for at in np.flatnonzero(tree.role == Role.MAX_DEPTH))
    if any(leaf.reason is Role.MAX_DEPTH for leaf in stopped):
        widgets.say(
            f"At depth {tree.depth} the weighted {name} has gone from {fixed(by_level[0])} to {fixed(by_level[-1])}. "
            "Is that good enough?",
            kind="key",
        )
        st.button("Go one level further", on_click=panel.change_settings, kwargs={"max_depth": tree.depth + 1})

with st.container(key="card-node"):
    widgets.show(
        widgets.subheading(words.address(chosen)),
        formulas.impurity(chosen.counts, tree.settings.criterion, symbols=False),
    )
    if chosen.question:
        working = state.working(chosen)
        widgets.show(
            *state.remember(sentences.candidates, chosen, working), " ".join(sentences.choice(chosen, working))
        )
    else:
        widgets.say(f"{sentences.why_leaf(chosen)} {sentences.vote(chosen) if chosen.role is not Role.PURE else ''}")
    course.link("Parent_entropy", "Work through this node", ":material/calculate:")

program, figures = st.columns(2, gap="medium")
with program:
    widgets.show(
        Heading("A tree is nested ifs"),
        "The conditions were learned, greedily: each was the best at its own node, and none was ever taken back. "
        "A mixed leaf votes.",
    )
    lines = [*islice(map(text.printable, text.nested_ifs(shown)), MOST_LINES + 1)]
    st.code(
        "\n".join(lines[:MOST_LINES] + ["… (cut short; the Rules download has it all)"] * (len(lines) > MOST_LINES)),
        language=None,
    )
with figures:
    depths = np.unique(np.linspace(0, tree.depth, MOST_ROWS).round().astype(int)).tolist()
    leaders = np.argsort(-tree.importances, kind="stable")[:MOST_ROWS]
    total = tree.importances.sum()
    widgets.show(
        Heading(f"Weighted {name}, level by level"),
        widgets.bars(((f"Depth {depth}", by_level[depth], fixed(by_level[depth])) for depth in depths), by_level[0]),
        *sentences.cut_short(len(depths), tree.depth + 1, "levels"),
        Heading("Feature importance"),
        "Each feature's gains added up, with each node counting by its share of the rows.",
        widgets.bars(
            ((table.features[at].name, tree.importances[at], fixed(tree.importances[at])) for at in leaders), total
        ),
        *sentences.cut_short(len(leaders), len(table.features), "features"),
    )

if part := widgets.section("How fragile is this tree?"):
    with part:
        flips = state.remember(fragility.fragility, table, tree.settings) if tree.depth else []
        if flips is None:
            widgets.say("This table is too large to try every single label change.")
        else:
            tries = len(table) * (len(table.classes) - 1)
            rows: list[list[Cell]] = [
                [table.row_name(flip.row), Label(int(table.y[flip.row])), Label(flip.to_class), flip.new_root]
                for flip in flips[:20]
            ]
            widgets.show(
                f"{len(flips):,} of the {tries:,} ways to change one row's label would put another feature at "
                "the root.",
                *[Grid(["Row", "From", "To", "New root"], rows)] * bool(flips),
                *sentences.cut_short(len(rows), len(flips), "changes"),
            )

widgets.show(Heading("Take it with you"))
with st.container(horizontal=True, gap="xsmall"):
    for kind, export in EXPORTS.items():
        write = partial(export.write, tree, lesson.sheet, lesson.story.title)
        st.download_button(
            export.label,
            write,
            export.file_name,
            export.mime,
            on_click="ignore",
            type="primary" if kind == "html" else "secondary",
        )
