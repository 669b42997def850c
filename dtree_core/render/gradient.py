"""Gradient boosting's pictures. They are HTML, so that a narrow screen lays them out anew: see gradient.css."""

from collections.abc import Iterable

from markupsafe import Markup

from dtree_core.analysis.gradient import own_errors
from dtree_core.analysis.gradient_lineup import Lineup
from dtree_core.analysis.gradient_trial import Trial
from dtree_core.analysis.ruler import Ruler
from dtree_core.common.arrays import Floats
from dtree_core.common.phrases import capital
from dtree_core.explain import dots as about_dots
from dtree_core.explain.gradient import story, sums
from dtree_core.learn.gradient import GradientBoost
from dtree_core.model.table import Table
from dtree_core.render import dots, html, scenery
from dtree_core.render.film import Film, Frame
from dtree_core.render.html import concat, markup

SECONDS_IN_ALL, QUICKEST, SLOWEST = 20, 0.15, 1.6  # for playing, and for one round
TALLEST = 4  # times the first guess's error; a curve that goes higher leaves the chart


def film(model: GradientBoost, total: int) -> Film:
    """Frame k is round k: the residuals with its tree, and the prediction once a part of that tree is added."""
    table, lineup = model.table, Lineup.of(model, total)
    ruler = Ruler([0, 0.5, 1]) if table.classes else Ruler.around([lineup.aims, *lineup.predicted], 5)
    reaches, errors = lineup.reaches(), own_errors(model)
    frames: list[Frame] = []
    for number, reach in enumerate(reaches):
        around_zero = Ruler([-reach, 0, reach])
        heights = (
            _heights("r", lineup.residuals(number), around_zero),
            _heights("t", lineup.fitted[number], around_zero),
            _heights("p", lineup.predicted[number], ruler),
            _heights("b", lineup.predicted[max(number - 1, 0)], ruler),
        )
        frames.append(
            {
                "said": story.in_round(model, number, total),
                "heights": {"style": ";".join(heights), "data-started": number > 0},
                "reach": scenery.marks(around_zero),
                "zoom": "(magnified)" if reach < reaches[0] else "",
                "round": f"The tree of round {number}" if number else "Before any tree",
                "sums": html.printed(story.what_it_adds(model, number, total), table),
                "error": sums.error_figure(errors[number], table),
                "error-bar": {"style": f"width:{errors[number] / (errors.max() or 1):.1%}"},
            }
        )
    picture = markup(
        '<div class="boosting gradient {}"><div class="telling"><div data-controls></div>'
        '<p data-key="said" aria-live="polite"></p></div><div class="halves">'
        '<div class="picture" data-key="heights">{}{}</div><div class="reasons compact">'
        '<h2 class="minor" data-key="round"></h2><div data-key="sums"></div>'
        '<p class="missed">{} <b data-key="error"></b><span><i data-key="error-bar"></i></span></p>'
        '<p class="note">{} {}</p></div></div></div>',
        "named" if scenery.is_named(table) else "crowded",
        _residuals(lineup, table),
        _predictions(lineup, table, total, ruler),
        capital(sums.error_name(table)),
        story.what_the_error_is(table),
        about_dots.sample(len(lineup.rows), len(table.counted_rows)),
    )
    return Film(picture, frames, controls=True, seconds=min(max(SECONDS_IN_ALL / model.rounds, QUICKEST), SLOWEST))


def _heights(letter: str, amounts: Floats, ruler: Ruler) -> str:
    """Each row's, in thousandths of the chart."""
    return ";".join(f"--{letter}{at}:{ruler.place(amount) * 1000:.0f}" for at, amount in enumerate(amounts.tolist()))


def _residuals(lineup: Lineup, table: Table) -> Markup:
    styles = (f"--dot-at:var(--r{at});--stem-to:500;{_line('t', at)}" for at in range(len(lineup.rows)))
    title = markup('The residuals <span data-key="zoom"></span> <small class="line-key">The tree</small>')
    marks = markup('<div class="upright" data-key="reach"></div>')
    return _chart("residuals", title, marks, _rows(lineup, table, styles), *_foot(lineup, table))


def _predictions(lineup: Lineup, table: Table, total: int, ruler: Ruler) -> Markup:
    styles = (
        f"--dot-at:{ruler.place(aim) * 1000:.0f};--stem-to:var(--p{at});--was:var(--b{at});{_line('p', at)}"
        for at, aim in enumerate(lineup.aims.tolist())
    )
    title = markup(
        '{} <small class="line-key">Prediction</small> <small class="line-key was">A round ago</small>',
        story.what_is_predicted(table, total),
    )
    return _chart("predictions", title, _upright(ruler), _rows(lineup, table, styles), *_foot(lineup, table))


def _line(letter: str, at: int) -> str:
    """A row's part of a line of steps, which rises or falls to it from the row before."""
    return f"--line-at:var(--{letter}{at});--line-from:var(--{letter}{max(at - 1, 0)})"


def _rows(lineup: Lineup, table: Table, styles: Iterable[str]) -> Markup:
    return concat(
        markup(
            '<div style="--x:{:.2%};--from:{:.2%};--to:{:.2%};{}">'
            '<i class="was"></i><i class="stem"></i><i class="riser"></i><i class="level"></i>{}</div>',
            place,
            start,
            stop,
            style,
            dots.boxed(dots.dot(table, row, scenery.is_named(table))),
        )
        for row, place, start, stop, style in zip(
            lineup.rows.tolist(), lineup.places, *lineup.stretches(), styles, strict=True
        )
    )


def _foot(lineup: Lineup, table: Table) -> tuple[Ruler | None, str]:
    return lineup.ruler, lineup.along.name if lineup.along else story.order_of_rows(table)


def _upright(ruler: Ruler) -> Markup:
    return markup('<div class="upright">{}</div>', scenery.marks(ruler))


def _chart(kind: str, title: Markup, upright: Markup, drawing: Markup, along: Ruler | None, name: str) -> Markup:
    return markup(
        '<figure class="round-chart {}"><figcaption>{}</figcaption>{}<div class="drawing">{}</div>'
        '<div class="along">{}</div><small>{}</small></figure>',
        kind,
        title,
        upright,
        drawing,
        scenery.marks(along) if along else "",
        name,
    )


def curves(found: Trial, table: Table) -> Markup:
    """The error after each round, on the training rows and on the held-out rows."""
    first = max(found.training[0], found.held_out[0])
    ruler = Ruler.around([0, min(max(found.training.max(), found.held_out.max()), TALLEST * first) or 1], 5)
    along = Ruler.around([0, found.rounds], min(found.rounds, 6))

    def curve(kind: str, errors: Floats) -> Markup:
        points = (f"{along.place(at):.4f},{1 - ruler.place(error):.4f}" for at, error in enumerate(errors.tolist()))
        return markup('<polyline class="{}" points="{}"/>', kind, " ".join(points))

    drawing = markup(
        '<svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label="{}">{}{}</svg>'
        '<b class="lowest" style="--x:{:.2%};--y:{:.2%}"></b>',
        str(story.verdict(found)),
        curve("training", found.training),
        curve("held-out", found.held_out),
        along.place(found.best),
        ruler.place(found.held_out[found.best]),
    )
    title = markup(
        '{}{} <small class="line-key">Held-out rows</small> <small class="line-key was">Training rows</small>',
        capital(story.mean_error_name(table)),
        ", on made-up rows" if found.source == "made up" else "",
    )
    return _chart("curves", title, _upright(ruler), drawing, along, "Rounds")
