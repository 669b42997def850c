// Draws the rows and columns that are in view. An element that stays is never made afresh, so typing goes on.
import { range, textAt } from "./table-cells.js";
import { MARKED, layOut, leastWidths } from "./table-layout.js";

const TALLEST = 8e6; // px; browsers stop at about twice this, so a longer table scrolls faster
const FEW_ROWS = 60; // so few are all drawn, in view or not
const FEW_COLUMNS = 24;

export function element(tag, className, properties = {}) {
  return Object.assign(document.createElement(tag), { className }, properties);
}

// Gives `parent` one child for each key, in order, and updates them all.
function keepChildren(parent, keys, make, update) {
  const children = (parent.byKey ??= new Map());
  const wanted = new Set(keys);
  for (const [key, child] of children) {
    if (wanted.has(key)) continue;
    children.delete(key);
    child.remove();
  }
  let next = null;
  for (const key of [...wanted].sort((one, other) => other - one)) {
    if (!children.has(key)) children.set(key, parent.insertBefore(make(key), next));
    next = children.get(key);
    update(next, key);
  }
}

export function set(target, name, value) {
  if (target[name] !== value) target[name] = value;
}

export class Drawing {
  head = element("div", "sheet-row sheet-head", { role: "row", ariaRowIndex: 1 });
  body = element("div", "sheet-body", { role: "rowgroup" });
  scroller = element("div", "sheet-scroller", { role: "grid", ariaLabel: "The table", ariaMultiSelectable: true, tabIndex: -1 });
  tagTitle = element("span", "sheet-tag");
  least = [];

  constructor() {
    this.head.append(element("span", "sheet-number", { role: "columnheader" }));
    this.head.firstChild.append(element("span", "spoken", { textContent: "Row" }), this.tagTitle);
    this.scroller.append(this.head, this.body);
  }

  measure(cells, afresh) {
    this.scroller.parentElement.style.setProperty("--height", Math.max(cells.height, 1));
    const style = getComputedStyle(this.scroller);
    this.cells = cells;
    this.rowHeight = parseFloat(style.lineHeight) || 26;
    this.least = leastWidths(cells, afresh ? [] : this.least, style);
    this.body.style.height = `${Math.min(cells.height * this.rowHeight, TALLEST)}px`;
    this.layout = layOut(cells, this.least, this.scroller.clientWidth - 1, style);
    const { numbers, tags, columns, target, width, inset } = this.layout;
    const lengths = { numbers, tags, width, inset, before: columns[target].left - numbers };
    for (const [name, length] of Object.entries(lengths)) this.scroller.style.setProperty(`--${name}`, `${length}px`);
    set(this.tagTitle, "textContent", cells.tag_title);
    this.scroller.ariaRowCount = cells.height + 1;
    this.scroller.ariaColCount = cells.names.length + 1;
  }

  get room() {
    return this.scroller.clientHeight - this.head.offsetHeight;
  }

  // Pixels of table for each pixel of scrolling.
  get speed() {
    const height = this.cells.height * this.rowHeight;
    return height > TALLEST ? (height - this.room) / (TALLEST - this.room) : 1;
  }

  // The first and last row and column in view.
  inView() {
    const { scrollTop, scrollLeft, clientWidth } = this.scroller;
    const { columns } = this.layout;
    const top = (scrollTop * this.speed) / this.rowHeight;
    return {
      top: Math.max(Math.floor(top), 0),
      bottom: Math.min(Math.ceil(top + this.room / this.rowHeight), this.cells.height - 1),
      left: Math.max(columns.findIndex(({ left, width }) => left + width > scrollLeft), 0),
      right: Math.max(columns.findLastIndex(({ left }) => left < scrollLeft + clientWidth), 0),
    };
  }

  scrollTo({ row, column }) {
    const { scroller, rowHeight, speed, room } = this;
    const within = (now, least, most) => Math.min(Math.max(now, least), most);
    const top = row * rowHeight;
    scroller.scrollTop = within(scroller.scrollTop, Math.ceil((top + rowHeight - room) / speed), top / speed);
    const { numbers, columns, target } = this.layout;
    const { left, width } = columns[column];
    if (column === target) return;
    const coveredLeft = column > target ? columns[target].width : 0;
    const coveredRight = column < target ? columns[target].width : 0;
    const least = left + width + coveredRight - scroller.clientWidth;
    scroller.scrollLeft = within(scroller.scrollLeft, least, left - numbers - coveredLeft);
  }

  box({ row, column }) {
    return this.body.byKey?.get(row)?.byKey.get(column)?.lastChild;
  }

