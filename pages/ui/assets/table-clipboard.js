// A block of cells as spreadsheets put it on the clipboard: tabs between cells, and quotes around awkward ones.
const FORMULA = /^'*[=+\-@]/;
const NUMBER = /^[-+]([\d.,]*\d(e[-+]?\d+)?%?)?$/i;
const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/g;

// As in a downloaded table, an apostrophe goes before any text that a spreadsheet would run.
function written(text) {
  const inert = FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;
  return /["\t\n\r]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

const read = (text) => (text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text);

export const toText = (block) => block.map((row) => `${row.map(written).join("\t")}\n`).join("");

export function toBlock(text) {
  const block = [[]];
  for (const [, quoted, plain, end] of text.replace(/\r\n?/g, "\n").replace(/\n$/, "").matchAll(CELL)) {
    block.at(-1).push(read(plain ?? quoted.replaceAll('""', '"')));
    if (!end) break;
    if (end === "\n") block.push([]);
  }
  return block;
}
