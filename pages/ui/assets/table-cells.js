// The cells that the browser holds: a window on to the table, as render/window.py makes it.
const MOST_ADDED = 200; // of a long paste, the server sends back the rest when they come into view

export const range = (first, last) => Array.from({ length: Math.max(last - first + 1, 0) }, (_, at) => first + at);

// Undefined if that cell is not held.
export const textAt = (cells, row, column) => cells.rows[row - cells.top]?.[cells.columns.indexOf(column)];

export const glimpse = ({ names, height, top, columns, rows }) => ({ names, height, top, columns, rows });

export const areAlike = (one, other) => JSON.stringify(glimpse(one)) === JSON.stringify(glimpse(other));

// The cells as they will be once the server has taken the action, so that nobody waits for it.
export function after(before, { cells: typed = [], added = [], deleted = [] }) {
  const cells = structuredClone(before);
  for (const { column, rows, texts } of typed) {
    rows.forEach((row, at) => {
      if (textAt(cells, row, column) !== undefined) cells.rows[row - cells.top][cells.columns.indexOf(column)] = texts[at];
    });
  }
  if (added.length) {
    const holdsTheEnd = () => cells.top + cells.rows.length === before.height;
    if (!holdsTheEnd() && !typed.length) Object.assign(cells, { top: before.height, rows: [], looks: [], tags: [] });
    for (const row of holdsTheEnd() ? added.slice(0, MOST_ADDED) : []) {
      cells.rows.push(cells.columns.map((column) => row[column]));
      cells.looks.push(null);
    }
    cells.height += added.length;
  }
  if (deleted.length) {
    const gone = new Set(deleted);
    const stays = (_, at) => !gone.has(before.top + at);
    cells.rows = cells.rows.filter(stays);
    cells.looks = cells.looks.filter(stays);
    cells.tags = cells.tags.filter(stays);
    cells.top -= deleted.filter((row) => row < before.top).length;
    cells.height -= deleted.length;
    cells.chosen = null;
    cells.faults = [];
  }
  return cells;
}

// The action that writes a block with its corner at this cell. Rows that go past the end are added.
export function writing(cells, top, left, block) {
  const width = block.reduce((most, row) => Math.max(most, row.length), 0);
  const inside = block.slice(0, cells.height - top);
  const typed = range(left, Math.min(left + width, cells.names.length) - 1).map((column) => ({
    column,
    rows: inside.map((_, at) => top + at),
    texts: inside.map((row) => tidy(row[column - left])),
  }));
  const added = block.slice(inside.length).map((row) => cells.names.map((_, column) => tidy(row[column - left])));
  return { cells: inside.length ? typed : [], added };
}

const tidy = (text = "") => (text.toWellFormed?.() ?? text).trim();
