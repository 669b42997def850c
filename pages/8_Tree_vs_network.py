import numpy as np
import streamlit as st

from dtree_core.analysis.network import network_of
from dtree_core.common import phrases
from dtree_core.explain import sentences, words
from dtree_core.explain.steps import Grid
from dtree_core.explain.words import cell, fixed
from dtree_core.model.routing import trace
from dtree_core.render import diagrams, html
from dtree_core.render.html import joined, markup
from pages.ui import course, pictures, state, widgets

MOST_BOXES, MOST_UNITS = 5, 16
SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

course.begin(
    "Tree vs network",
    "The same decision, drawn in layers. It looks like a neural network, but it was not learned like one.",
)
tree, case = state.tree(), state.case()
table, path = tree.table, trace(tree, case)
impurity, score = words.IMPURITY_NAME[tree.settings.criterion], words.SCORE_NAME[tree.settings.criterion]
asked = list(dict.fromkeys(turn.question.feature for turn in path.turns))


def boxes(texts: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    if len(texts) <= MOST_BOXES:
        return texts or [("none", False)]
    return [
        *sorted(texts, key=lambda box: not box[1])[: MOST_BOXES - 1],
        (f"{len(texts) - MOST_BOXES + 1:,} more", False),
    ]


inputs = [
    (f"x{str(at).translate(SUBSCRIPT)} {name}: {cell(case[name])}", name in asked)
    for at, name in enumerate(table.columns, 1)
]
widgets.html(
    diagrams.flow(
        [
            ("Inputs", boxes(inputs)),
            ("Feature selection", boxes([(name, True) for name in asked])),
            ("Decision node", boxes([(f"{words.asks(turn.question, table)}?", True) for turn in path.turns])),
            ("Branch", boxes([(words.answer(turn.question, turn.branch), True) for turn in path.turns])),
            ("Output", [(html.label(int(tree.votes[path.leaf.index]), table), True)]),
        ]
    )
)

real, likeness, recap = st.tabs(["The tree as a real network", "Where the likeness ends", "Recap"])
with real:
    is_whole = tree.leaf_count <= MOST_UNITS
    drawn = tree if is_whole else tree.keeping(np.isin(np.arange(len(tree)), [turn.node.index for turn in path.turns]))
    if not tree.depth:
        widgets.say(f"The tree asks nothing, so its network has no hidden units. {sentences.why_leaf(tree.root)}")
    elif max(drawn.leaf_count, len(table.classes)) > 2 * MOST_UNITS:
        widgets.say(
            f"This network would have {tree.leaf_count:,} leaf units and {len(table.classes)} class units: "
            "too many to draw. Set a smaller depth under Limits."
        )
    else:
        has_blanks = any(value is None and table.columns[name].is_number for name, value in case.items())
        widgets.say(
            f"This network computes exactly what {'the tree' if is_whole else 'the part of the tree on this path'} "
            "does. A unit fires when its weighted "
            "inputs plus its bias, b, come to 0 or more. Solid wires weigh +1 and dashed ones −1. "
            f"The filled units are the ones that your {state.lesson().story.noun} fires."
            + " A blank number enters as 0, beside an input that says it is blank."
            * has_blanks
        )
        pictures.svg(diagrams.network(network_of(drawn, has_blanks), case, table), "network")

with likeness:
    rows = [
        [
            phrases.capital(impurity),
            "Loss function",
            "Both say how wrong we still are. A tree scores one node at a time; a loss scores the whole model.",
        ],
        [
            phrases.capital(score),
            "Gradient descent",
            "Both pick the next step. A tree tries every question and never goes back; descent nudges all weights, "
            "again and again.",
        ],
        [
            "Decision node",
            "Neuron",
            "Both turn inputs into a signal. A node gives one hard answer; a neuron's output is usually smooth.",
        ],
        [
            "Feature split",
            "Weighted sum",
            "Both draw a border. A split reads one feature, so it runs along an axis; a sum can tilt.",
        ],
        ["Branch", "Connection", "Both carry a case onward. It takes one branch, but flows along every connection."],
        ["Leaf", "Output neuron", "Both give the answer. Many leaves can share a class, and just one is reached."],
    ]
    widgets.show(Grid(["In a tree", "In a network", "How far the likeness goes"], rows))

with recap:
    root, progress = tree.root, state.derived().progress
    leaf = "There is none: the root is a leaf."
    children = phrases.listing(
        [f"{fixed(child.impurity)} ({words.arrival(child)})" for child in root.children[:8]], 9
    ) + " …" * (len(root.children) > 8)
    points = [
        (
            "The input",
            phrases.listing([f"{name} = {cell(value)}" for name, value in case.items()])
            or "The table has no features.",
        ),
        (f"The parent's {impurity}", f"{fixed(root.impurity)}, from {sentences.census(root)}."),
        (f"The children's {impurity}", children or leaf),
        ("The gain", fixed(tree.gains[0]) if root.question else leaf),
        ("The root's question", words.asks(root.question, table) if root.question else leaf),
        ("The path", phrases.listing([sentences.turn(turn, tree)[0] for turn in path.turns], last="then") or leaf),
        ("The verdict", html.label(int(tree.votes[path.leaf.index]), table)),
    ]
    revealed = progress.get("recap", 0)
    items = (
        markup("<li><b>{}:</b> {}</li>", title, answer if at < revealed else "?")
        for at, (title, answer) in enumerate(points)
    )
    widgets.show("Say each one to yourself, then check.", markup("<ol>{}</ol>", joined(items)))
    st.button(
        "Reveal" if revealed < len(points) else "Hide them again",
        on_click=progress.update,
        kwargs={"recap": (revealed + 1) % (len(points) + 1)},
        type="primary",
        key="reveal",
    )
