// The bars above and below every page: the links, the menu, the table's switch and the switch for presenting.
import "./clicks.js";
import "./lighting.js";
import { BASE, go } from "./moving.js";
import { present } from "./presenting.js";

const root = document.documentElement;
const app = document.querySelector(".stApp");

function bar(tag, id, ariaLabel) {
  document.getElementById(id)?.remove(); // of an older release, in a tab that was left open
  return Object.assign(document.createElement(tag), { id, ariaLabel, className: "signs" });
}
const top = bar("nav", "course", "Pages");
const bottom = bar("nav", "footer", "Back and next");
app.prepend(top);
app.append(bottom);

// A tab that was left open through an upgrade has older styles, or none.
const styles = document.getElementById("tutor-styles") ?? document.body.appendChild(document.createElement("link"));
if (!styles.getAttribute("href")?.endsWith(new URL("all.css", import.meta.url).pathname.slice(BASE.pathname.length)))
  Object.assign(styles, { id: "tutor-styles", rel: "stylesheet", href: new URL("all.css", import.meta.url) });

let shown = {};

function switchPresenting() {
  const address = new URL(`?${shown.query}`, location);
  if (address.searchParams.has("present")) address.searchParams.delete("present");
  else address.searchParams.set("present", 1);
  go(address, { onlyTurns: true });
}

// Whether the table is in view is for layout.css to say, until the learner says otherwise.
function isTableInView() {
  const table = app.querySelector(".st-key-table-column");
  return Boolean(table) && getComputedStyle(table).visibility === "visible";
}

function switchTable() {
  root.dataset.table = isTableInView() ? "away" : "open";
  describeTable();
}

function describeTable() {
  const button = bottom.querySelector(".table-switch");
  if (!button) return;
  const isInView = isTableInView();
  button.setAttribute("aria-expanded", isInView);
  const label = isInView ? "Hide table" : "Table";
  if (button.textContent !== label) button.textContent = label;
}

function onClick({ target }) {
  const menu = top.querySelector(".more");
  if (target.closest(".signs .skip")) app.querySelector("[data-testid=stMain]").focus();
  if (target.closest(".signs .present")) switchPresenting();
  if (target.closest(".signs .table-switch")) switchTable();
  if (target.closest(".signs .ending")) {
    menu.open = !menu.open;
    menu.querySelector("[role=group] a").focus();
  } else if (!target.closest(".more summary, [data-testid=stHeader]")) menu.open = false;
}

function onEscape(event) {
  const menu = top.querySelector(".more");
  if (event.key !== "Escape" || !menu.open) return;
  event.preventDefault();
  menu.open = false;
  menu.querySelector("summary").focus();
}

// Streamlit puts a popover at the end of the document, far from its button in the order of Tab.
function tabIntoPopover(event) {
  if (event.key !== "Tab" || event.shiftKey || !event.target.matches("[data-testid=stPopoverButton][aria-expanded=true]")) return;
  const first = document.querySelector("[data-testid=stPopoverBody] :is(input, button)");
  if (!first) return;
  event.preventDefault();
  first.focus();
}

// Keeps the keyboard's place, since the link that was pressed is replaced.
function fill(element, html) {
  const had = element.contains(document.activeElement) && document.activeElement;
  element.innerHTML = html;
  if (!had) return;
  const alike = had.className ? `.${had.className}` : "ol [aria-current=page]";
  [...element.querySelectorAll(alike)].find((one) => one.offsetWidth)?.focus();
}

function arrive(page) {
  root.dataset.page = page;
  delete root.dataset.table;
  document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
}

addEventListener("click", onClick);
addEventListener("keydown", onEscape, true);
addEventListener("keydown", tabIntoPopover);
addEventListener("resize", describeTable);
// A wide page may put the table away after its run has ended, and the page's column then widens.
const resized = new ResizeObserver(describeTable);
new MutationObserver(() => {
  resized.disconnect();
  app.querySelectorAll(".st-key-page-column").forEach((column) => resized.observe(column));
  describeTable();
}).observe(app, { attributeFilter: ["data-test-script-state"] });

// Streamlit says whether it is light or dark only on the app, and its popovers are outside that.
const shareTheme = () => (root.style.colorScheme = getComputedStyle(app).colorScheme);
new MutationObserver(shareTheme).observe(app, { attributeFilter: ["class"] });
shareTheme();

export default function ({ data }) {
  const before = shown;
  shown = data;
  if (data.top !== before.top) fill(top, data.top);
  if (data.bottom !== before.bottom) fill(bottom, data.bottom);
  for (const link of app.querySelectorAll(".signs a")) link.href = new URL(`${link.dataset.to}?${data.query}`, BASE);
  if (data.page !== before.page) arrive(data.page);
  present(new URLSearchParams(data.query).has("present"), `${data.page}?${data.query}`);
  describeTable();
}
