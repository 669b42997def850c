"""`python -m benchmarks.repaint [OLDER_CHECKOUT]`: in Chromium, how soon a key is answered, and what a visit weighs."""

import statistics
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from benchmarks.releases import ThreeLines, releases
from benchmarks.timing import heading, ms, row
from dtree_core.classroom import saving
from dtree_core.classroom.library import library
from tests.browsing import chromium, settle

SAMPLES = 8
# Notes the last key, and the frame after the last change that can be seen, in the page and in the film in use.
WATCH = """
window.clock = { key: 0, change: 0, film: 0 };
addEventListener("keydown", (event) => { clock.key = event.timeStamp; }, true);
const isSeen = ({ type, target }) => {
    const element = target.closest ? target : target.parentElement;
    return element?.closest(type === "attributes" ? "[data-testid=stMain] svg" : "[data-testid=stMain]")
        && !element.closest("canvas");
};
new MutationObserver((changes) => {
    if (changes.some(isSeen)) requestAnimationFrame(() => { clock.change = performance.now(); });
    if (changes.some(({ target }) => document.activeElement.closest(".film")?.contains(target))) {
        requestAnimationFrame(() => { clock.film = performance.now(); });
    }
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
"""
QUIET = """() => document.querySelector(".stApp").dataset.testScriptState === "notRunning"
    && clock.change > clock.key && performance.now() - clock.change > 700 && (clock.change - clock.key) / 1000"""


@contextmanager
def visiting(browser, release, address):
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.add_init_script(WATCH)
        page.goto(address)
        release.settle(page)
        yield page


def timed(page, key):
    page.keyboard.press(key)
    return page.wait_for_function(QUIET).json_value()


def editing(browser, release, address, column, texts):
    """The median time to repaint, as the third row's cell in this column is given each text in turn."""
    times = []
    with visiting(browser, release, address) as page:
        for at in range(SAMPLES):
            release.type_in_cell(page, column, 2, texts[at % len(texts)])
            release.settle(page)
            times.append(timed(page, "Enter"))
    return statistics.median(times)


def plain_edit(browser, release, address):
    if isinstance(release, ThreeLines):
        return editing(browser, release, address, 2, ["41", "40"])
    return editing(browser, release, f"{address}/Parent_entropy", 5, ["Approved", "Rejected"])


def reshaping_edit(browser, release, address):
    """Customer C becomes a class of her own, so the tree has three leaves, and then two again."""
    return editing(browser, release, f"{address}/Whole_tree", 5, ["Referred", "Rejected"])


def stepping(browser, release, address):
    with visiting(browser, release, f"{address}/Whole_tree?lesson=red_green") as page:
        page.wait_for_function(QUIET)  # the tree may be growing by itself
        release.stage_control(page).focus()
        return statistics.median(timed(page, key) for key in ("ArrowLeft", "ArrowRight") * (SAMPLES // 2))


def stepping_back(browser, release, address, path, **boosting):
    """On the loaves: the median times to the last change in its film, and to the last anywhere on the page."""
    lesson = library().lessons["loaves"]
    link = saving.to_link(replace(lesson, boosting=replace(lesson.boosting, rounds=100, **boosting)))
    with visiting(browser, release, f"{address}/{path}?shared={link}") as page:
        control = page.get_by_role("slider", name="Stage").last
        control.press("Home")
        control.press("End")
        page.wait_for_function(QUIET)
        times = [
            (timed(page, key), page.evaluate("(clock.film - clock.key) / 1000"))
            for key in ("ArrowLeft", "ArrowRight") * (SAMPLES // 2)
        ]
    whole, film = map(statistics.median, zip(*times, strict=True))
    return film, whole


def controls(browser, release, address):
    heading("The control for 100 trees or rounds", "Page", "Picture", "Ratio", "All the page", "Ratio")
    pages = {
        "Whole tree": ("Whole_tree", {}),
        "Forest": ("Forest", {}),
        "AdaBoost": ("Boosting", {"kind": "adaboost"}),
        "Gradient boosting": ("Boosting", {"kind": "gradient"}),
    }
    times = {name: stepping_back(browser, release, address, path, **kind) for name, (path, kind) in pages.items()}
    for name, own in times.items():
        pairs = zip(own, times["Whole tree"], strict=True)
        row(name, *(cell for time, beside in pairs for cell in (ms(time), f"{time / beside:.2f}×")))


def dragging(browser, release, address):
    """How many different sets of figures a drag of the cut shows, and how many messages it sends meanwhile."""
    sent, shown = [], set()
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
        page.goto(f"{address}/Best_feature")
        settle(page)  # until the browser has handed back its lessons
        sent.clear()
        box = page.locator("[data-track]").first.bounding_box()
        for tenth in range(1, 10):
            page.mouse.move(box["x"] + box["width"] * tenth / 10, box["y"] + box["height"] / 2)
            if tenth == 1:
                page.mouse.down()
            page.wait_for_timeout(200)
            shown.add(page.locator(".film:has([data-track])").first.inner_text())
        return len(shown), len(sent)


def megabytes(browser, release, address):
    """All that reaches a browser with an empty cache, with the websocket's messages counted uncompressed."""
    requests, frames = [], []
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.on("requestfinished", lambda request: requests.append(request))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
        page.goto(address)
        release.settle(page)
        sizes = [request.sizes() for request in requests if request.url.startswith("http")]
    return (sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) + sum(map(len, frames))) / 1e6


def main(older=None):
    now, *before = releases(older)
    bare = ThreeLines()
    with chromium() as browser, ExitStack() as servers:
        at = {release: servers.enter_context(release.serving()) for release in (now, bare, *before)}

        heading("From a key to the last change on the screen", "What", "Now", "Beside", "Times faster", "Target")
        for what, measure, others, target in (
            ("A cell edit, beside a three-line page", plain_edit, [bare], "2×"),
            ("An edit that reshapes the tree, beside the older checkout", reshaping_edit, before, "3×"),
            ("The Whole tree control, beside the older checkout", stepping, before, "3×"),
        ):
            ours, *theirs = (measure(browser, release, at[release]) for release in (now, *others))
            row(what, ms(ours), *((ms(theirs[0]), f"{theirs[0] / ours:.1f}×") if theirs else ("", "")), target)

        controls(browser, now, at[now])

        heading("Dragging a cut", "Sets of figures shown", "Messages to the server", "Target")
        row(*dragging(browser, now, at[now]), "none")

        heading("Bytes on a first visit", "Page", *(release.name for release in (now, *before)), "Target")
        for name, path, target in ("Home", "", "2 MB"), ("Whole tree", "Whole_tree", "4 MB"):
            row(name, *(f"{megabytes(browser, one, f'{at[one]}/{path}'):.2f} MB" for one in (now, *before)), target)


if __name__ == "__main__":
    main(*sys.argv[1:])
