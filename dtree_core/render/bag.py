"""Step 2 for classes: rows picked blind from a bag, and why the formula is what it is."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from dtree_core.analysis import picking
from dtree_core.analysis.picking import Chance
from dtree_core.analysis.sample import drawn_rows
from dtree_core.common.arrays import Numbers
from dtree_core.explain import formulas, mixing, sentences
from dtree_core.explain.steps import Block, Cell, Grid, Heading, Label
from dtree_core.explain.words import fixed
from dtree_core.learn.working import Working
from dtree_core.model.impurity import ENTROPY, ERROR, GINI
from dtree_core.model.table import Table
from dtree_core.model.tree import Node
from dtree_core.render import curves, dots, html, scenery
from dtree_core.render.chapter import Chapter
from dtree_core.render.film import Film, Frame, Showing
from dtree_core.render.html import concat, markup
from dtree_core.render.palette import looks

TURNS, DOTS_AT_AN_END = 12, 6


def chapter(node: Node, working: Working) -> Chapter:
    table, scoring = node.tree.table, working.settings.scoring
    telling = mixing.telling(scoring.impurity)
    blocks: list[Block] = [
        Heading(telling.why),
        scenery.illustrated(reason(working), html.blocks(telling.because, table)),
        Heading("The sum, term by term"),
        telling.adding_up,
        term_by_term(working),
        scenery.to_reveal(html.step(formulas.impurity(node.counts, scoring, rows=node.rows), table)),
        sentences.about_the_impurity(node),
        uneven_example(working),
    ]
    told = Chapter(Showing(blind_pick(working), 0), telling.meaning, blocks)
    if len(table.classes) == 1:
        return told
    about = mixing.about_the_curve(node.prediction, scoring.impurity, int(np.count_nonzero(node.counts)))
    what_if: list[Block] = [Heading("What if the mix were different?"), about]
    return replace(told, what_if=what_if, experiment=curves.mix_curve(working), compares_measures=True)


def blind_pick(working: Working) -> Film:
    table, telling = working.table, mixing.telling(working.settings.impurity)
    drawn, chances = drawn_rows(table), picking.chances(working.counts)
    in_bag = scenery.send(drawn.tolist(), "bag")
    frames: list[Frame] = [{**in_bag, "outcome": "", "again": {"data-go": 1}}]
    for turn, rows in enumerate(picking.blind_picks(drawn, table.weights[drawn], TURNS, telling.picks), 1):
        outcome = telling.outcome([(table.row_name(row), chances[table.y[row]]) for row in rows], table)
        frames.append(
            {**in_bag, **scenery.send(rows, "hand"), "outcome": outcome, "again": {"data-go": turn % TURNS + 1}}
        )
    shuffled = np.random.default_rng(3).permutation(drawn).tolist()
    bag = markup(
        '<div class="picking"><div class="bag holder" data-holder="bag">{}</div><div class="hand">'
        '<button type="button" class="film-button" data-key="again">{}</button><span class="holder" data-holder="hand">'
        '</span></div><p class="picked" data-key="outcome" aria-live="polite"></p></div>',
        concat(scenery.traveller(working, row, order) for order, row in enumerate(shuffled)),
        telling.button,
    )
    rows_of_classes = [(chance, [mixing.odds(chance), telling.of_class(chance)]) for chance in _shown(working.counts)]
    reckoning = markup(
        '<div class="reckoning">{}'
        '<p class="total"><span>{}</span> <b class="reveal">{} <small>{}</small></b></p></div>',
        _class_table(working, ["Chance", telling.column], rows_of_classes),
        telling.total,
        fixed(working.impurity),
        telling.unit,
    )
    return Film(
        scenery.scene(
            "blind", working, bag, reckoning, _scale(working), scenery.notes(working, *mixing.heavier_first(table))
        ),
        frames,
    )


def _shown(counts: Numbers) -> list[Chance]:
    chances = picking.chances(counts)
    return [chances[at] for at in formulas.written_out(counts) if at in chances]


def _class_table(working: Working, titles: list[str], rows: list[tuple[Chance, list[str]]]) -> Markup:
    table = working.table
    drawn = drawn_rows(table)
    body = concat(
        markup(
            '<tr data-rows="{}"><td>{}</td>{}</tr>',
            dots.lines(table, drawn[table.y[drawn] == chance.of_class]),
            html.label(chance.of_class, table),
            concat(markup("<td>{}</td>", cell) for cell in cells),
        )
        for chance, cells in rows
    )
    head = concat(markup('<th scope="col">{}</th>', title) for title in ["Class", *titles])
    left_out = sentences.cut_short(len(rows), int(np.count_nonzero(working.counts)), "classes, the commonest")
    notes = concat(markup('<p class="note">{}</p>', note) for note in left_out)
    return markup("<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table>{}", head, body, notes)


def _scale(working: Working) -> Markup:
    """These rows' place between one class alone and an even mix."""
    table = working.table
    classes = np.flatnonzero(working.counts).tolist()
    if len(classes) == 1:
        classes = list(range(len(table.classes)))
    most = working.settings.impurity.of(np.ones(len(classes), dtype=int))
    if not most:
        return Markup()
    pure = [picking.commonest(working.counts)] * DOTS_AT_AN_END
    even = (classes * max(DOTS_AT_AN_END // len(classes), 1))[: formulas.MOST_TERMS]
    return markup(
        '<div class="scale reveal"><div class="rail"><span style="--at:{:.1%}">These rows are here</span></div>'
        "<p><b>0</b> {}<br>One class: you are sure</p><p>{} <b>{}</b><br>An even mix: least sure</p></div>",
        working.impurity / most,
        _shapes(table, pure),
        _shapes(table, even),
        fixed(most),
    )


def _shapes(table: Table, classes: list[int]) -> Markup:
    return concat(dots.boxed(dots.shape(table, of_class)) for of_class in classes)


def term_by_term(working: Working) -> Markup:
    telling = mixing.telling(working.settings.impurity)
    rows = [(one, [mixing.fraction(one), *telling.terms(one)]) for one in _shown(working.counts)]
    return markup('<div class="grid">{}</div>', _class_table(working, ["Chance, p", *telling.term_titles], rows))


def uneven_example(working: Working) -> Markup:
    """The sum for an imagined mix, unless the node's own is uneven already."""
    counts = picking.uneven_mix(working.counts)
    if counts is None:
        return Markup()
    telling = mixing.telling(working.settings.impurity)
    rows: list[list[Cell]] = [
        [Label(one.of_class), mixing.fraction(one), *telling.terms(one)] for one in _shown(counts)
    ]
    total = formulas.impurity(counts, working.settings.scoring, symbols=False)
    example = html.blocks(
        [
            mixing.imagined(counts, working.table),
            Grid(["Class", "Chance, p", *telling.term_titles], rows),
            replace(total, numbers=total.terms, terms="", parts=()),
        ],
        working.table,
    )
    return scenery.folded("See the same sum for an uneven mix", example)


def reason(working: Working) -> Markup:
    """Why the formula has a logarithm, or squares, or the largest chance."""
    return {ENTROPY: _halvings, GINI: _squares, ERROR: _right_and_wrong}[working.settings.impurity](working)


def _halvings(_: Working) -> Markup:
    rungs = (
        markup(
            '<span>{}</span><span class="rung"><i style="width:{:.1%}"></i></span><b>{}</b>',
            "Certain" if chance.p == 1 else mixing.odds(chance),
            chance.p,
            mixing.bits(chance.surprise),
        )
        for chance in (Chance(0, rows, total) for rows, total in ((1, 1), (3, 4), (1, 2), (1, 4), (1, 8)))
    )
    return markup(
        '<div class="halvings"><small>Chance</small><span></span><small>Surprise</small>{}</div>', concat(rungs)
    )


def _squares(working: Working) -> Markup:
    palette, squares, corner = looks(working.table), [], 0.0
    for chance in picking.chances(working.counts).values():
        look = palette[chance.of_class]
        text = look.marker * 2 if chance.p > 0.15 else ""
        style = f"left:{corner:.2%};top:{corner:.2%};width:{chance.p:.2%};height:{chance.p:.2%};--class:{look.colour}"
        squares.append(markup('<i style="{}">{}</i>', style, text))
        corner += chance.p
    return markup(
        '<div class="centred"><div class="squares">{}</div>'
        '<p class="note">The striped part, where the picks differ, is {}.</p></div>',
        concat(squares),
        fixed(working.impurity),
    )


def _right_and_wrong(working: Working) -> Markup:
    palette = looks(working.table)
    parts = (
        markup(
            '<i class="{}" style="width:{:.2%};--class:{}">{}</i>',
            "right" if chance.is_commonest else "wrong",
            chance.p,
            palette[chance.of_class].colour,
            f"{palette[chance.of_class].marker} {fixed(chance.p)}" if chance.p > 0.2 else "",
        )
        for chance in sorted(picking.chances(working.counts).values(), key=lambda chance: not chance.is_commonest)
    )
    return markup(
        '<div class="centred"><div class="right-and-wrong">{}</div>'
        '<p class="note">The striped part, where you are wrong, is {}.</p></div>',
        concat(parts),
        fixed(working.impurity),
    )
