import streamlit as st

from dtree_core.analysis import fragility, parts
from dtree_core.explain import contest, formulas, growth, members, sentences, words
from dtree_core.explain.steps import Block, Heading
from dtree_core.render.bars import bars
from pages.ui import awkward_rows, course, method, pictures, plane, state, widgets

course.begin()
course.heading("How does the whole tree grow?", growth.wording(state.tree_settings()).lead)
tree, chosen = state.tree(), state.node()
is_own = not state.member()

course.begin(wide=pictures.needs_a_wide_page(tree))
above = st.empty()
pictures.growing(tree, chosen)
with st.empty() if state.is_presenting() else above:  # at a projector, it must not give the ending away
    if parts.is_perfect_stump(tree):
        awkward_rows.offer(growth.TOO_TIDY)

if pruned := growth.pruning(tree):
    with st.container(key="pruned", horizontal=True, vertical_alignment="center"):
        widgets.say(pruned, kind="key")
        course.link("Pruning", "See the pruning", ":material/content_cut:")

if is_own and (good_enough := state.remember(growth.good_enough, tree)):
    with st.container(key="reveal-good-enough", horizontal=True, vertical_alignment="center"):
        widgets.say(good_enough, kind="key")
        st.button("Go one level further", on_click=method.change_settings, kwargs={"max_depth": tree.depth + 1})

with st.container(key="card-node"):
    working: list[Block] = [
        widgets.subheading(words.address(chosen)),
        formulas.impurity(formulas.Group.of(chosen), tree.settings.scoring, symbols=False),
    ]
    if chosen.question:
        solved = state.working(chosen)
        widgets.show(
            *working,
            *members.allowed(solved),
            contest.rule(tree.settings),
            *state.remember(contest.candidates, chosen, solved),
            " ".join(contest.choice(chosen, solved)),
        )
    else:
        widgets.show(*working, sentences.about_a_leaf(chosen))
    course.link("Parent_entropy", "Work through this node", ":material/calculate:")

widgets.show(Heading("What you are seeing"), *growth.how_it_grows(tree.settings), *growth.agreeing_splits(tree))

if plane.has_a_choice(tree) and (part := widgets.section("Plot other features")):
    with part, st.container(horizontal=True):
        plane.choose_axes(tree)

if part := widgets.section("Which features matter most?"):
    with part:
        meaning, importances = growth.importances(tree)
        widgets.show(meaning, bars(importances, 1))

if is_own and (part := widgets.section("How fragile is this tree?")):
    with part:
        flips = state.remember(fragility.fragility, tree) if tree.depth else []
        widgets.show(*growth.fragility(tree, flips))
        course.link("Forest", "See whether many trees do better than one", ":material/forest:")

if is_own and (part := widgets.section("Download this tree")):
    with part:
        pictures.downloads(tree, state.pruned())
