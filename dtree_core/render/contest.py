"""Step 3's contest: a bar for each question, and the gaps that settle a tie."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from dtree_core.analysis.heaps import MOST_HEAPS
from dtree_core.analysis.sample import drawn_rows
from dtree_core.analysis.trials import Trials
from dtree_core.common.arrays import how_far
from dtree_core.explain import contest, cutting, sentences, words
from dtree_core.explain.words import figure, fixed
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import AtMost, Question
from dtree_core.render import scenery
from dtree_core.render.film import Film
from dtree_core.render.html import concat, markup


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
            concat((_bar(split, working) if split else own for split in entries), " "),
        )
    return replace(cut, picture=picture)


def best_questions(working: Working, offers: Sequence[Split], taken: Question | None) -> Markup:
    """A bar for each feature's best question."""
    bars = []
    for offer in offers:
        remarks = [f"gain ratio {contest.score(offer, working)}"] if working.settings.by_ratio else []
        if offer.question == taken:
            remarks.append("✓ chosen")
        bars.append(_bar(offer, working, " · ".join(remarks), offer.question == taken))
    return markup('<ul class="contest reveal">{}</ul>', concat(bars, " "))


def _bar(split: Split, working: Working, remark: str = "", is_marked: bool = False) -> Markup:
    return markup(
        '<li class="{}"><span>{}</span> <span class="meter"><i style="{}"></i></span> <b>{}</b> <small>{}</small></li>',
        "marked" if is_marked else "",
        cutting.asks(split.question, working),
        bar_width(split, working),
        figure(split.gain, working),
        remark,
    )


def bar_width(split: Split, working: Working) -> str:
    """A full bar is a perfect split."""
    return f"width:{min(split.gain / (working.impurity or 1), 1):.1%}"


def gaps(working: Working) -> Markup:
    """Each tied cut on its feature's true scale, with the empty room around it shaded."""
    table, strips = working.table, []
    drawn = drawn_rows(table)
    for split in working.tied[:MOST_HEAPS]:
        if not isinstance(split.question, AtMost):
            continue
        column = table.columns[split.question.feature]
        ends = sentences.extent(column.name, working)
        low, _ = sentences.neighbours(split.question, working)
        known = drawn[~column.blank[drawn]]
        start, *along = how_far(np.append(low, column.values[known]), *ends)
        marks = (
            markup('<span style="left:{:.1%}">{}</span>', at, scenery.dot(working, row, named=False))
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
            figure(gain, working),
        )
        for question, gain in zip(trials.questions, trials.gains, strict=True)
    )
    first, last = (words.cut(trials.questions[end], working.whole) for end in (0, -1))
    return markup(
        '<div class="profile"><strong>{}</strong><div>{}</div><p class="ends"><span>{}</span><span>{}</span></p></div>',
        trials.questions[0].feature + (f": its best {len(trials.questions)} sets" if trials.values else ""),
        concat(columns),
        first,
        last,
    )
