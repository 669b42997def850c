"""From a key or a click to the last change on the screen, in Chromium."""

import statistics
import sys

from benchmarks.growing import synthetic
from benchmarks.hall import LESSONS, mirror
from benchmarks.timing import heading, ms, row
from tests.browsing import chromium, go, serving, settle, shows, upload
from tests.gridding import type_in_cell

PAGES, SAMPLES = 14, 3
WATCH = """
window.clock = { input: 0, change: 0 };
for (const kind of ["keydown", "pointerup", "pointermove"])
    addEventListener(kind, (event) => { clock.input = event.timeStamp; }, true);
new MutationObserver(() => requestAnimationFrame(() => { clock.change = performance.now(); }))
    .observe(document, { subtree: true, childList: true, characterData: true });
"""
QUIET = """() => document.querySelector(".stApp").dataset.testScriptState === "notRunning"
    && performance.now() - Math.max(clock.input, clock.change) > 400 && (clock.change - clock.input) / 1000"""


def timed(page, action):
    action()
    return page.wait_for_function(QUIET, timeout=120_000).json_value()


def slide(page):
    """The first slider's times, if the page has one."""
    sliders = page.get_by_role("slider")
    if not sliders.count():
        return []
    sliders.first.focus()
    return [timed(page, lambda key=key: page.keyboard.press(key)) for key in ("ArrowLeft", "ArrowRight") * 2]


def walk(page, pages=PAGES, edit=True):
    """Each page's title, with its median time for an edit, a slider move, and arriving by Next."""
    results = {}
    for _ in range(pages):
        link = page.locator(".st-key-footer").get_by_role("link")
        arriving = [timed(page, link.last.click)]
        if not page.url.partition("?")[0].endswith("/"):
            timed(page, link.first.click)
            arriving.append(timed(page, link.last.click))
        edits = []
        for value in range(SAMPLES * edit):
            type_in_cell(page, 2, 0, str(21 + value), enter=False)
            edits.append(timed(page, lambda: page.keyboard.press("Enter")))
        name = page.url.partition("?")[0].rpartition("/")[2] or "Home"
        results[name] = [statistics.median(times) if times else None for times in (edits, slide(page), arriving)]
    return results


def watched(browser, address, cookie=""):
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.add_init_script(WATCH)
    context.add_cookies([{"name": "bench", "value": cookie, "url": address}])
    page = context.new_page()
    page.goto(address)
    settle(page)
    return page


def compare(ours, beside, limit):
    ratios = []
    for name, times in ours.items():
        pairs = [(a, b) if a and b else None for a, b in zip(times, beside[name], strict=True)]
        ratios += [a / b for a, b in filter(None, pairs)]
        row(name, *(f"{pair[0] / pair[1]:.2f}× ({ms(pair[0])})" if pair else "" for pair in pairs))
    print(
        f"\nMedian {statistics.median(ratios):.2f}×, worst {max(ratios):.2f}×; "
        f"{sum(r <= limit for r in ratios)} of {len(ratios)} within {limit}×."
    )


def beside_the_bare_page(browser):
    with mirror() as address:
        for lesson in LESSONS:
            results = []
            for mode in "app", "bare":
                page = watched(browser, f"{address}/?lesson={lesson}", f"{mode}:{lesson}")
                results.append(walk(page))
                assert not page.get_by_test_id("stException").count()
                page.context.close()
            heading(f"Repaint ÷ the bare page's: {lesson}", "Page", "Cell edit", "Slider", "Next")
            compare(*results, limit=1.5)


def pointer_and_large_table(browser):
    with serving() as (address, _):
        page = watched(browser, address)
        small = walk(page, 8, edit=False)
        heading("The pointer on a curve", "Curve", "Pointer", "Its slider, by the server", "Times faster")
        for step in "Entropy", "Best feature":
            go(page, step)
            box = page.locator(".figure svg").first.bounding_box()
            places = [(box["x"] + box["width"] * share, box["y"] + 40) for share in (0.2, 0.8) * 3]
            pointer = statistics.median(timed(page, lambda at=at: page.mouse.move(*at)) for at in places)
            server = statistics.median(slide(page))
            row(step, ms(pointer), ms(server), f"{server / pointer:.0f}×")

        go(page, "Table")
        upload(page, "big.csv", synthetic(100_000, 3).round(3).to_csv(index=False).encode())
        shows(page, "100,000 rows")
        go(page, "Home")
        heading("100,000 rows × 20 features ÷ the credit-card lesson", "Page", "Cell edit", "Slider", "Next")
        compare(walk(page, 8, edit=False), small, limit=2)


def main(part=""):
    with chromium() as browser:
        if part != "large":
            beside_the_bare_page(browser)
        pointer_and_large_table(browser)


if __name__ == "__main__":
    main(*sys.argv[1:])
