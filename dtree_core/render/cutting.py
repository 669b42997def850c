"""Step 3's pictures: a cut to drag, with its heaps and figures, and the contest as bars."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from dtree_core.analysis.heaps import MOST_HEAPS, heaps_of
from dtree_core.analysis.sample import drawn_rows
from dtree_core.analysis.trials import Trials, in_order, places
from dtree_core.common.arrays import Ints
from dtree_core.common.phrases import capital
from dtree_core.explain import contest, cutting, formulas, sentences, words
from dtree_core.explain.words import cell, fixed
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import AtMost, Question, Which
from dtree_core.render import dots, html, scenery
from dtree_core.render.film import Film, Frame
from dtree_core.render.html import concat, markup

LONGEST_VALUE = 5  # that is written under each dot of a line


def one_cut(working: Working, trials: Trials) -> Film:
    """A frame for each of the questions."""
    table, first = working.table, trials.questions[0]
    drawn = drawn_rows(table)
    chooser, stops = _line(working, trials, drawn) if trials.thresholds else (_values(working, trials), [])
    frames = []
    for at, question in enumerate(trials.questions):
        frame = dict(_frame(working, working.ask(question), drawn))
        if stops:
            frame["knife"] = {"style": f"--at:{stops[at]:.2%}"}
        else:
            frame |= {f"value-{one}": {"aria-pressed": one == at} for one in range(len(trials.questions))}
        frames.append(frame)

    heap = (
        '<div class="heap" data-key="heap-{0}" tabindex="0"><p class="heap-name" data-key="title-{0}"></p>'
        '<div class="holder" data-holder="{0}">{1}</div><details><summary data-key="impurity-{0}"></summary>'
        '<p data-key="working-{0}"></p></details></div>'
    )
    travellers = concat(scenery.traveller(table, row, table.y[row]) for row in drawn.tolist())
    many = min(len(first.categories), MOST_HEAPS) if isinstance(first, Which) else 2
    heaps = concat(markup(heap, at, "" if at else travellers) for at in range(many))
    scoring = working.settings.scoring
    figures = markup(
        '<div class="heaps">{0}</div><div class="figures"><p><small>{1} before</small><b>{2}</b></p><span>−</span>'
        '<p><small>{1} after</small><b data-key="left"></b></p><span data-key="relation"></span>'
        '<p class="gain"><small>{3}</small><b class="reveal" data-key="gain"></b></p>'
        '<p class="sum" data-key="sum"></p></div>',
        heaps,
        capital(scoring.impurity.name),
        fixed(working.impurity),
        capital(scoring.gain_name),
    )
    return Film(scenery.scene("cutting", table, chooser, figures, scenery.sample_note(table)), frames, stops)


def _frame(working: Working, split: Split, drawn: Ints) -> Frame:
    impurity = working.settings.impurity
    heaps, asked = heaps_of(split, impurity, drawn), words.asks(split.question, working.whole)
    left = impurity.left_by(split.counts)
    frame: dict[str, dict[str, object] | str] = {
        **scenery.send_to_heaps(heaps),
        "asked": asked,
        "track": {"aria-valuetext": f"{asked}: gain {fixed(split.gain)}"},
        "left": fixed(left),
        "sum": f"{capital(impurity.name)} after: {cutting.what_is_left(heaps)}",
        "relation": "=" if formulas.adds_up(working.impurity, split.gain) else "≈",
        "gain": fixed(split.gain),
        "bar": {"style": _width(split, working)},
    }
    for at, heap in enumerate(heaps):
        mix = html.mix(heap.counts, working.table, brief=int(np.count_nonzero(heap.counts)) > 2 or len(heaps) > 3)
        frame[f"heap-{at}"] = {"data-rows": dots.lines(working.table, heap.drawn)}
        frame[f"title-{at}"] = markup("<b>{}</b> {}", cutting.heap_title(heap, split.question), mix)
        measure = capital(impurity.name) if len(heap.branches) == 1 else f"Average {impurity.name}"
        frame[f"impurity-{at}"] = markup(
            "<small>{:,} of {:,} rows</small> {} <b>{}</b>",
            heap.size,
            len(working.table),
            measure,
            fixed(heap.impurity),
        )
        lines = cutting.worked_out(heap, working.settings.scoring)
        frame[f"working-{at}"] = concat(
            (line if of_class is None else html.label(of_class, working.table, line) for of_class, line in lines),
            "<br>",
        )
    return frame


def _line(working: Working, trials: Trials, drawn: Ints) -> tuple[Markup, list[float]]:
    """The rows in order of value, and each cut's place among them."""
    table = working.table
    column = table.columns[trials.questions[0].feature]
    lined_up = in_order(column, drawn[~column.blank[drawn]])
    values = [cell(column.value(row)) for row in lined_up]
    has_values = scenery.is_named(table) and all(len(value) <= LONGEST_VALUE for value in values)
    stands = (
        markup("<span>{}<small>{}</small></span>", scenery.dot(table, row), value if has_values else "")
        for row, value in zip(lined_up.tolist(), values, strict=True)
    )
    low, high = ("", "") if has_values else (cell(column.distinct[0]), cell(column.distinct[-1]))
    picture = markup(
        '<div class="line" data-track data-key="track" aria-label="Your cut of {0}">'
        '<div class="knife" data-key="knife">'
        '<b><span data-key="asked"></span>?</b><i></i></div><div class="stands">{1}</div></div>'
        '<p class="ends"><span>{2}</span>'
        "<span>The rows are in order of {0}. This cut starts as a guess: drag it.</span><span>{3}</span></p>",
        column.name,
        concat(stands),
        low,
        high,
    )
    return picture, places(column, lined_up, trials.thresholds).tolist()


