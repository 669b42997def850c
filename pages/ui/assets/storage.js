// Keeps each lesson's text twice: for this tab, which wins on a reload, and for the browser, for a new tab.
const PREFIX = "decision-tree-tutor:";

// `known` is what this page last read or wrote. Only changes are written, so an idle tab never undoes a busy one.
const page = (window.decisionTreeTutor ??= { known: {} });

function read() {
  for (const store of [localStorage, sessionStorage])
    for (const key of Object.keys(store))
      if (key.startsWith(PREFIX)) page.known[key.slice(PREFIX.length)] = store.getItem(key);
}

function write(name, text) {
  for (const store of [localStorage, sessionStorage])
    text ? store.setItem(PREFIX + name, text) : store.removeItem(PREFIX + name);
  text ? (page.known[name] = text) : delete page.known[name];
}

export default function ({ data, setTriggerValue }) {
  const isRestoring = data.run !== null;
  try {
    if (isRestoring) read();
    for (const [name, text] of Object.entries(data.lessons))
      if (text !== null && text !== (page.known[name] ?? "") && !(isRestoring && name in page.known)) write(name, text);
  } catch {
    if (!data.failed) setTriggerValue("failed", true);
  }
  if (isRestoring) setTriggerValue("stored", { ...page.known });

  // Streamlit reconnects without running the script, so a new server would first hear of us with an edit
  // that it knows nothing about. Run it now, so that the lesson is restored before then.
  const app = document.querySelector(".stApp");
  page.watcher?.disconnect();
  page.watcher = new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") setTriggerValue("reconnected", true);
  });
  page.watcher.observe(app, { attributeFilter: ["data-test-connection-state"] });
}
