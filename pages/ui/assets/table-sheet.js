// The table as the learner uses it: a cursor, a selected block, and what can be done with them.
import { range, textAt, writing } from "./table-cells.js";
import { Drawing, element, set } from "./table-drawing.js";
import { Link } from "./table-link.js";

const MARGIN = { rows: 40, columns: 10 }; // asked for on each side of the view
const MOST_COPIED = 20_000; // cells

function rowsOf(block) {
  if (!block) return "row";
  return block.top === block.bottom ? `row ${block.top + 1}` : `rows ${block.top + 1}–${block.bottom + 1}`;
}

function summary({ faults, height }) {
  if (!faults.length) return `${height.toLocaleString("en")} ${height === 1 ? "row" : "rows"}`;
  const [row, , fault] = faults[0];
  return `Row ${row + 1}: ${fault}`;
}

export class Sheet {
  link = new Link();
  drawing = new Drawing();
  root = element("div", "sheet");
  add = element("button", "", { type: "button", textContent: "Add row" });
  remove = element("button", "", { type: "button" });
  status = element("span", "sheet-status", { role: "status" });
  cursor = { row: 0, column: 0 };
  corner = null; // the selected block reaches from the cursor to here; null until a cell is chosen
  typingIn = null; // the box whose text has not been sent yet
  remark = "";

  constructor() {
    const tools = element("div", "sheet-tools");
    tools.append(this.add, this.remove, this.status);
    this.root.append(this.drawing.scroller, tools);
  }

  get cells() {
    return this.link.cells;
  }

  get block() {
    if (!this.corner) return null;
    const [top, bottom] = [this.cursor.row, this.corner.row].sort((one, other) => one - other);
    const [left, right] = [this.cursor.column, this.corner.column].sort((one, other) => one - other);
    const has = (row, column) => row >= top && row <= bottom && column >= left && column <= right;
    return { top, bottom, left, right, has, size: (bottom - top + 1) * (right - left + 1) };
  }

  get hasFocus() {
    return this.drawing.scroller.contains(document.activeElement);
  }

  within({ row, column }) {
    const clamp = (at, count) => Math.max(Math.min(at, count - 1), 0);
    return { row: clamp(row, this.cells.height), column: clamp(column, this.cells.names.length) };
  }

  refresh() {
    const before = this.link.view;
    this.link.catchUp(Boolean(this.typingIn));
    const isOther = before?.lesson !== this.link.view.lesson;
    if (isOther) {
      this.cursor = { row: 0, column: 0 };
      this.corner = this.hasFocus ? this.cursor : null;
      this.remark = "";
      this.drawing.scroller.scrollTo(0, 0);
    }
    this.measure(isOther || String(before.window.names) !== String(this.cells.names));
  }

  measure(afresh) {
    this.cursor = this.within(this.cursor);
    this.corner = this.corner && this.cells.height ? this.within(this.corner) : null;
    this.drawing.measure(this.cells, afresh);
    this.draw();
  }

  draw() {
    const { cursor, block, typingIn, hasFocus } = this;
    const shown = this.drawing.box(cursor)?.value;
    this.drawing.draw({ cursor, block, typingIn, isReady: this.link.isReady });
    if (hasFocus && (!this.hasFocus || shown !== this.drawing.box(cursor)?.value)) this.focus();
    this.root.toggleAttribute("data-ready", this.link.isReady);
    this.root.toggleAttribute("data-waiting", Boolean(this.link.batch));
    this.root.classList.toggle("many", block?.size > 1);
    this.drawTools();
    this.fetchSoon();
  }

  drawTools() {
    const { block, cells } = this;
    set(this.remove, "textContent", `Delete ${rowsOf(block)}`);
    set(this.remove, "disabled", !block);
    set(this.status, "textContent", this.remark || summary(cells));
  }

