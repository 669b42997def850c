import streamlit as st

from dtree_core.analysis import overfitting
from dtree_core.analysis.overfitting import Experiment
from dtree_core.analysis.testing import results
from dtree_core.explain import overfitting as told
from dtree_core.explain import testing as test_words
from dtree_core.explain.steps import Heading
from dtree_core.render import html, plots
from dtree_core.render import testing as test_pictures
from dtree_core.render.axes import most_telling
from pages.ui import course, pictures, pruning, state, testing, widgets

SAMPLE, OWN = "A made-up sample", "Your table"
ENOUGH_ROWS = 50  # for the learner's own table to be worth testing

course.begin(
    "Is a bigger tree always better?",
    "To find out, we hide some rows while the tree learns, and then test it on them. Drag the depth, and watch.",
    wide=True,
)
own, settings = state.whole_tree().table, state.whole_tree().settings
own_rows = len(state.remember(overfitting.written_out, own))
telling = told.telling(own)


def with_own_test() -> Experiment | None:
    """If the lesson has held-out rows, no others need be hidden."""
    if not state.lesson().held_out:
        return None
    tree = state.remember(overfitting.grown_in_full, own, settings)
    test = testing.rows(tree)
    return state.remember(Experiment, tree, test) if test else None


def choose_noise(rows: str, usual: int) -> int:
    label = f"Rows given {telling.noisy_answer} at random"
    return widgets.control(label, range(0, 55, 5), usual, f"noise-{rows}", shown="{}%".format, widget=st.select_slider)


result = st.container()
widgets.show(widgets.subheading("Try other rows"), kind="spaced")
source, noisy = st.columns(2, gap="medium")
own_test = with_own_test()
with source:
    usual_rows = OWN if own_test or own_rows >= ENOUGH_ROWS else SAMPLE
    rows = widgets.control("Which rows?", [SAMPLE, OWN], usual_rows, "rows", widget=st.segmented_control)
with noisy:
    if rows == SAMPLE:
        noise = choose_noise(rows, 20)
        experiment = overfitting.sample_experiment(settings.criterion, noise / 100)
        about = told.about_the_sample(experiment, noise)
    elif own_test:
        experiment, about = own_test, told.about_own_test(own_test)
    elif own_rows >= overfitting.LEAST_ROWS:
        noise = choose_noise(rows, 0)
        experiment = state.remember(Experiment.on, own, settings, noise / 100)
        about = told.about_the_table(experiment, own, noise)
    else:
        with result:
            widgets.say(told.too_small(own_rows), kind="warning")
        st.stop()

training, held_out = state.remember(lambda one: one.by_depth, experiment)
full = experiment.tree
depths = range(full.depth + 1)
with result:
    curve, plane = st.columns(2, gap="medium")
with curve:
    depth = widgets.control("Depth of the tree", depths, full.depth, f"depth-{rows}", widget=st.select_slider)
    lines = {"Training rows": training, "Held-out rows": held_out}
    figure = plots.accuracy(depths, lines, depth, "Depth", telling.score, telling.ticks)
    pictures.chart(figure, "by-depth", f"{telling.score} against depth")
with plane:
    widgets.say(about)
    cut = state.remember(Experiment.cut_at, experiment, depth)
    pictures.partition(cut, state.remember(most_telling, full), "ragged")
with result:
    widgets.say(*told.at_depth(experiment, depth), kind="key reveal")

if fold := widgets.section("Which mistakes does it make?"):
    with fold:
        found = state.remember(results, cut, experiment.test)
        for part in state.remember(test_words.parts, found):
            widgets.html(html.concat([widgets.subheading(part.title), test_pictures.part(part, cut.table)]))

widgets.show(Heading("How can we mend a tree that has grown too far?"), told.HOW_TO_MEND)
with st.container(horizontal=True):
    course.link("Pruning", "Prune this lesson's tree", ":material/arrow_forward:")
    pruning.offer_the_lesson()
