// At a projector, one key does everything: it reveals the next result, steps a film, or else turns the page.
const RESULT = '.reveal, [class*="st-key-reveal-"]';
const FILM = "[data-steps]";
const DIRECTIONS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const TYPED_IN = "textarea, select, [contenteditable], [role=grid], input:not([type=range], [type=radio], [type=checkbox])";
const USES_ARROWS = "input, [role=slider], [role=radio], [role=tab]";
const POPUP = '[role=dialog], [role=listbox], [role=menu], [popover]:popover-open';

const root = document.documentElement;
// A film may be drawn before the shell is, and must not open on its result.
root.toggleAttribute("data-presenting", new URLSearchParams(location.search).get("present") === "1");
export const isPresenting = () => "presenting" in root.dataset;
const onPage = (selector) => [...document.querySelectorAll(`.st-key-page-column :is(${selector})`)].filter(isUnfolded);
const isUnfolded = (element) => element.getClientRects().length && !element.closest("details:not([open]) > :not(summary)");
const isHidden = (element) => element.matches(RESULT) && !element.hasAttribute("data-revealed");

// A count for each slide, and not a mark on each element, because an edit draws the elements afresh.
const revealed = new Map();
let slide;

function reveal(count = revealed.get(slide) ?? 0) {
  revealed.set(slide, count);
  onPage(RESULT).forEach((result, at) => result.toggleAttribute("data-revealed", at < count));
}
const redrawn = new MutationObserver(() => reveal());

// Whether this result or film had a step left to take. A film says so by cancelling the event.
function step(item, direction) {
  if (item.matches(RESULT) && direction > 0 && isHidden(item)) {
    reveal(onPage(RESULT).indexOf(item) + 1);
    return true;
  }
  if (item.matches(FILM) && !item.dispatchEvent(new CustomEvent("advance", { detail: direction, cancelable: true })))
    return true;
  if (!item.matches(RESULT) || direction > 0) return false;
  reveal(onPage(RESULT).indexOf(item));
  return true;
}

function advance(direction) {
  const items = onPage(`${RESULT}, ${FILM}`);
  const firstHidden = items.findIndex(isHidden);
  const reached = firstHidden < 0 ? items : items.slice(0, firstHidden);
  const moved = (direction > 0 ? items : reached.reverse()).find((item) => step(item, direction));
  if (moved) moved.scrollIntoView({ block: "nearest" });
  else document.querySelector(direction > 0 ? "#footer .next" : "#footer .back")?.click();
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!isPresenting() || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (target.closest(TYPED_IN) || target.closest(POPUP)) return;
  if (key === "Escape" && !document.querySelector(POPUP)) document.querySelector("#course .present").click();
  if (!(key in DIRECTIONS) || (key.startsWith("Arrow") && target.closest(USES_ARROWS))) return;
  event.preventDefault();
  // While a page is still arriving, it would seem to have nothing to reveal.
  if (document.querySelector(".stApp").dataset.testScriptState === "notRunning") advance(DIRECTIONS[key]);
});

addEventListener(
  "click",
  (event) => {
    const result = isPresenting() && event.target.closest(RESULT);
    if (!result || !isHidden(result)) return;
    event.preventDefault();
    event.stopPropagation();
    step(result, 1);
  },
  true,
);

export function present(on, address) {
  slide = address;
  if (on !== isPresenting()) delete root.dataset.table;
  root.toggleAttribute("data-presenting", on);
  if (on) {
    redrawn.observe(document.querySelector("[data-testid=stMain]"), { childList: true, subtree: true });
    reveal();
  } else {
    redrawn.disconnect();
    revealed.clear();
  }
}
