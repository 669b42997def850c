import streamlit as st

from dtree_core.explain import formulas, sentences, words
from dtree_core.explain.steps import Block, Heading
from dtree_core.learn.working import Working
from dtree_core.model.settings import Settings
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
widgets.say(
    "It covers entropy, numbers and text, with yes-or-no questions. It leaves out blanks, Gini, gain ratio, "
    "multiway splits, limits and speed."
    + (
        f" So it holds {len(rows):,} of this table's {len(table):,} rows: no more than {scripts.MOST_ROWS}, "
        "and none with a blank."
    )
    * (len(rows) < len(table)),
    kind="note",
)

notes: list[list[Block]] = [
    ["Count the classes, and add up one term for each."],
    ["A cut midway between each two neighbouring numbers, and a test for each word."],
    ["YES is the first branch."],
    ["The parent's entropy, less its branches', each weighted by its size."],
    ["The highest gain wins, then the widest gap. A function that calls itself grows the rest."],
    ["One comparison at each node, until a leaf gives the class."],
]
if len(rows):
    working = state.remember(lambda _: Working(table, rows, Settings()), table)
    notes[0].append(formulas.impurity(working.counts, "entropy", "H", symbols=False))
    if working.impurity and (winner := working.winner):
        notes[2] += sentences.branches(winner, working, brief=True)
        notes[3].append(formulas.gain(winner, "entropy", symbols=False))
        notes[4].append(f"Here the root asks “{words.asks(winner.question, table)}”.")
for (title, code), blocks in zip(scripts.pieces(), notes, strict=True):
    meaning, lines = st.columns([3, 7])
    with meaning:
        widgets.show(widgets.subheading(title), *blocks, kind="compact")
    lines.code(code, language="python", wrap_lines=True)

differences = ["It breaks ties at random."]
if tree.settings.criterion == "gain-ratio":
    differences.append("It has no gain ratio, so this uses gain.")
if not all(column.is_number for column in table.features):
    differences.append("It needs text as one-hot columns, and only asks yes-or-no questions.")
if tree.settings.min_gain:
    differences.append("Its least gain is weighted by the node's share of the rows.")
widgets.show(
    Heading("The nearest call in scikit-learn"), " ".join([*differences, "Download table.csv from the Table page."])
)
st.code(scripts.scikit_learn(table, tree.settings), language="python", wrap_lines=True)
