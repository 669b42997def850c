import streamlit as st

from dtree_core.explain import formulas, scikit_learn, sentences, words
from dtree_core.explain.steps import Block, Heading
from dtree_core.render import scripts
from pages.ui import course, state, widgets

course.begin("The code", "All of it, from scratch, in plain Python: each piece beside the step that it performs.")
tree = state.tree()
table, rows = tree.table, state.remember(scripts.rows_for_script, tree.table)
st.download_button(
    "Download the script, with this table in it",
    lambda: scripts.from_scratch(table),
    "decision_tree.py",
    "text/x-python",
    on_click="ignore",
    type="primary",
    disabled=not len(rows),
)
scope = (
    "It covers entropy, numbers and text, with yes-or-no questions. It leaves out blanks, Gini, gain ratio, "
    "multiway splits, limits and speed."
)
if len(rows) < len(table):
    scope += (
        f" So it holds {len(rows):,} of this table's {len(table):,} rows: no more than {scripts.MOST_ROWS}, "
        "and none with a blank."
    )
widgets.say(scope, kind="note")

notes: list[list[Block]] = [
    ["Count the classes, and add up one term for each."],
    ["A cut midway between each two neighbouring numbers, and a test for each word."],
    ["YES is the first branch."],
    ["The parent's entropy, less its branches', each weighted by its size."],
    ["The highest gain wins, then the widest gap. A function that calls itself grows the rest."],
    ["One comparison at each node, until a leaf gives the class."],
]
if len(rows):
    working = state.remember(scripts.root_working, table)
    notes[0].append(formulas.impurity(working.counts, working.settings.scoring, "H", symbols=False))
    if working.impurity and (winner := working.winner):
        notes[2] += sentences.branches(winner, working, brief=True)
        notes[3].append(formulas.gain(winner, working.settings.scoring, symbols=False))
        notes[4].append(f"Here the root asks “{words.asks(winner.question, table)}”.")
for (title, code), blocks in zip(scripts.pieces(), notes, strict=True):
    meaning, lines = st.columns([3, 7])
    with meaning:
        widgets.show(widgets.subheading(title), *blocks, kind="compact")
    with lines:
        widgets.code(code, "python")

widgets.show(Heading("The nearest call in scikit-learn"), " ".join(state.remember(scikit_learn.comparison, tree)))
if table.features:
    widgets.say("Download table.csv from the Table page, and run this beside it.")
    widgets.code(scripts.scikit_learn(table, tree.settings), "python")

widgets.show(
    Heading("The search that this app really runs"),
    "The script above counts both branches again for every cut, but this loop takes the rows in order and moves them "
    "across one at a time, so each cut needs only a small change to the counts. It also tries the blanks on each side, "
    "and passes over cuts that cannot win.",
)
widgets.code(scripts.real_search(), "python")
widgets.say(
    "This is from dtree_core/learn/scan.py. In the same folder, read search.py next, which compares the features at "
    "a node, and then grower.py, which grows the tree level by level."
)
