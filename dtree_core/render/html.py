"""Blocks as HTML, for the pages and the handouts alike. All text goes in through `markup`, which escapes it."""

import re
import zlib
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from importlib import resources

import numpy as np
from markupsafe import Markup, escape

from dtree_core.analysis.sample import drawn_rows
from dtree_core.common.arrays import Ints, Numbers
from dtree_core.common.phrases import amount, capital
from dtree_core.explain import formulas, words
from dtree_core.explain.prose import Prose, Term
from dtree_core.explain.steps import Block, Grid, Heading, Label, Mix, Step
from dtree_core.model.table import Table
from dtree_core.render import text
from dtree_core.render.palette import Look, looks

STYLE = resources.files("dtree_core.render").joinpath("blocks.css").read_text(encoding="utf-8")
_SMALL = str.maketrans({"₂": "<sub>2</sub>", "ᵢ": "<sub>i</sub>", "ₖ": "<sub>k</sub>", "²": "<sup>2</sup>"})
_NUMBER = r"\d+(?:\.\d+)?(?:e[−+]\d+)?"
_FRACTION = re.compile(rf"({_NUMBER}|nₖ)/({_NUMBER}|n)")
_IN_BRACKETS = re.compile(rf"\(({_FRACTION.pattern})\)")
_BETWEEN_TERMS = re.compile(r" (?=[+−] )(?![^ ]+ \(?[^ ()]+\)?\)²)")  # but not inside (y − mean)²
# A browser may break the line on either side of a button, and so leave a full stop to begin the next.
_PUNCTUATED_TERM = re.compile(r"[(“]?<button[^>]*>[^<]*</button><span[^>]*></span>[.,:;?!)”]+")


def markup(template: str, *values: object) -> Markup:
    """The template is ours. Each value is escaped, unless it is `Markup` already; `Prose` shows its terms."""
    safe = [value if isinstance(value, int | float | np.number) else escape(_with_terms(value)) for value in values]
    return Markup(template.format(*safe))  # several times quicker than Markup's own `format`


def concat(parts: Iterable[object], between: str = "") -> Markup:
    return Markup(between).join(escape(_with_terms(part)) for part in parts)


def _with_terms(value: object) -> object:
    if not isinstance(value, Prose):
        return value
    sentence = zlib.crc32(value.encode(errors="replace"))  # an id that is the same in every run
    marked = concat(
        _term(piece, f"word-{sentence:x}-{at}") if isinstance(piece, Term) else piece
        for at, piece in enumerate(value.pieces)
    )
    return Markup(_PUNCTUATED_TERM.sub(r'<span class="unbroken">\g<0></span>', str(marked)))


def _term(term: Term, key: str) -> Markup:
    """The meaning is an attribute, so that it is not copied or searched with the sentence."""
    return markup(
        '<button type="button" class="word" popovertarget="{0}">{1}</button>'
        '<span popover id="{0}" class="meaning" role="note" data-name="{2}" data-meaning="{3}"></span>',
        key,
        term.shown,
        capital(term.entry.name),
        term.entry.meaning,
    )


def marker(look: Look) -> Markup:
    return markup('<span class="marker" aria-hidden="true" style="color:{}">{}</span>', look.colour, look.marker)


def label(of_class: int, table: Table, shown: str | None = None) -> Markup:
    """A class's marker, then its name or some other text."""
    name = table.classes[of_class] if shown is None else shown
    return markup('<span class="label">{}{}</span>', marker(looks(table)[of_class]), name)


def mix(counts: Numbers, table: Table, brief: bool = False) -> Markup:
    if not table.classes:
        return markup('<span class="mix">{}</span>', words.census(counts, table))
    shown = [at for at in formulas.written_out(counts) if counts[at]]
    parts = [
        label(at, table, amount(counts[at]) if brief else words.tally(counts[at], table.classes[at])) for at in shown
    ]
    more = [f"and {rest} more"] if (rest := np.count_nonzero(counts) - len(shown)) else []
    return markup('<span class="mix">{}</span>', concat([*parts, *more], " "))


def arithmetic(formula: str) -> Markup:
    """Fractions are stacked, and a long sum breaks only between its terms."""
    return _sum(formula, [])


def _typeset(formula: str) -> Markup:
    fraction = r'<span class="fraction"><span>\1</span><i>/</i><span>\2</span></span>'
    typeset = _IN_BRACKETS.sub(r'<b class="tall">(</b>\1<b class="tall">)</b>', str(escape(formula)))
    typeset = _FRACTION.sub(fraction, typeset)
    return Markup(typeset.translate(_SMALL))


