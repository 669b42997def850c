"""Step 5's pictures: each branch as a bar, as wide as its share of the rows and as tall as its impurity."""

from collections.abc import Sequence

from markupsafe import Markup

from dtree_core.analysis.heaps import Heap, drop_of, heaps_of, plain_average
from dtree_core.analysis.sample import drawn_rows
from dtree_core.common.phrases import capital, count
from dtree_core.explain import cutting, formulas, weighting, words
from dtree_core.explain.words import figure
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.tree import Node
from dtree_core.render import dots, html, scenery
from dtree_core.render.film import Film
from dtree_core.render.html import concat, markup

NARROWEST_LABELLED = 0.19  # of the width


def gains(working: Working, own: Split, other: Split | None) -> Film:
    """The node's own split and, where that cannot show weighting, another beside it."""
    titled = [("The tree's question", own)]
    if other and other is not own:
        titled.append((weighting.rival_title(other, own, working), other))
    top = _top(working, [split for _, split in titled])
    panels = [_gain(working, split, title, top) for title, split in titled]
    return Film(scenery.scene("weighting", working, *panels) + scenery.notes(working))


def averages(working: Working, split: Split) -> Film:
    """One split twice: with its branches taken as equal, and as they are."""
    impurity = working.settings.impurity
    heaps = _heaps(working, split)
    top = max(heap.impurity for heap in heaps)
    as_equals = [heap._replace(share=1 / len(heaps)) for heap in heaps]
    plain_sum = f"({' + '.join(figure(heap.impurity, working) for heap in heaps)}) ÷ {len(heaps)}"
    panels = (
        markup(
            '<figure><figcaption>{}</figcaption><div class="chart">{}{}</div>{}<p class="sum">{}</p></figure>',
            title,
            _bars(working, bars, top),
            _level(working, "after", "Average", level, top),
            _feet(working, split, bars),
            arithmetic,
        )
        for title, bars, level, arithmetic in (
            (
                markup("<b>✗ Plain:</b> every branch counts the same"),
                as_equals,
                plain_average(split, impurity),
                plain_sum,
            ),
            (
                markup("<b>✓ Weighted:</b> every row counts the same"),
                heaps,
                impurity.left_by(split.counts),
                cutting.what_is_left(heaps, working),
            ),
        )
    )
    return Film(scenery.scene("weighting averages", working, *panels))


def _heaps(working: Working, split: Split) -> list[Heap]:
    return heaps_of(split, working.settings.impurity, drawn_rows(working.table))


def _top(working: Working, splits: Sequence[Split]) -> float:
    """A branch can be more mixed than its parent."""
    befores = [drop_of(split, working).before for split in splits]
    return max(*befores, *(heap.impurity for split in splits for heap in _heaps(working, split))) or 1.0


def _gain(working: Working, split: Split, title: str, top: float) -> Markup:
    heaps, drop = _heaps(working, split), drop_of(split, working)
    remarks = filter(None, [weighting.left_out(split), weighting.at_its_best(split, working)])
    return markup(
        '<figure><figcaption>{}: <b>{}</b></figcaption><div class="chart">{}{}{}'
        '<i class="drop" style="bottom:{:.1%};height:{:.1%}"></i></div>{}'
        '<p class="sum reveal">{} {} <b class="result">{}</b></p>{}</figure>',
        title,
        words.asks(split.question, working.whole),
        _bars(working, heaps, top),
        _level(working, "before", "Before", drop.before, top),
        _level(working, "after", "After", drop.after, top),
        drop.after / top,
        drop.size / top,
        _feet(working, split, heaps),
        capital(working.settings.scoring.gain_name),
        weighting.discount(split, working),
        figure(split.gain, working),
        concat(markup('<p class="better reveal">{}</p>', remark) for remark in remarks),
    )


def _bars(working: Working, heaps: Sequence[Heap], top: float) -> Markup:
    return concat(
        markup(
            '<span class="block" data-rows="{}" style="width:{:.2%};height:{:.1%}">{}</span>',
            dots.lines(working.table, heap.drawn),
            heap.share,
            heap.impurity / top,
            markup("<b>{}</b>", figure(heap.impurity, working)) if heap.share >= NARROWEST_LABELLED else "",
        )
        for heap in heaps
    )


def _level(working: Working, kind: str, name: str, value: float, top: float) -> Markup:
    return markup(
        '<p class="level {}" style="bottom:{:.1%}"><span>{} <b>{}</b></span></p>',
        kind,
        value / top,
        name,
        figure(value, working),
    )


def _feet(working: Working, split: Split, heaps: Sequence[Heap]) -> Markup:
    feet = (
        markup(
            '<div style="flex-grow:{:.3f}" data-rows="{}" tabindex="0">'
            '<b>{}</b> <small>{}</small> <small>{}</small><div class="holder">{}{}</div></div>',
            100 * heap.share,
            dots.lines(working.table, heap.drawn),
            cutting.heap_title(heap, split.question),
            cutting.heap_size(heap, split),
            f"height {figure(heap.impurity, working)}" if heap.share < NARROWEST_LABELLED else "",
            scenery.heaped(working, heap.drawn),
            scenery.undrawn(heap, split),
        )
        for heap in heaps
    )
    return markup('<div class="feet">{}</div>', concat(feet))


def branch_working(child: Node, split: Split, working: Working) -> Markup:
    """Of the branch's rows that the question was scored on, which leaves out the pieces of shared blanks."""
    table, scoring = working.whole, working.settings.scoring
    group = formulas.Group.in_branch(split, child.branch, working.rows)
    if table.classes:
        contents = html.mix(group.counts, table)
        shares = html.blocks(formulas.shares(group.counts, table, group.lit), table)
        sums = markup('<div class="abreast">{}</div>', shares)
    else:
        contents = markup("{}", count(group.size, "row"))
        sums = html.step(formulas.mean(group, symbols=False), table)
    impurity = html.step(formulas.impurity(group, scoring, symbols=False), table)
    return markup("<p><b>{}</b> &ensp;{}</p>{}{}", words.arrival(child), contents, sums, impurity)
