"""The parts of a printed worksheet, and of its short key."""

from collections.abc import Iterable, Mapping, Sequence

from markupsafe import Markup

from dtree_core.explain import words
from dtree_core.model.tree import Node, Tree
from dtree_core.render.html import concat, markup

# A sheet's room for working is what its table and questions leave of two pages, on Letter, which is the shorter.
STYLE = """
.sheet { font-size: 10pt; line-height: 1.35 }
.sheet h1 { font-size: 14pt; margin: 0 0 .8em } .sheet td, .sheet th { padding-block: .1em }
.sheet { --room: calc((39cm - var(--lines) * .52cm) / (var(--tasks) + 2)) }
.task { display: flex; flex-direction: column; justify-content: space-between; break-inside: avoid }
.task { min-height: min(var(--room), 4.5cm) } .task.drawing { min-height: min(3 * var(--room), 11cm) }
.task .answer { align-self: end; color: var(--muted) } .choice { margin-right: 1.5em; display: inline-block }
.outline, .outline ul { list-style: none; margin: 0; padding: 0 } .outline { margin-bottom: .7em }
.outline ul { margin-left: .3em; padding-left: .8em; border-left: 1px solid var(--line) }
.short { font-size: 8.5pt; line-height: 1.25; break-inside: avoid; padding-bottom: 5mm }
.short h2 { font-size: 10.5pt; margin: 0 0 .3em; padding-top: .4em }
.short > div { columns: 2; gap: 6mm } .short table { break-inside: avoid; margin-bottom: .5em }
.short td { padding: .1em .3em; overflow-wrap: break-word } .sheet .outline.long { columns: 3; font-size: 8.5pt }
"""
MOST_LINES = 16  # of a tree in one column
BLANK = "_" * 18


def sheet(content: Markup, lines: int, tasks: int) -> Markup:
    """`lines` are those of the table, and of any tree that is given."""
    return markup('<div class="sheet" style="--lines:{};--tasks:{}">{}</div>', lines, tasks, content)


def task(number: int, prompt: str, wanted: str, letters: Mapping[str, str]) -> Markup:
    """`wanted` says what to write on the line. A drawing has no line."""
    if not wanted:
        return markup('<div class="task drawing"><p><b>{}.</b> {}</p></div>', number, prompt)
    choices = concat((markup('<span class="choice"><b>{}</b> {}</span>', *pair) for pair in letters.items()), " ")
    return markup(
        '<div class="task"><p><b>{}.</b> {}{}</p><p class="answer">Answer ({}): {}</p></div>',
        number,
        prompt,
        markup("<br>{}", choices) if letters else "",
        wanted,
        BLANK,
    )


def outline(tree: Tree) -> Markup:
    """A line for each branch, indented under the one that it grows from."""

    def line(node: Node) -> Markup:
        if not node.question:
            return markup("<li>{} → <b>{}</b></li>", words.arrival(node), words.prediction(node))
        return markup("<li>{}<ul>{}</ul></li>", words.arrival(node), concat(map(line, node.children)))

    lines = concat(map(line, tree.root.children or [tree.root]))
    return markup('<ul class="outline{}">{}</ul>', " long" if len(tree) > MOST_LINES else "", lines)


def short_key(title: str, answers: Iterable[Sequence[str]], drawing: Tree | None) -> Markup:
    """Each answer has its number and its subject before it."""
    rows = concat(markup("<tr><td>{}</td><td>{}</td><td><b>{}</b></td></tr>", *answer) for answer in answers)
    tree = outline(drawing) if drawing else ""
    return markup('<div class="short"><h2>{}</h2><div><table>{}</table>{}</div></div>', title, rows, tree)
