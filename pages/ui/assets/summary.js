// Saves the practice summary. The student's name is written into the file here, so it is never sent or stored.
const FORM = `
  <label>Your name, if you want it in the file <input type="text" autocomplete="off" maxlength="100"></label>
  <button>Download the summary, to print or hand in</button>`;

let name = ""; // outlasts the form, which Streamlit may draw afresh

function save(page) {
  const file = new DOMParser().parseFromString(page, "text/html");
  file.getElementById("student").textContent = name;
  const href = URL.createObjectURL(new Blob(["<!doctype html>\n", file.documentElement.outerHTML], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: "practice-summary.html" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export default function ({ data, parentElement: parent }) {
  parent.form ??= parent.appendChild(Object.assign(document.createElement("form"), { className: "hand-in", innerHTML: FORM }));
  const field = parent.form.querySelector("input");
  field.value = name;
  field.oninput = () => (name = field.value);
  parent.form.onsubmit = (event) => {
    event.preventDefault();
    save(data.page);
  };
}
