import streamlit as st

from dtree_core.analysis import overfitting
from dtree_core.analysis.overfitting import Experiment
from dtree_core.explain import overfitting as told
from dtree_core.explain.steps import Heading
from dtree_core.render import html, plots
from dtree_core.render.axes import drawable
from pages.ui import course, pictures, state, widgets

SAMPLE, OWN = "A made-up sample", "Your table"
ENOUGH_ROWS = 50  # for the learner's own table to be worth testing

course.begin(
    "Is a bigger tree always better?",
    "To find out, we hide some rows while the tree learns, and then test it on them. Drag the depth, and watch.",
    wide=True,
)
own, settings = state.tree().table, state.tree().settings
result = st.container()

widgets.show(widgets.subheading("Try other rows"), kind="spaced")
source, noisy = st.columns(2, gap="medium")
with source:
    usual_rows = OWN if len(own) >= ENOUGH_ROWS else SAMPLE
    rows = widgets.control("Which rows?", [SAMPLE, OWN], usual_rows, "rows", widget=st.segmented_control)
with noisy:
    noise = widgets.control(
        "Rows given a class at random",
        range(0, 55, 5),
        20 if rows == SAMPLE else 0,
        f"noise-{rows}",
        shown="{}%".format,
        widget=st.select_slider,
    )
if rows == SAMPLE:
    table, experiment = overfitting.ring_sample(), overfitting.sample_experiment(settings.criterion, noise / 100)
elif len(own) < overfitting.LEAST_ROWS:
    with result:
        widgets.say(told.too_small(own), kind="warning")
    st.stop()
else:
    table, experiment = own, state.remember(Experiment.on, own, settings, noise / 100)
training, held_out = state.remember(lambda one: one.by_depth, experiment)
full = experiment.tree
depths = range(full.depth + 1)

with result:
    curve, plane = st.columns(2, gap="medium")
with curve:
    depth = widgets.control("Depth of the tree", depths, full.depth, f"depth-{rows}", widget=st.select_slider)
    lines = {"Training rows": training, "Held-out rows": held_out}
    pictures.chart(plots.accuracy(depths, lines, depth, "Depth"), "by-depth", "Accuracy against depth")
with plane:
    widgets.say(told.about_the_rows(experiment, rows == SAMPLE, noise))
    cut = state.remember(Experiment.cut_at, experiment, depth)
    axes = [name for name in table.columns if name in state.remember(drawable, full)[:2]]
    pictures.partition(cut, axes, "ragged")
with result:
    widgets.say(*told.at_depth(experiment, depth), kind="key reveal")

with st.expander("Which mistakes does it make?"):
    widgets.html(html.blocks(state.remember(told.mistakes, experiment, depth), table))

widgets.show(Heading("How can we mend a tree that has grown too far?"), told.WHY_PRUNE)
is_slow = table.y.size * len(table.features) > state.SLOW_CELLS
if is_slow and not st.toggle("Prune this large table (it takes a moment, because it grows five more trees)"):
    st.stop()
estimated, tested = state.remember(lambda one: (one.cross_validated, one.by_collapse), experiment)
links, leaves = len(experiment.pruning.links), experiment.leaf_counts
if not links:
    widgets.say("This tree is a single leaf, so there is nothing to prune.")
    st.stop()
curve, sums = st.columns(2, gap="medium")
with curve:
    controls, key = state.work().controls, f"collapses-{rows}-{noise}-{links}"
    done = controls.get(key, experiment.chosen)
    st.slider("Branches cut off", 0, links, done, key=state.watch(key, done, lambda new: controls.update({key: new})))
    lines = {"Cross-validation": estimated, "Held-out rows": tested}
    pictures.chart(
        plots.accuracy(leaves, lines, leaves[done], "Leaves"), "by-size", "Accuracy against the number of leaves"
    )
with sums:
    widgets.html(html.blocks(told.next_to_go(experiment, done), table))
    widgets.say(told.when_to_stop(experiment), kind="key reveal")
