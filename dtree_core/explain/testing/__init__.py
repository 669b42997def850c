"""How a tree does on a test table: its score with the working, and which rows went wrong, and where."""

from dtree_core.analysis.testing import ClassResults, Results
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Block, Heading
from dtree_core.explain.testing import classes, quantity
from dtree_core.explain.testing.parts import Part, every_mistake
from dtree_core.tables.notes import Note

__all__ = ["Part", "every_mistake", "in_brief", "invitation", "on_a_page", "parts", "working"]


def invitation() -> str:
    return prose(
        "A tree has already seen the rows that it learned from, so doing well on those proves little. A fair check is "
        "a [[test table]]: other rows, whose right answers you know. One row is enough to start."
    )


def on_a_page(note: Note) -> str:
    """A page has no box in which to name the encoding of such rows."""
    if note.option == "encoding":
        return "The file is not Unicode. If letters look wrong, paste the rows, or save the file as UTF-8."
    return note.text


def in_brief(found: Results, noun: str = "test row") -> str:
    """The score, in a sentence."""
    return classes.in_brief(found, noun) if isinstance(found, ClassResults) else quantity.in_brief(found, noun)


def parts(found: Results) -> list[Part]:
    """A page shows them one at a time."""
    return classes.parts(found) if isinstance(found, ClassResults) else quantity.parts(found)


def working(found: Results) -> list[Block]:
    """All of it, for the terminal and for paper."""
    blocks: list[Block] = [Heading("The test"), in_brief(found)]
    for part in parts(found):
        blocks += [Heading(part.title, 3), *part.blocks]
    return blocks
