import streamlit as st

from dtree_core.explain import from_scratch, scikit_learn
from dtree_core.explain.steps import Heading
from dtree_core.render import scripts
from pages.ui import course, state, widgets

course.begin(
    "How would you write this in Python?",
    "It takes six short pieces, and you have already met each idea. Read them below, or run them on your own table.",
    wide=True,
)
tree = state.tree()
table = tree.table
held = state.remember(scripts.rows_for_script, table)
st.download_button(
    "Download the script, with this table in it",
    lambda: scripts.from_scratch(held) if held else "",
    "decision_tree.py",
    "text/x-python",
    on_click="ignore",
    type="primary",
    disabled=not held,
)
widgets.say(from_scratch.scope(tree, held), kind="note")

notes = from_scratch.notes(table, state.remember(scripts.root_working, held) if held else None)
for (title, code), blocks in zip(scripts.pieces(table), notes, strict=True):
    meaning, lines = st.columns([4, 7], gap="medium")
    with meaning:
        widgets.show(widgets.subheading(title), *blocks, kind="compact")
    with lines:
        widgets.code(code, "python")

widgets.show(Heading("How would you do it with scikit-learn?"), " ".join(state.remember(scikit_learn.comparison, tree)))
if table.features:
    widgets.say("Download table.csv from step 1, put it in the same folder as this program, and run the program.")
    widgets.code(scripts.scikit_learn(table, tree.settings, state.lesson().sheet.counts), "python")

widgets.show(
    Heading("How does this app do it so quickly?"),
    "The script above counts both branches again for every cut, which is slow on a large table. The app puts the rows "
    "in order, and moves them across the cut one at a time. So each new cut needs only a small change to the sums.",
    "This is the loop that it really runs. It also tries the blanks on each side, and skips cuts that cannot win.",
)
widgets.code(scripts.real_search(), "python")
widgets.say(
    "This is from dtree_core/learn/scan.py. In the same folder, read search.py next, which compares the features at "
    "a node, and then grower.py, which grows the tree."
)
