import streamlit as st

from dtree_core.explain import formulas, scikit_learn, sentences, words
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Block, Heading
from dtree_core.render import scripts
from pages.ui import course, state, widgets

course.begin(
    "How would you write this in Python?",
    "It takes six short pieces, and you have already met each idea. Read them below, or run them on your own table.",
    wide=True,
)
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
scope = "To stay short, the script uses only entropy and yes-or-no questions, and it knows nothing of blanks or limits."
if len(rows) < len(table):
    scope += (
        f" It holds {len(rows):,} of your {len(table):,} rows, because it takes no more than {scripts.MOST_ROWS}, "
        "and none with a blank."
    )
widgets.say(scope, kind="note")

notes: list[list[Block]] = [
    [prose("We count the rows of each class. Each class then adds one term to the [[entropy]].")],
    [prose("For numbers, we try a [[threshold]] halfway between each two neighbours. For text, we try each word.")],
    [prose("The rows that answer YES go down the first [[branch]], and the others go down the second.")],
    [prose("[[Information gain]] is how much the entropy dropped. A branch with more rows counts for more.")],
    [prose("The highest gain wins, and the [[gap]] settles a tie. Then the function calls itself: [[recursion]].")],
    [prose("To classify a new case, we answer one question at each [[node]], until we reach a [[leaf]].")],
]
if len(rows):
    working = state.remember(scripts.root_working, table)
    notes[0].append(formulas.impurity(working.counts, working.settings.scoring, "H", symbols=False))
    if working.impurity and (winner := working.winner):
        notes[2].append(f"This is what “{words.asks(winner.question, table)}” does to your rows.")
        notes[2] += sentences.branches(winner, working, brief=True)
        notes[3].append(formulas.gain(winner, working.settings.scoring, symbols=False))
        notes[4].append(f"On your table, the root asks “{words.asks(winner.question, table)}”.")
for (title, code), blocks in zip(scripts.pieces(), notes, strict=True):
    meaning, lines = st.columns([4, 7], gap="medium")
    with meaning:
        widgets.show(widgets.subheading(title), *blocks, kind="compact")
    with lines:
        widgets.code(code, "python")

widgets.show(Heading("How would you do it with scikit-learn?"), " ".join(state.remember(scikit_learn.comparison, tree)))
if table.features:
    widgets.say("Download table.csv from step 1, put it in the same folder as this program, and run the program.")
    widgets.code(scripts.scikit_learn(table, tree.settings), "python")

widgets.show(
    Heading("How does this app do it so quickly?"),
    "The script above counts both branches again for every cut, which is slow on a large table. The app puts the rows "
    "in order, and moves them across the cut one at a time. So each new cut needs only a small change to the counts.",
    "This is the loop that it really runs. It also tries the blanks on each side, and skips cuts that cannot win.",
)
widgets.code(scripts.real_search(), "python")
widgets.say(
    "This is from dtree_core/learn/scan.py. In the same folder, read search.py next, which compares the features at "
    "a node, and then grower.py, which grows the tree."
)