  draw({ cursor, block, typingIn, isReady }) {
    const { cells } = this;
    const { top, bottom, left, right } = this.inView();
    const lastRow = cells.height - 1;
    const lastColumn = cells.names.length - 1;
    const nearRows = [...range(Math.max(top - 6, 0), Math.min(bottom + 6, lastRow)), cursor.row];
    const nearColumns = [...range(Math.max(left - 2, 0), Math.min(right + 2, lastColumn)), cursor.column];
    const rows = lastRow < FEW_ROWS ? range(0, lastRow) : nearRows;
    const columns = lastColumn < FEW_COLUMNS ? range(0, lastColumn) : [...nearColumns, this.layout.target];
    const hidden = this.scroller.scrollWidth - this.scroller.clientWidth - this.scroller.scrollLeft;
    this.scroller.classList.toggle("goes-on", hidden > 1);
    const shift = this.scroller.scrollTop * (1 - this.speed);
    const faults = new Map(cells.faults.map(([row, column, fault]) => [`${row} ${column}`, fault]));

    const drawCell = (cell, row, column) => {
      const box = cell.lastChild;
      const text = textAt(cells, row, column);
      const fault = faults.get(`${row} ${column}`);
      this.place(cell, column);
      set(cell, "ariaSelected", String(Boolean(block?.has(row, column))));
      if (box !== typingIn) set(box, "value", text ?? "");
      set(box, "placeholder", text === undefined ? "…" : "");
      set(box, "ariaLabel", `${cells.names[column]}, row ${row + 1}`);
      set(box, "ariaInvalid", fault ? "true" : null);
      set(box, "title", fault ?? (text?.length > 20 ? text : ""));
      set(box, "tabIndex", row === cursor.row && column === cursor.column ? 0 : -1);
      set(box, "readOnly", !isReady);
    };
    const drawRow = (line, row) => {
      line.style.top = `${Math.min(row * this.rowHeight + shift, TALLEST - this.rowHeight)}px`;
      paint(line, cells.looks[row - cells.top]);
      const [tag, kind] = cells.tags[row - cells.top] ?? ["", ""];
      const badge = line.firstChild.lastChild;
      set(badge, "textContent", tag);
      set(badge, "title", tag);
      set(badge.dataset, "kind", kind);
      line.classList.toggle("chosen", Boolean(cells.chosen?.includes(row)));
      line.classList.toggle("elsewhere", cells.chosen?.includes(row) === false || kind === "absent");
      line.classList.toggle("current", Boolean(block?.has(row, block.left)));
      keepChildren(line, columns, makeCell, (cell, column) => drawCell(cell, row, column));
    };

    keepChildren(this.head, columns, makeHeader, (header, column) => {
      this.place(header, column);
      if (header.textContent !== cells.names[column]) header.replaceChildren(heading(cells.names[column]));
    });
    keepChildren(this.body, rows, makeRow, drawRow);
  }

  place(cell, column) {
    const { left, width } = this.layout.columns[column];
    const { roles, target, column_looks: looks } = this.cells;
    set(cell.dataset, "role", roles[column]);
    cell.classList.toggle("target", column === target);
    cell.classList.toggle("marked", MARKED.includes(roles[column]));
    paint(cell, looks[column]);
    cell.style.setProperty("--left", `${left - this.layout.numbers}px`);
    cell.style.setProperty("--wide", `${width}px`);
  }
}

// A row, or a column that counts a class, has a colour and a marker.
function paint(part, look) {
  const [colour, marker] = look ?? ["", ""];
  part.style.setProperty("--class", colour);
  part.style.setProperty("--marker", marker && `"${marker}"`);
}

// A long name may break after an underscore, as well as at a space.
function heading(name) {
  const words = element("span", "", { title: name });
  words.append(...name.split(/(?<=_)/).flatMap((part) => [part, element("wbr", "")]));
  return words;
}

const makeHeader = (column) => element("span", "sheet-cell", { role: "columnheader", ariaColIndex: column + 2, dir: "auto" });

function makeRow(row) {
  const line = element("div", "sheet-row", { role: "row", ariaRowIndex: row + 2 });
  line.dataset.rows = row;
  line.append(element("span", "sheet-number", { role: "rowheader", textContent: row + 1 }));
  line.firstChild.append(element("span", "sheet-tag"));
  return line;
}

function makeCell(column) {
  const cell = element("span", "sheet-cell", { role: "gridcell", ariaColIndex: column + 2 });
  const box = element("input", "", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false });
  box.dataset.column = column;
  cell.append(box);
  return cell;
}
