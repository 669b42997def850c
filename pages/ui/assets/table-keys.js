// The keyboard, as in a spreadsheet.
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export function listenToKeys(sheet) {
  const { root, drawing } = sheet;
  let isInUse = false; // until then, Tab passes over the table and does not walk through every cell
  let firstTab = null; // Enter goes back to the column where a run of Tabs began

  function tab(by) {
    const { row, column } = sheet.cursor;
    const width = sheet.cells.names.length;
    const next = row * width + column + by;
    if (!isInUse || next < 0 || next >= sheet.cells.height * width) return false;
    const began = firstTab ?? column;
    sheet.goTo({ row: Math.floor(next / width), column: next % width });
    firstTab = sheet.cursor.row === row ? began : null;
    return true;
  }

  // Where a key that moves would go from this cell.
  function destination({ row, column }, key, isFar) {
    const page = Math.max(Math.floor(drawing.room / drawing.rowHeight) - 1, 1);
    if (key in ARROWS) {
      const [down, across] = ARROWS[key].map((by) => (isFar ? by * 1e9 : by));
      return { row: row + down, column: column + across };
    }
    return {
      Home: { row: isFar ? 0 : row, column: 0 },
      End: { row: isFar ? Infinity : row, column: Infinity },
      PageUp: { row: row - page, column },
      PageDown: { row: row + page, column },
    }[key];
  }

  // Whether the key was ours.
  function press({ key, shiftKey, ctrlKey, metaKey, target }) {
    const command = ctrlKey || metaKey;
    const hasCaret = root.classList.contains("editing");
    const isOpen = hasCaret || sheet.typingIn;
    const { row, column } = sheet.cursor;
    if (key === "Tab") return tab(shiftKey ? -1 : 1);
    if (hasCaret && ["ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) return false;
    const to = destination(shiftKey ? sheet.corner : sheet.cursor, key, command);
    if (to) shiftKey ? sheet.extendTo(to) : sheet.goTo(to);
    else if (key === "Enter") sheet.goTo({ row: row + (shiftKey ? -1 : 1), column: firstTab ?? column });
    else if (key === "Escape" && isOpen) sheet.cancel();
    else if (key === "Escape") sheet.add.focus();
    else if (key === "F2") {
      root.classList.add("editing");
      target.setSelectionRange(target.value.length, target.value.length);
    } else if (isOpen) return false;
    else if (key === "Delete" || key === "Backspace") sheet.fill("");
    else if (command && key.toLowerCase() === "a") sheet.select({ row: 0, column: 0 }, { row: Infinity, column: Infinity });
    else return false;
    if (sheet.hasFocus && document.activeElement !== drawing.box(sheet.cursor)) sheet.focus();
    firstTab = null;
    isInUse = sheet.hasFocus;
    return true;
  }

  drawing.scroller.addEventListener("keydown", (event) => {
    const isInputMethod = event.isComposing || event.keyCode === 229; // Enter and the arrows then choose a word
    if (!isInputMethod && !event.altKey && sheet.corner && press(event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  });
  drawing.scroller.addEventListener("input", () => (isInUse = true));
  root.addEventListener("click", () => {
    isInUse = true;
    firstTab = null;
  });
  drawing.scroller.addEventListener("focusout", ({ relatedTarget }) => {
    if (!drawing.scroller.contains(relatedTarget)) isInUse = false;
  });

  // Undo and redo work anywhere on the page, but for other boxes of text, which have their own.
  document.addEventListener("keydown", (event) => {
    const letter = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing || !["z", "y"].includes(letter)) return;
    if (!sheet.hasFocus && event.target.matches("input, textarea")) return;
    event.preventDefault();
    if (letter === "y" || event.shiftKey) sheet.step("redo");
    else if (sheet.typingIn) sheet.cancel();
    else sheet.step("undo");
  });
}
