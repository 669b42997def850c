"""A tree as Graphviz DOT, and as the SVG or PNG that Graphviz makes of it."""

import html
import sys
import textwrap
import threading
from types import ModuleType
from typing import Literal

import graphviz

from dtree_core.common import phrases
from dtree_core.common.errors import InputError
from dtree_core.explain import words
from dtree_core.model.questions import Which
from dtree_core.model.tree import Node, Tree
from dtree_core.render.folding import Window, window
from dtree_core.render.palette import INK, LINE, MUTED, PAPER, Look, looks, shades
from dtree_core.render.text import printable, width

PICTURE_LEAVES = 64
LINE_LENGTH = 20
SYSTEM_LIBRARIES = "libexpat1 libglib2.0-0 libx11-6 libxext6 libxrender1"
one_at_a_time = threading.Lock()  # Graphviz keeps global state


def source(tree: Tree, shown: Window | None = None) -> str:
    """All of the tree, or the part of it, from the root down, that is `shown`."""
    graph = graphviz.Digraph(
        graph_attr={"bgcolor": "transparent", "nodesep": "0.16", "ranksep": "0.22", "pad": "0.06", "ordering": "out"},
        node_attr={
            "shape": "box",
            "style": "rounded,filled",
            "fillcolor": PAPER,
            "margin": "0.07,0.05",
            "fontname": "Helvetica",
            "fontsize": "13",
            "fontcolor": INK,
            "penwidth": "1.3",
        },
        edge_attr={
            "arrowhead": "none",
            "color": LINE,
            "penwidth": "1.3",
            "fontname": "Helvetica",
            "fontsize": "12",
            "fontcolor": MUTED,
        },
    )
    shown, palette = shown or window(tree, tree.root, len(tree)), looks(tree.table)
    colours = [palette[vote].colour for vote in tree.votes] if palette else shades(tree.table, tree.predictions)
    for node, children in shown.items():
        name, colour, hidden = f"n{node.index}", colours[node.index], len(node.children) - len(children)
        border = LINE if node.question else colour
        graph.node(name, _label(node, palette, colour, hidden), id=f"node-{node.index}", color=border)
        for child in children:
            assert node.question
            graph.edge(name, f"n{child.index}", f"< {_text(words.answer(node.question, child.branch))} >")
        if not hidden and (unseen := node.unseen):
            label = _box([_answer(node, palette, colour), _note("no rows")], _room(words.prediction(node), 18))
            graph.node(f"{name}_other", label, color=colour, style="rounded,filled,dashed")
            graph.edge(name, f"{name}_other", f"< {_text(phrases.listing(unseen, 3, 'or'))} >", style="dashed")
    return str(graph.source)


def _label(node: Node, palette: list[Look], colour: str, hidden: int) -> str:
    """A tree that predicts a quantity has no classes, and so no `palette`."""
    tree, question = node.tree, node.question
    said = words.asks(question, tree.table) if question else words.prediction(node)
    if question and not isinstance(question, Which):
        said += "?"
    rows = [f"<B>{_text(said)}</B>" if question else _answer(node, palette, colour)]
    room = _room(said, 2 if question else 18)
    notes = [f"{words.size(node)} · {tree.settings.impurity.letter} {words.figure(node.impurity, node)}"]
    if question and not palette:
        notes.insert(0, f"mean {words.prediction(node)}")
    if palette:
        present = [(look, count) for look, count in zip(palette, node.counts.tolist(), strict=True) if count]
        rows.append(_bar(present, room / node.size))
        if 1 < len(present) <= 5:
            notes.insert(0, " ".join(_marked(look) + phrases.amount(count) for look, count in present))
    if hidden:
        folded = phrases.count(int(tree.leaves_under[node.index]), "leaf", "leaves")
        notes.append(
            f"<I>{folded if hidden == len(node.children) else phrases.count(hidden, 'branch', 'branches')} folded</I>"
        )
    return _box([*rows, *map(_note, notes)], room)


def _answer(node: Node, palette: list[Look], colour: str) -> str:
    marker = palette[node.tree.votes[node.index]].marker if palette else "●"
    return f'<FONT COLOR="{colour}">{marker} </FONT><B>{_text(words.prediction(node))}</B>'


def _room(said: str, spare: int) -> int:
    """Without its fonts, Graphviz only estimates how wide text is, and too low for bold or Chinese."""
    return max(78, 8 * max(map(width, _wrapped(said))) + spare)


def _note(note: str) -> str:
    return f'<FONT POINT-SIZE="11" COLOR="{MUTED}">{note}</FONT>'


def _box(rows: list[str], room: int) -> str:
    cells = "".join(f'<TR><TD WIDTH="{room}">{row}</TD></TR>' for row in rows)
    return f'<<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="2">{cells}</TABLE>>'


def _marked(look: Look) -> str:
    return f'<FONT COLOR="{look.colour}">{look.marker}</FONT>'


def _bar(counts: list[tuple[Look, float]], scale: float) -> str:
    cells = "".join(
        f'<TD BGCOLOR="{look.colour}" WIDTH="{max(1, round(scale * count))}" HEIGHT="7"></TD>' for look, count in counts
    )
    return f'<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="0"><TR>{cells}</TR></TABLE>'


def _wrapped(text: str) -> list[str]:
    if 0 < len(line := printable(text[:200])) <= LINE_LENGTH and line == line.strip():  # most are, and wrapping is slow
        return [line]
    return textwrap.wrap(line, LINE_LENGTH, max_lines=4, placeholder="…", break_on_hyphens=False) or ["…"]


def _text(text: str) -> str:
    # Graphviz reads a backslash as an escape (\N is the node's name) even in an HTML label.
    return "<BR/>".join(html.escape(line).replace("\\", "\\\\") for line in _wrapped(text))


class CannotDrawError(InputError):
    """This computer lacks something that Graphviz needs."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows this in place of a traceback."""
        return [str(self)]


def load_graphviz() -> ModuleType:
    """The Graphviz inside pygraphviz is large, so it is imported only when it is wanted."""
    try:
        import pygraphviz
    except ImportError as error:
        if isinstance(error, ModuleNotFoundError):
            cure = "Run: pip install pygraphviz"
        elif sys.platform == "linux":
            cure = f"Install its system libraries. On Debian or Ubuntu, run: sudo apt-get install {SYSTEM_LIBRARIES}"
        else:
            cure = "Run: pip install --force-reinstall pygraphviz"
        raise CannotDrawError(f"The tree cannot be drawn, because Graphviz did not load ({error}). {cure}") from None
    module: ModuleType = pygraphviz
    return module


def picture(tree: Tree, kind: Literal["svg", "png"]) -> bytes:
    pygraphviz = load_graphviz()
    with one_at_a_time:
        graph = pygraphviz.AGraph(string=source(tree, window(tree, tree.root, PICTURE_LEAVES)))
        graph.graph_attr.update(bgcolor=PAPER, **({"dpi": "144", "size": "55,55"} if kind == "png" else {}))
        return bytes(graph.draw(format=kind, prog="dot"))
