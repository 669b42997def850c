// The editable table. A page has one, which outlives every run and every move to another page.
import { toBlock, toText } from "./table-clipboard.js";
import { listenToKeys } from "./table-keys.js";
import { Sheet } from "./table-sheet.js";

const sheet = new Sheet();
const { root, drawing } = sheet;
const { scroller } = drawing;

// The cell that an element is in. A row's number has no column.
function placeOf(target) {
  const line = target.closest?.(".sheet [data-rows]");
  const box = target.closest?.(".sheet-cell")?.lastChild;
  return line && { row: Number(line.dataset.rows), column: box ? Number(box.dataset.column) : null };
}

const isCursor = ({ row, column }) => row === sheet.cursor.row && column === sheet.cursor.column;

function listenToTyping() {
  scroller.addEventListener("focusin", ({ target }) => {
    const place = placeOf(target);
    if (!place || (sheet.corner && isCursor(place))) return;
    sheet.goTo(place);
  });
  scroller.addEventListener("input", ({ target }) => {
    sheet.typingIn = target;
    if (sheet.block?.size !== 1) {
      sheet.corner = sheet.cursor;
      sheet.draw();
    }
  });
  scroller.addEventListener("compositionstart", ({ target }) => (sheet.typingIn = target));
  // A cell is sent as soon as the learner turns to anything else. A finger on a link does not always take the focus.
  scroller.addEventListener("focusout", ({ target }) => {
    root.classList.remove("editing");
    if (target === sheet.typingIn) sheet.commit();
  });
  addEventListener("pointerdown", ({ target }) => scroller.contains(target) || sheet.commit(), true);
  addEventListener("pagehide", () => sheet.commit());
}

function listenToPointer() {
  let isFinger = false;
  let dragged = null; // where a drag began
  const across = ({ row, column }) => ({ row, column: dragged.column === null ? Infinity : (column ?? 0) });

  scroller.addEventListener("pointerdown", ({ pointerType }) => (isFinger = pointerType === "touch"));
  // A tap comes here too, and a swipe does not.
  scroller.addEventListener("mousedown", (event) => {
    const place = placeOf(event.target);
    if (!place || event.button) return;
    if (isCursor(place) && sheet.hasFocus && sheet.block?.size === 1) return root.classList.add("editing");
    event.preventDefault();
    dragged = place;
    if (event.shiftKey && sheet.corner) sheet.select(sheet.cursor, across(place));
    else if (place.column === null) sheet.select({ row: place.row, column: 0 }, across(place));
    else sheet.goTo(place);
    if (isFinger && place.column === null) document.activeElement.blur(); // choosing a row needs no keyboard
    else sheet.focus();
  });
  scroller.addEventListener("mousemove", (event) => {
    const place = dragged && event.buttons === 1 && placeOf(event.target);
    if (!place) return;
    if (dragged.column === null) sheet.select(sheet.cursor, across(place));
    else sheet.extendTo(across(place));
  });
  addEventListener("mouseup", () => (dragged = null));
  sheet.add.addEventListener("click", () => sheet.addRow());
  sheet.remove.addEventListener("click", () => sheet.deleteRows());
}

function listenToClipboard() {
  const isInText = () => root.classList.contains("editing") || sheet.typingIn;
  for (const kind of ["copy", "cut"]) {
    scroller.addEventListener(kind, (event) => {
      if (isInText() || !sheet.block) return;
      event.preventDefault();
      const block = sheet.copy();
      if (!block) return;
      event.clipboardData.setData("text/plain", sheet.block.size > 1 ? toText(block) : toText(block).slice(0, -1));
      if (kind === "cut") sheet.fill("");
    });
  }
  scroller.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (!event.clipboardData.types.includes("text/plain") || (isInText() && !/[\t\n]/.test(text.trim()))) return;
    event.preventDefault();
    sheet.paste(toBlock(text));
    sheet.focus();
  });
}

listenToTyping();
listenToPointer();
listenToClipboard();
listenToKeys(sheet);
scroller.addEventListener("scroll", () => sheet.draw());
const measureAgain = () => sheet.cells && sheet.measure(true);
new ResizeObserver(() => requestAnimationFrame(measureAgain)).observe(scroller);
document.fonts.addEventListener("loadingdone", measureAgain);

export default function ({ data, parentElement, setStateValue }) {
  if (root.parentElement !== parentElement) parentElement.append(root);
  sheet.link.post = (message) => setStateValue("message", message);
  sheet.link.latest = data;
  sheet.refresh();
}
