// Pointing at, focusing or tapping anything with data-rows lights everything whose rows lie within its rows.
const rowsOf = (element) => element?.dataset.rows.split(" ").filter(Boolean) ?? [];
let litRows = "";

export function light(rows) {
  const wanted = new Set(rows.map(String));
  for (const element of document.querySelectorAll("[data-rows]")) {
    const own = rowsOf(element);
    element.classList.toggle("lit", own.length > 0 && own.every((row) => wanted.has(row)));
  }
  if (litRows === rows.join(" ")) return;
  litRows = rows.join(" ");
  document.dispatchEvent(new CustomEvent("rows-lit", { detail: rows.map(Number) }));
}

function follow(event) {
  const rows = rowsOf(event.target.closest?.("[data-rows]"));
  if (rows.length || litRows) light(rows);
}

// A finger makes a pointerover too, and its light stays on until the next touch.
document.addEventListener("pointerover", follow);
document.addEventListener("focusin", follow);
