"""The bars above and below every page, as HTML. `assets/shell.js` gives each `data-to` link its address."""

from functools import cache

from markupsafe import Markup

from dtree_core.render.html import concat, markup
from pages.ui.contents import BEYOND, HOME, STEPS, Entry

ROAD = [HOME, *STEPS]
LOGO = Markup(
    '<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M12 6 6 18M12 6l6 12"/>'
    '<circle cx="12" cy="6" r="3.4"/><circle cx="6" cy="18" r="3.4"/><circle cx="18" cy="18" r="3.4"/></svg>'
)


@cache
def top(here: Entry, presenting: bool, is_quantity: bool) -> Markup:
    home = _link(HOME, markup("{}<span>Home</span>", LOGO), "home", here)
    switch = markup(
        '<button class="present" role="switch" aria-checked="{}"><i></i>Present</button>', str(presenting).lower()
    )
    groups = concat(_group(title, entries, here) for title, entries in BEYOND.items())
    return markup(
        '<button class="skip">Skip to the page</button>'
        '{0}<ol aria-label="The eight steps">{1}</ol><details class="more"><summary>'
        '<span>{2}</span></summary><div class="menu"><div class="spare">{0}{3}</div>{4}</div></details>{3}',
        home,
        concat(_step(step, here, is_quantity) for step in STEPS),
        "More" if here in ROAD else markup("More: <b>{}</b>", here.short),
        switch,
        groups,
    )


def _step(step: Entry, here: Entry, is_quantity: bool) -> Markup:
    number = ROAD.index(step)
    is_done = here in ROAD[number + 1 :]
    link = _link(step, markup("<b>{}</b> <span>{}</span>", number, step.label(is_quantity)), here=here)
    return markup('<li class="{}">{}</li>', "here" if step == here else "done" if is_done else "", link)


def _group(title: str, entries: list[Entry], here: Entry) -> Markup:
    links = (_link(one, markup("<b>{}</b> <small>{}</small>", one.short, one.about), here=here) for one in entries)
    return markup('<div role="group" aria-label="{0}"><p>{0}</p>{1}</div>', title, concat(links))


@cache
def bottom(here: Entry, last_on_road: Entry, is_quantity: bool) -> Markup:
    return markup(
        '<div>{}</div><p class="place">{}</p><div><button class="table-switch">Table</button>{}</div>',
        _back(here, last_on_road),
        _place(here),
        _onward(here, is_quantity),
    )


def _back(here: Entry, last_on_road: Entry) -> Markup:
    if here == HOME:
        return Markup()
    if here in STEPS:
        return _link(ROAD[ROAD.index(here) - 1], Markup("Back"), "back")
    label = f"Back to step {ROAD.index(last_on_road)}" if last_on_road in STEPS else "Back to Home"
    return _link(last_on_road, markup("{}", label), "back")


def _place(here: Entry) -> Markup:
    keys = Markup('<span class="keys"><kbd>→</kbd> goes on, <kbd>←</kbd> goes back, <kbd>Esc</kbd> stops.</span>')
    if here in STEPS:
        return markup("Step {} of {}{}", ROAD.index(here), len(STEPS), keys)
    group = next((title for title, entries in BEYOND.items() if here in entries), f"{len(STEPS)} short steps")
    return markup("{}{}", group, keys)


def _onward(here: Entry, is_quantity: bool) -> Markup:
    if here == STEPS[-1]:
        return Markup('<button class="ending">The end. What next?</button>')
    if here not in ROAD:
        return Markup()
    if here == HOME:
        return _link(STEPS[0], Markup("Start"), "next")
    following = ROAD[ROAD.index(here) + 1]
    return _link(following, markup("Next: {}", following.label(is_quantity)), "next")


def _link(to: Entry, label: Markup, kind: str = "", here: Entry | None = None) -> Markup:
    path = "" if to == HOME else to.path
    current = "page" if to == here else "false"
    return markup('<a class="{}" data-to="{}" aria-current="{}">{}</a>', kind, path, current, label)
