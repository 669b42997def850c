"""Figures as labelled bars."""

from collections.abc import Iterable

from markupsafe import Markup

from dtree_core.render.html import concat, markup


def bars(rows: Iterable[tuple[str, float, str]], most: float) -> Markup:
    """Each row is a name, a value, and that value as it is written."""
    row = '<span>{}</span><span class="track"><i style="width:{:.1%}"></i></span><b>{}</b>'
    return markup(
        '<div class="bars">{}</div>',
        concat(markup(row, name, max(value, 0) / (most or 1), shown) for name, value, shown in rows),
    )
