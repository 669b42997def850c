import streamlit as st

from dtree_core.classroom import setting_aside
from dtree_core.explain.prose import paragraph
from dtree_core.explain.pruning import cost_complexity, outcome
from dtree_core.explain.pruning.methods import METHODS
from dtree_core.explain.steps import Heading
from dtree_core.learn.prune import Pruned, methods_for
from dtree_core.model.settings import Prune
from dtree_core.model.tree import Tree
from dtree_core.render import plots
from dtree_core.render import pruning as films
from pages.ui import course, pictures, plane, pruning, state, testing, widgets

course.begin(wide=True)
whole, lesson, controls = state.whole_tree(), state.lesson(), state.work().controls
about_the_rows = outcome.about_the_rows(whole.table, lesson.story.noun, lesson.sheet.counts)
course.heading(outcome.QUESTION, paragraph([about_the_rows, outcome.LEAD]))
held_out = testing.rows(whole)
on_offer = [method for method in METHODS if method in methods_for(whole.table.target)]


def choose_method() -> tuple[Prune, float | None]:
    usual = on_offer[0] if held_out else on_offer[1]
    if lesson.settings.prune in on_offer:
        usual = lesson.settings.prune
    with st.container(horizontal=True, vertical_alignment="center"):
        method = widgets.control(
            "How shall we decide?",
            on_offer,
            usual,
            "pruning",
            shown=lambda method: METHODS[method].title,
            widget=st.segmented_control,
            wrap=True,
            label_visibility="collapsed",
        )
        if method != "cost-complexity":
            widgets.say(outcome.ONE_METHOD_WILL_DO, kind="note")
            return method, None
        alpha = controls.get("alpha", lesson.settings.alpha)
        key = state.watch("alpha", alpha, lambda new: controls.update(alpha=new))
        st.number_input(
            "The price of a leaf, α",
            0.0,
            value=None,
            format="%g",
            placeholder="Your own price α, if you like",
            label_visibility="collapsed",
            width=280,
            key=key,
        )
    return method, alpha


def set_rows_aside() -> None:
    changed = setting_aside.with_rows_set_aside(state.lesson())
    state.update(sheet=changed.sheet, held_out=changed.held_out)


def offer_rows(noun: str) -> None:
    spared = 0 if lesson.held_out else len(state.remember(setting_aside.lines_to_spare, whole.table))
    if spared:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(outcome.setting_aside(spared, len(lesson.sheet)), on_click=set_rows_aside)
            widgets.say("They leave the table, and Undo puts them back. Or bring rows of your own:", kind="note")
    testing.ask(whole, noun)


def node_by_node(pruned: Pruned) -> None:
    if films.fits_one_film(pruned):
        pictures.tree_film(lambda: state.remember(films.every_turn, pruned), "pruning")
        return
    total = len(pruned.decisions)
    name = f"decision-{pruned.method}-{total}"
    number = controls.get(name, total)
    key = state.watch(name, number, lambda new: controls.update({name: new}))
    st.number_input(f"Which of the {total:,} decisions?", 1, total, total, width=280, key=key)
    pictures.tree_film(lambda: state.remember(films.one_turn, pruned, number - 1), "pruning")


def result(pruned: Pruned, alpha: float | None) -> None:
    said = [outcome.what_is_left(pruned)]
    if held_out:
        said.append(state.remember(outcome.change_in_score, pruned, held_out))
    with st.container(key="pruning-result", horizontal=True, vertical_alignment="center"):
        widgets.say(" ".join(said), kind="key reveal")
        if (lesson.settings.prune, lesson.settings.alpha) == (pruned.method, alpha):
            course.link("Classify", "Classify with it", ":material/arrow_forward:")
        elif pruned.cuts_anything:
            st.button("Use the pruned tree", type="primary", on_click=pruning.use, args=(pruned.method, alpha))
        else:
            pruning.offer_the_lesson()
    if pruned.validation and pruned.cuts_anything:
        widgets.say(outcome.FLATTERED, kind="note")


def portrait(when: str, tree: Tree, noun: str) -> None:
    widgets.html(widgets.subheading(f"{when}: {outcome.leaves(tree)}"))
    widgets.say(state.remember(outcome.scores, tree, held_out, noun))
    pictures.partition(tree, plane.axes_of(whole), f"regions-{when}")
    pictures.tree_film(lambda: films.portrait(tree), when)


def before_and_after(pruned: Pruned) -> None:
    widgets.show(Heading("What did pruning change?"))
    before, after = st.container(key="before-and-after").columns(2, gap="medium")
    with before:
        portrait("Before", whole, outcome.held_out_noun(pruned))
    with after, st.container(key="reveal-after"):
        portrait("After", pruned.tree, outcome.held_out_noun(pruned))


def choice_of_alpha(pruned: Pruned) -> None:
    if not (trial := pruned.cross_validation):
        return
    widgets.show(Heading("Where does the price come from?"))
    sums, curve = st.columns([3, 2], gap="medium")
    with sums:
        widgets.show(*state.remember(cost_complexity.choice_of_alpha, pruned))
    with curve:
        error, chosen = cost_complexity.error_name(whole), pruned.tree.leaf_count
        near = trial.leaves <= max(50, 10 * chosen)  # a very long tail would hide the dip
        figure = plots.accuracy(trial.leaves[near].tolist(), {error: trial.totals[near]}, chosen, "Leaves", error, "")
        pictures.chart(figure, "by-size", "The total from cross-validation, against the number of leaves")


method, alpha = choose_method()
widgets.say(METHODS[method].idea(whole))
if not whole.depth:
    widgets.say(outcome.ONE_LEAF, kind="key")
    pruning.offer_the_lesson()
    pruning.tell()
elif method == "reduced-error" and not held_out:
    widgets.say(outcome.NEEDS_ROWS, kind="key")
    pruning.tell()
    offer_rows("validation row")
else:
    pruned = state.pruning(method, alpha)
    node_by_node(pruned)
    result(pruned, alpha)
    pruning.tell()
    if pruned.cuts_anything:
        before_and_after(pruned)
    choice_of_alpha(pruned)
    noun = outcome.held_out_noun(pruned)
    if fold := widgets.section(f"The {noun}s, and how the pruned tree does on them"):
        with fold:
            offer_rows(noun)
            if pruned.validation:
                widgets.say(outcome.AS_TEST_ROWS)
            testing.results_of(pruned.tree)
if len(on_offer) < len(METHODS):
    widgets.say(outcome.ONLY_TWO_METHODS, kind="note")