def _values(working: Working, trials: Trials) -> Markup:
    first = trials.questions[0]
    if isinstance(first, Which):
        return markup(
            '<p class="asking"><b>{}?</b></p><p class="ends">Each value gets a branch of its own.</p>', first.feature
        )
    buttons = (
        markup(
            '<button type="button" class="film-button" data-go="{0}" data-key="value-{0}">{1}</button>',
            at,
            words.cut(question, working.whole).removeprefix("= "),
        )
        for at, question in enumerate(trials.questions)
    )
    values = len(working.sweep(first.feature).gain)
    left_out = sentences.cut_short(len(trials.questions), values, "values, those of highest gain")
    return markup(
        '<p class="asking"><b><span data-key="asked"></span>?</b></p>'
        '<div class="values">{}</div><p class="ends">{}</p>',
        concat(buttons),
        " ".join(["Choose a value to ask about.", *left_out]),
    )


def with_contest(cut: Film, working: Working, entries: Sequence[Split | None]) -> Film:
    """The film, over a bar for each feature's question. None stands for the film's own, whose bar follows the drag."""
    scoring = working.settings.scoring
    picture = cut.picture + markup('<div class="tutor key"><p>{}</p></div>', cutting.meaning(scoring))
    if len(entries) > 1:
        own = markup(
            '<li class="marked"><span data-key="asked"></span> <span class="meter"><i data-key="bar"></i></span> '
            '<b data-key="gain"></b></li>'
        )
        picture += markup(
            '<h2>First guesses</h2><p>{}</p><ul class="contest reveal">{}</ul>',
            cutting.about_first_guesses(scoring),
            concat((_bar(split, working, fixed(split.gain)) if split else own for split in entries), " "),
        )
    return replace(cut, picture=picture)


def best_questions(working: Working, offers: Sequence[Split], taken: Question | None) -> Markup:
    """A bar for each feature's best question."""
    bars = []
    for offer in offers:
        remarks = [f"gain ratio {contest.score(offer, working)}"] if working.settings.by_ratio else []
        if offer.question == taken:
            remarks.append("✓ chosen")
        bars.append(_bar(offer, working, fixed(offer.gain), " · ".join(remarks), offer.question == taken))
    return markup('<ul class="contest reveal">{}</ul>', concat(bars, " "))


def _bar(split: Split, working: Working, figure: str, remark: str = "", is_marked: bool = False) -> Markup:
    return markup(
        '<li class="{}"><span>{}</span> <span class="meter"><i style="{}"></i></span> <b>{}</b> <small>{}</small></li>',
        "marked" if is_marked else "",
        words.asks(split.question, working.whole),
        _width(split, working),
        figure,
        remark,
    )


def _width(split: Split, working: Working) -> str:
    """A full bar is a perfect split."""
    return f"width:{split.gain / (working.impurity or 1):.1%}"


def gaps(working: Working) -> Markup:
    """Each tied cut on its feature's true scale, with the empty room around it shaded."""
    table, strips = working.table, []
    drawn = drawn_rows(table)
    for split in working.tied[:MOST_HEAPS]:
        if not isinstance(split.question, AtMost):
            continue
        column = table.columns[split.question.feature]
        ends = working.whole.columns[column.name].distinct[[0, -1]] / 2  # halved, so that no distance overflows
        low, _ = sentences.neighbours(split.question, working)
        known = drawn[~column.blank[drawn]]
        start, *along = (np.append(low, column.values[known]) / 2 - ends[0]) / max(ends[1] - ends[0], 5e-324)
        marks = (
            markup('<span style="left:{:.1%}">{}</span>', at, dots.boxed(dots.dot(table, row, named=False)))
            for row, at in zip(known.tolist(), along, strict=True)
        )
        strips.append(
            markup(
                '<li class="{}"><span>{}</span> <span class="strip"><i style="left:{:.1%};width:{:.1%}"></i>{}</span> '
                "<small>gap {} =</small> <b>{}</b></li>",
                "marked" if split is working.tied[0] else "",
                words.asks(split.question, working.whole),
                start,
                split.gap,
                concat(marks),
                cutting.gap_division(split.question, working),
                fixed(split.gap),
            )
        )
    if not strips:
        return Markup()
    return markup(
        '<div class="reveal"><ul class="contest gaps">{}</ul><p class="note">{}</p></div>',
        concat(strips, " "),
        cutting.GAPS,
    )


def gain_at_each(working: Working, trials: Trials) -> Markup:
    """A column for each question tried, at even steps."""
    columns = (
        markup(
            '<i style="height:{:.1%}" title="{}: {}"></i>',
            gain / (working.impurity or 1),
            words.asks(question, working.whole),
            fixed(gain),
        )
        for question, gain in zip(trials.questions, trials.gains, strict=True)
    )
    first, last = (words.cut(trials.questions[end], working.whole) for end in (0, -1))
    return markup(
        '<div class="profile"><strong>{}</strong><div>{}</div><p class="ends"><span>{}</span><span>{}</span></p></div>',
        trials.questions[0].feature,
        concat(columns),
        first,
        last,
    )
