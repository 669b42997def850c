import streamlit as st

from dtree_core.analysis import overfitting, typical
from dtree_core.analysis.overfitting import Experiment
from dtree_core.common.phrases import count
from dtree_core.explain import formulas, sentences, words
from dtree_core.explain.steps import Cell, Grid, Heading, Label
from dtree_core.model.tree import Tree
from dtree_core.render import html, plots
from dtree_core.render.axes import drawable
from pages.ui import course, pictures, state, widgets

SAMPLE, OWN = "A made-up sample", "Your table"
MOST_CLASSES = 12

course.begin(
    "Overfitting",
    "A deep tree learns its rows by heart, mistakes included. Hold some rows out, and see what it really knows.",
)
own, settings = state.tree().table, state.tree().settings
is_small = len(own) < overfitting.LEAST_ROWS

source, noisy, deep = st.columns([4, 4, 4], gap="medium")
with source:
    rows = widgets.control(
        "Rows", [SAMPLE, OWN], OWN if len(own) >= 50 else SAMPLE, "rows", widget=st.segmented_control
    )
with noisy:
    usual = 20 if rows == SAMPLE else 0
    noise = widgets.control(
        "Labels redrawn at random", range(0, 55, 5), usual, f"noise-{rows}", shown="{}%".format, widget=st.select_slider
    )
if rows == SAMPLE:
    table, experiment = overfitting.ring_sample(), overfitting.sample_experiment(settings.criterion, noise / 100)
elif is_small:
    widgets.say(
        f"This table is too small to hold rows out: it has {len(own)}, and a test needs at least "
        f"{overfitting.LEAST_ROWS}. Add rows, or use the sample.",
        kind="warning",
    )
    st.stop()
else:
    table, experiment = own, state.remember(Experiment.on, own, settings, noise / 100)
training, held_out = state.remember(lambda one: one.by_depth, experiment)
full, peak = experiment.tree, int(held_out.argmax())
with deep:
    depth = widgets.control("Depth", range(full.depth + 1), full.depth, f"depth-{rows}", widget=st.select_slider)


def regions(tree: Tree, key: str) -> None:
    axes = [name for name in table.columns if name in state.remember(drawable, full)[:2]]
    pictures.partition(tree, axes, state.remember(typical.typical_case, table), key, height=320)


def confusion(tree: Tree) -> list[Grid | str]:
    counts = overfitting.confusion(tree, experiment.test)[:MOST_CLASSES, :MOST_CLASSES]
    lines: list[list[Cell]] = [[Label(at), *(f"{n:,}" for n in line)] for at, line in enumerate(counts)]
    header = ["True class", *(f"Called {name}" for name in table.classes[:MOST_CLASSES])]
    return [Grid(header, lines), *sentences.cut_short(len(counts), len(table.classes), "classes")]


cut = state.remember(Experiment.cut_at, experiment, depth)
curve, plane = st.columns(2)
with curve:
    lines = {"Training rows": training, "Held-out rows": held_out}
    pictures.chart(plots.accuracy(range(full.depth + 1), lines, depth, "Depth"), "by-depth", "Accuracy against depth")
with plane:
    regions(cut, "ragged")
fall = f"Held-out accuracy is highest at depth {peak}: {held_out[peak]:.1%}."
if held_out[-1] < held_out[peak]:
    fall += f" By depth {full.depth} it has fallen to {held_out[-1]:.1%}: that is overfitting."
widgets.say(
    f"At depth {depth} the tree gets {training[depth]:.1%} of its {len(experiment.train):,} training rows right, "
    f"and {held_out[depth]:.1%} of the {len(experiment.test):,} held out. {fall}",
    kind="key",
)
if is_small:
    widgets.say(
        f"Your table is too small to hold rows out: it has {count(len(own), 'row')}, "
        f"and a test needs {overfitting.LEAST_ROWS}.",
        kind="note",
    )
widgets.html(html.blocks([Heading(f"The held-out rows at depth {depth}"), *state.remember(confusion, cut)], table))

widgets.show(
    Heading("Pruning, one weakest link at a time"),
    f"A leaf's cost is its {settings.impurity.name} × its share of the rows. For each split, "
    "α is the cost that it saves "
    "for each leaf that it adds. The split with the least α is the weakest link, and goes first.",
)
if table.y.size * len(table.features) > state.SLOW_CELLS and not st.toggle(
    "Prune this large table (it grows five more trees)"
):
    st.stop()
estimated, tested = state.remember(lambda one: (one.cross_validated, one.by_collapse), experiment)
pruning = experiment.pruning
leaves = experiment.leaf_counts
if not pruning.links:
    widgets.say("The tree is a single leaf, so there is nothing to prune.")
    st.stop()
sums, curve = st.columns(2)
with sums:
    controls, key = state.work().controls, f"collapses-{rows}-{noise}-{len(pruning.links)}"
    done = controls.get(key, experiment.chosen)
    st.slider(
        "Links collapsed",
        0,
        len(pruning.links),
        done,
        key=state.watch(key, done, lambda new: controls.update({key: new})),
    )
    if done < len(pruning.links):
        link = pruning.links[done]
        widgets.show(
            f"The tree has {count(leaves[done], 'leaf', 'leaves')}. "
            f"The next to go is at {words.place(full.node(link.node), 2)}.",
            formulas.alpha(pruning, done),
        )
    best = experiment.chosen
    widgets.say(
        f"{overfitting.FOLDS}-fold cross-validation, on the training rows alone, "
        f"chooses {count(leaves[best], 'leaf', 'leaves')}. "
        f"That tree gets {tested[best]:.1%} of the held-out rows right; the unpruned one, with {leaves[0]:,}, "
        f"gets {tested[0]:.1%}.",
        kind="key",
    )
with curve:
    lines = {"Cross-validated": estimated, "Held-out rows": tested}
    pictures.chart(
        plots.accuracy(leaves, lines, leaves[done], "Leaves"), "by-size", "Accuracy against the number of leaves"
    )
