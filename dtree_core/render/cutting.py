"""Step 3's first picture: a question to try, with its heaps and figures."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from dtree_core.analysis.heaps import MOST_HEAPS, Heap, drop_of, heaps_of, set_aside
from dtree_core.analysis.sample import drawn_rows
from dtree_core.analysis.trials import Trials, in_order, places
from dtree_core.common.phrases import capital
from dtree_core.explain import cutting, sentences, words
from dtree_core.explain.words import cell, figure
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import Which
from dtree_core.render import dots, html, scenery
from dtree_core.render.contest import bar_width
from dtree_core.render.film import Film, Frame
from dtree_core.render.html import concat, markup
from dtree_core.render.levels import Levels

LONGEST_VALUE = 5  # that is written under each dot of a line


def one_cut(working: Working, trials: Trials) -> Film:
    """A frame for each of the questions. Classes fall into heaps, and a quantity stays on a plot above them."""
    table, drawn = working.table, drawn_rows(working.table)
    splits = [working.ask(question) for question in trials.questions]
    column, aside = table.columns[splits[0].question.feature], set_aside(splits[0], drawn)
    scored = [row for row in drawn.tolist() if row not in aside]
    lined_up = in_order(column, drawn[~column.blank[drawn]]).tolist()
    stops = places(column, lined_up, trials.thresholds).tolist() if trials.thresholds else []
    plot = None if table.classes else Levels(working, lined_up if stops else scored)

    frames = []
    for at, split in enumerate(splits):
        heaps = heaps_of(split, working.settings.impurity, drawn)
        frame = dict(_frame(working, split, heaps))
        if stops:
            frame["knife"] = {"style": f"--at:{stops[at]:.2%}"}
        else:
            frame |= {f"value-{one}": {"aria-pressed": one == at} for one in range(len(splits))}
        if plot:
            frame |= plot.at_cut(split, heaps, stops[at]) if stops else plot.in_columns(split, heaps)
        frames.append(frame)

    many = min(len(splits[0].counts), MOST_HEAPS)
    plotted = plot.picture(many) if plot else Markup()
    chooser = _line(working, trials, lined_up, plotted) if stops else _values(working, trials) + plotted
    sorting = chooser + _heaps(working, many, [row for row in scored if not (plot and row in plot.rows)])
    picture = scenery.scene(
        "cutting plotted" if plot else "cutting",
        working,
        plot.with_room(sorting) if plot else sorting,
        _set_aside(working, splits[0], aside),
        _figures(working, splits[0]),
        scenery.notes(working, shades=False),
    )
    return Film(picture, frames, stops)


def _heaps(working: Working, many: int, rows: list[int]) -> Markup:
    heap = (
        '<div class="heap" data-key="heap-{0}" tabindex="0"><p class="heap-name" data-key="title-{0}"></p>{1}'
        '<details><summary data-key="impurity-{0}"></summary><p data-key="working-{0}"></p></details></div>'
    )
    holder = '<div class="holder" data-holder="{0}">{1}<span class="also" data-key="also-{0}"></span></div>'
    ordered = scenery.by_target(working.table, rows)
    travellers = concat(scenery.traveller(working, row, order) for order, row in enumerate(ordered))
    heaps = (markup(heap, at, markup(holder, at, "" if at else travellers) if rows else "") for at in range(many))
    return markup('<div class="heaps">{}</div>', concat(heaps))


def _set_aside(working: Working, split: Split, rows: list[int]) -> Markup:
    if not split.blank_weight:
        return Markup()
    return markup(
        '<div class="aside" data-rows="{}"><div class="holder">{}</div><p>{}</p></div>',
        dots.lines(working.table, rows),
        scenery.heaped(working, rows),
        cutting.set_aside(split),
    )


def _figures(working: Working, split: Split) -> Markup:
    """A feature has the same blanks whichever question is asked, so only what is left changes."""
    scoring = working.settings.scoring
    drop = markup(
        "<p><small>{0} before</small><b>{1}</b></p><span>−</span>"
        '<p><small>{0} after</small><b data-key="left"></b></p>',
        capital(scoring.impurity.name),
        figure(drop_of(split, working).before, working),
    )
    if split.blank_weight:
        share = cutting.known_share(split)
        drop = markup("<span>(</span>{}<span>) ×</span><p><small>With a value</small><b>{}</b></p>", drop, share)
    return markup(
        '<div class="figures"><div>{}<span data-key="relation"></span>'
        '<p class="gain"><small>{}</small><b class="reveal" data-key="gain"></b></p></div>'
        '<p class="sum" data-key="sum"></p></div>',
        drop,
        capital(scoring.gain_name),
    )


def _frame(working: Working, split: Split, heaps: Sequence[Heap]) -> Frame:
    impurity, asked = working.settings.impurity, cutting.asks(split.question, working)
    frame: dict[str, dict[str, object] | str] = {
        **scenery.send_to_heaps(heaps),
        "asked": asked,
        "track": {"aria-valuetext": f"{asked}: gain {figure(split.gain, working)}"},
        "left": figure(drop_of(split, working).after, working),
        "sum": f"{capital(impurity.name)} after: {cutting.what_is_left(heaps, working)}",
        "relation": cutting.relation(split, working),
        "gain": figure(split.gain, working),
        "bar": {"style": bar_width(split, working)},
    }
    for at, heap in enumerate(heaps):
        contents = scenery.contents(
            heap, split, working, brief=int(np.count_nonzero(heap.counts)) > 2 or len(heaps) > 3
        )
        frame[f"heap-{at}"] = {"data-rows": dots.lines(working.table, heap.drawn)}
        frame[f"title-{at}"] = markup("<b>{}</b> {}", cutting.heap_title(heap, split.question), contents)
        frame[f"also-{at}"] = scenery.undrawn(heap, split)
        measure = capital(impurity.name) if len(heap.branches) == 1 else f"Average {impurity.name}"
        frame[f"impurity-{at}"] = markup(
            "<small>{}</small> <span>{} <b>{}</b></span>",
            cutting.heap_size(heap, split),
            measure,
            figure(heap.impurity, working),
        )
        lines = cutting.worked_out(heap, split, working.settings.scoring)
        frame[f"working-{at}"] = concat(
            (line if of_class is None else html.label(of_class, working.table, line) for of_class, line in lines),
            "<br>",
        )
    return frame


def _line(working: Working, trials: Trials, lined_up: list[int], plot: Markup) -> Markup:
    """The rows in order of value: on the plot, if there is one, or else on the line itself."""
    column = working.table.columns[trials.questions[0].feature]
    values = [cell(column.value(row)) for row in lined_up]
    has_values = scenery.is_named(working.table) and all(len(value) <= LONGEST_VALUE for value in values)
    stands = (
        markup(
            "<span>{}<small>{}</small></span>", "" if plot else scenery.dot(working, row), value if has_values else ""
        )
        for row, value in zip(lined_up, values, strict=True)
    )
    low, high = ("", "") if has_values else (cell(column.distinct[0]), cell(column.distinct[-1]))
    return markup(
        '<div class="line" data-track data-key="track" aria-label="Your cut of {}"><div class="knife" data-key="knife">'
        '<b><span data-key="asked"></span>?</b><i></i></div>{}<div class="stands">{}</div></div>'
        '<p class="ends"><span>{}</span><span>{}</span><span>{}</span></p>',
        column.name,
        plot,
        concat(stands),
        low,
        cutting.how_to_try(trials.questions[0], working),
        high,
    )


def _values(working: Working, trials: Trials) -> Markup:
    first = trials.questions[0]
    asking = '<p class="asking"><b><span data-key="asked"></span>?</b></p>{}<p class="ends">{}</p>'
    if trials.values:  # the page has the set's own chooser
        return markup(asking, "", cutting.about_the_levels(working))
    if isinstance(first, Which):
        return markup(asking, "", cutting.how_to_try(first, working))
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
    chooser = markup('<div class="values">{}</div>', concat(buttons))
    return markup(asking, chooser, " ".join([cutting.how_to_try(first, working), *left_out]))