def _sum(formula: str, figures: Iterable[tuple[str, Markup]]) -> Markup:
    """Each of the `figures`, in turn, is a piece of the formula and what to show in its place."""
    waiting = deque(figures)
    terms = []
    for rest in _BETWEEN_TERMS.split(formula):
        pieces = []
        while waiting and (found := _find(waiting[0][0], rest)):
            pieces += [_typeset(rest[: found.start()]), waiting.popleft()[1]]
            rest = rest[found.end() :]
        terms.append(markup('<span class="term">{}{}</span>', concat(pieces), _typeset(rest)))
    return concat(terms, " ")


def _find(written: str, formula: str) -> re.Match[str] | None:
    """Never as a part of a longer number: 5 is not in 15, or in 0.5."""
    return re.search(rf"(?<![\d.]){re.escape(written)}(?![\d.])", formula)


def step(one: Step, table: Table) -> Markup:
    """A sum in which each figure opens to its own working. A checkbox does that, so it needs no script."""
    drawn = drawn_rows(table) if one.rows is not None else np.arange(0)
    return markup(
        '<div class="step" role="group" aria-label="{}">{}</div>',
        text.step(one),
        _equation(one, table, _lit_by(one, table, drawn)),
    )


def _lit_by(one: Step, table: Table, rows: Ints) -> Ints:
    """Those of the rows that a step is about."""
    if one.rows is not None:
        rows = rows[np.isin(rows, one.rows)]
    return rows if one.of_class is None else rows[table.y[rows] == one.of_class]


def _lighting(rows: Ints, table: Table) -> Markup:
    return markup(' data-rows="{}"', " ".join(str(table.line(row)) for row in rows)) if len(rows) else Markup()


def _equation(one: Step, table: Table, rows: Ints) -> Markup:
    parts = [(part, _lit_by(part, table, rows)) for part in one.parts]
    lines = [arithmetic(one.symbols)] if one.symbols else []
    if one.terms:
        lit = [
            (part.written, markup("<span{}>{}</span>", _lighting(own, table), _typeset(part.written)))
            for part, own in parts
        ]
        lines.append(_sum(one.numbers, lit))
    figures = [part.result if one.terms else part.written or part.result for part in one.parts]
    openers = [(figure, _opener(figure, part, table, own)) for figure, (part, own) in zip(figures, parts, strict=True)]
    result = markup(' <span class="term">{} <b class="result">{}</b></span>', one.relation, one.result)
    lines.append(_sum(one.terms or one.numbers, openers) + result)
    return markup(
        '<span class="name"{}>{}</span> <span class="lines">{}</span>',
        _lighting(rows, table),
        one.name if one.of_class is None else label(one.of_class, table, one.name),
        concat((markup("<span>= {}</span>", line) for line in lines), " "),
    )


def _opener(figure: str, part: Step, table: Table, rows: Ints) -> Markup:
    if part.terms or any(inner.parts for inner in part.parts):
        working = markup('<span class="step">{}</span>', _equation(part, table, rows))
    else:  # a line or two, which are quicker to read than to open one by one
        title = [] if part.of_class is None else [label(part.of_class, table)]
        lines = [*title, *map(text.step, [*part.parts, part]), *filter(None, [part.note])]
        working = concat(lines, "<br>")
    return markup(
        '<label class="opens"{}><input type="checkbox">{}</label><span class="working">{}</span>',
        _lighting(rows, table),
        _typeset(figure),
        working,
    )


def grid(one: Grid, table: Table) -> Markup:
    def cell(content: str | Mix | Label) -> Markup:
        if isinstance(content, Mix):
            return markup("<td>{}</td>", mix(content.counts, table, content.brief))
        return markup("<td>{}</td>", label(content.of_class, table) if isinstance(content, Label) else content)

    def line(at: int, row: Iterable[str | Mix | Label]) -> Markup:
        lighting = _lighting(np.array([one.about[at]]), table) if one.about else Markup()
        kind = "marked" if at == one.marked else ""
        return markup('<tr class="{}"{}>{}</tr>', kind, lighting, concat(map(cell, row)))

    head = concat(markup('<th scope="col">{}</th>', title) for title in one.header)
    body = concat(line(at, row) for at, row in enumerate(one.rows))
    return markup(
        '<div class="grid" tabindex="0"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>', head, body
    )


def blocks(many: Iterable[Block], table: Table) -> Markup:
    def block(one: Block) -> Markup:
        if isinstance(one, Step):
            return step(one, table)
        if isinstance(one, Grid):
            return grid(one, table)
        if isinstance(one, Heading):
            return markup("<h{0}>{1}</h{0}>", one.level, one.text)
        return one if isinstance(one, Markup) else markup("<p>{}</p>", one)

    return concat(map(block, many))


def printed(many: Iterable[Block], table: Table) -> Markup:
    """Blocks for paper, where nothing opens."""

    def flat(one: Block) -> Block:
        if isinstance(one, Step):
            return replace(one, parts=(), rows=None)
        return str(one) if isinstance(one, Prose) else one

    return blocks(map(flat, many), table)
