// Keeps each lesson's text twice: for this tab, which wins on a reload, and for the browser, for a new tab.
const PREFIX = "decision-tree-tutor:";

function stored() {
  const found = {};
  for (const store of [localStorage, sessionStorage])
    for (const key of Object.keys(store))
      if (key.startsWith(PREFIX)) found[key.slice(PREFIX.length)] = store.getItem(key);
  return found;
}

// What this page last read or wrote. Only changes are written, so an idle tab never undoes a busy one.
const known = (window.decisionTreeTutor ??= {});

export default function ({ data, setTriggerValue }) {
  try {
    if (data.run !== null) {
      setTriggerValue("stored", { ...Object.assign(known, stored()) });
      return;
    }
    for (const [name, text] of Object.entries(data.lessons)) {
      if (text === null || text === (known[name] ?? "")) continue;
      known[name] = text;
      for (const store of [localStorage, sessionStorage])
        text ? store.setItem(PREFIX + name, text) : store.removeItem(PREFIX + name);
      if (!text) delete known[name];
    }
  } catch {
    setTriggerValue(data.run === null ? "full" : "stored", {});
  }
}
