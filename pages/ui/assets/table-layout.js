// How wide each column is: whole headers and whole cells where they fit, and then a share of any room left over.
import { textAt } from "./table-cells.js";

const PADDING = 11;
const NARROWEST = 34;
const WIDEST = 220;
const MOST_INSET = 20; // of the spare room, to the right of a number, so that it does not crowd the next column
export const MARKED = ["class", "quantity", "class-count"]; // the roles whose cells have a marker
const ruler = document.createElement("canvas").getContext("2d");

function widest(texts, font) {
  ruler.font = font;
  return Math.ceil(Math.max(0, ...texts.map((text) => ruler.measureText(text.slice(0, 60)).width)));
}

// `least` holds the widths so far. They only grow, so that scrolling does not shake the columns.
export function leastWidths(cells, least, style) {
  const font = `${style.fontSize} ${style.fontFamily}`;
  const headFont = `600 ${style.getPropertyValue("--head")} ${style.fontFamily}`;
  return cells.names.map((name, column) => {
    const isMarked = MARKED.includes(cells.roles[column]);
    const texts = cells.columns.includes(column) ? cells.rows.map((_, at) => textAt(cells, cells.top + at, column)) : [];
    const longest = texts.sort((one, other) => other.length - one.length).slice(0, 8);
    const caption = cells.roles[column] === "quantity" ? ["quantity "] : []; // which step 1 writes above the name
    const header = Math.max(widest([...caption, ...name.split(/\s+|(?<=_)/)], headFont), widest([name], headFont) / 1.6);
    const content = widest(longest, `${isMarked ? 600 : 400} ${font}`) + (isMarked || cells.roles[column] === "count" ? parseFloat(style.fontSize) * 1.1 + 2 : 0);
    return Math.ceil(Math.max(least[column] ?? NARROWEST, Math.min(Math.max(header, content) + PADDING, WIDEST)));
  });
}

export function layOut(cells, least, room, style) {
  const font = `${style.getPropertyValue("--head")} ${style.fontFamily}`;
  const tags = cells.tag_title ? Math.min(widest([cells.tag_title, ...cells.tags.map(([text]) => text)], `700 ${font}`) + PADDING, WIDEST / 2) : 0;
  const numbers = widest([String(cells.height).replace(/\d/g, "0")], font) + PADDING + tags;
  const { target } = cells;
  const widths = least.with(target, Math.min(least[target], Math.floor(room * 0.45))); // it must not hide the rest
  const spare = Math.max(room - numbers - widths.reduce((sum, width) => sum + width), 0);
  let end = numbers;
  const columns = widths.map((width) => {
    const column = { left: end, width: width + Math.floor((spare / widths.length) * 4) / 4 };
    end += column.width;
    return column;
  });
  const inset = Math.min(Math.floor(spare / widths.length), MOST_INSET);
  return { numbers, tags, columns, target, width: end, inset };
}