  // In a moment, asks for what is in view, and for the selected block so that it can be copied.
  fetchSoon() {
    this.fetching ??= setTimeout(() => {
      this.fetching = null;
      const { block, cells } = this;
      let needed = this.drawing.inView();
      if (block?.size > 1) {
        const [top, left] = ["top", "left"].map((side) => Math.min(needed[side], block[side]));
        const [bottom, right] = ["bottom", "right"].map((side) => Math.max(needed[side], block[side]));
        if ((bottom - top + 1) * (right - left + 1) <= MOST_COPIED) needed = { top, bottom, left, right };
      }
      if (!cells.height || !this.link.isReady || this.holds(needed)) return;
      const isLarge = (needed.bottom - needed.top) * (needed.right - needed.left + 1) > 1000;
      const { rows, columns } = isLarge ? { rows: 0, columns: 0 } : MARGIN;
      const span = {
        top: needed.top - rows,
        bottom: needed.bottom + rows + 1,
        left: needed.left - columns,
        right: needed.right + columns + 1,
      };
      if (JSON.stringify(span) === JSON.stringify(this.link.span)) return;
      if (this.cursor.row < needed.top || this.cursor.row > needed.bottom) this.commit();
      this.link.want(span);
    }, 80);
  }

  holds({ top, bottom, left, right }) {
    const holdsRow = (row) => range(left, right).every((column) => textAt(this.cells, row, column) !== undefined);
    return holdsRow(top) && holdsRow(bottom);
  }

  // With its text selected, so that typing replaces it.
  focus() {
    const box = this.drawing.box(this.cursor);
    this.root.classList.remove("editing");
    (box ?? this.drawing.scroller).focus({ preventScroll: true });
    box?.select();
  }

  select(cursor, corner = cursor) {
    this.commit();
    this.cursor = this.within(cursor);
    this.corner = this.cells.height ? this.within(corner) : null;
    this.remark = "";
    this.draw();
  }

  goTo(cursor) {
    this.select(cursor);
    this.show(this.cursor);
    this.focus();
  }

  extendTo(corner) {
    this.select(this.cursor, corner);
    this.show(this.corner);
  }

  show(cell) {
    this.drawing.scrollTo(cell);
    this.draw();
  }

  act(action) {
    if (!this.link.isReady) return;
    this.remark = "";
    this.link.act(action);
    this.measure();
  }

  commit() {
    if (!this.typingIn) return;
    const { row, column } = this.cursor;
    const text = this.typingIn.value;
    this.typingIn = null;
    if (text.trim() !== textAt(this.cells, row, column)) this.act(writing(this.cells, row, column, [[text]]));
    else this.refresh();
  }

  cancel() {
    this.typingIn = null;
    this.refresh();
    this.focus();
  }

  step(step) {
    this.commit();
    this.act({ step });
  }

  addRow() {
    this.commit();
    this.act({ added: [this.cells.names.map(() => "")] });
    this.goTo({ row: this.cells.height - 1, column: 0 });
  }

  deleteRows() {
    this.commit();
    const { top, bottom } = this.block;
    this.act({ deleted: range(top, bottom) });
    this.cursor = this.within({ row: top, column: this.cursor.column });
    this.corner = null; // so that a second click deletes nothing
    this.draw();
  }

  fill(text) {
    const { top, bottom, left, right, size } = this.block;
    if (size > MOST_COPIED) return this.say(`Choose at most ${MOST_COPIED.toLocaleString("en")} cells at a time.`);
    this.act(writing(this.cells, top, left, range(top, bottom).map(() => range(left, right).map(() => text))));
  }

  paste(block) {
    this.commit();
    if (this.block && block.length === 1 && block[0].length === 1) return this.fill(block[0][0]);
    const { top, left } = this.block ?? { top: this.cells.height, left: 0 };
    const room = this.cells.names.length - left;
    const width = block.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);
    if (width > room) return this.say(`Nothing was pasted: it has ${width} columns, and there is room here for ${room}.`);
    this.act(writing(this.cells, top, left, block));
    this.select({ row: top, column: left }, { row: top + block.length - 1, column: left + block[0].length - 1 });
  }

  // The selected block's text, or null if the browser does not hold it all.
  copy() {
    this.commit();
    const { top, bottom, left, right, size } = this.block;
    const textsOf = (row) => range(left, right).map((column) => textAt(this.cells, row, column));
    if (this.holds(this.block)) return range(top, bottom).map(textsOf);
    this.say(size > MOST_COPIED ? "That is too much to copy. Download the table at step 1." : "Not copied yet. Please try again.");
    return null;
  }

  say(remark) {
    this.remark = remark;
    this.draw();
  }
}
