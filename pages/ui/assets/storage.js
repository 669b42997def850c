// Keeps lessons in IndexedDB, and reports any that are not as the server expects. See classroom/keeping.py.
const NAME = "decision-tree-tutor";
const STORES = ["records", "tables", "steps"]; // each by the lesson's name
const MOST_REPORTED = 40e6; // characters at a time, well within what a websocket message may hold

// A tab that is left open through an upgrade loads this script again, but has one of these. A tab left open since 1.0 has its own, by another name.
const page = (window.lessonKeeper ??= { queue: Promise.resolve(), written: {}, failed: {} });

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => STORES.forEach((store) => request.result.createObjectStore(store));
  const database = await result(request);
  database.onversionchange = () => database.close();
  return database;
}

// All of `use`, or none of it.
async function transact(mode, use) {
  const transaction = (await (page.database ??= open())).transaction(STORES, mode);
  const using = use(...STORES.map((store) => transaction.objectStore(store)));
  using.catch(() => transaction.error || transaction.abort());
  return (await Promise.all([using, result(transaction)]))[0];
}

const stepsOf = (name, first = 0) => IDBKeyRange.bound([name, first], [name, Infinity]);
const heldOutOf = (name) => [name, "held out"]; // a key among the tables

function write(name, { stamp, after, summary, table_id, table, steps_kept = 0, step, held_out_id, held_out }) {
  return transact("readwrite", async (records, tables, steps) => {
    if (((await result(records.get(name)))?.stamp ?? null) !== after) return false; // another tab wrote first
    steps.delete(stepsOf(name, steps_kept));
    if (summary) records.put({ name, stamp, summary, table_id, held_out_id }, name);
    else for (const store of [records, tables]) store.delete(name);
    if (table) tables.put(table, name);
    if (held_out) tables.put(held_out, heldOutOf(name));
    if (!held_out_id) tables.delete(heldOutOf(name));
    if (step) steps.put(step, [name, steps_kept]);
    return true;
  });
}

function differences(expected) {
  return transact("readonly", async (records, tables, steps) => {
    const held = new Map((await result(records.getAll())).map((record) => [record.name, record]));
    const news = {};
    let size = 0;
    for (const name of new Set([...held.keys(), ...Object.keys(expected)])) {
      const record = held.get(name) ?? null;
      if (record?.stamp === expected[name]?.stamp) continue;
      if (size > MOST_REPORTED) return { news, more: true };
      if (record) {
        record.table = record.table_id === expected[name]?.table_id ? null : ((await result(tables.get(name))) ?? null);
        if (record.held_out_id && record.held_out_id !== expected[name]?.held_out_id)
          record.held_out = await result(tables.get(heldOutOf(name)));
        record.steps = await result(steps.getAll(stepsOf(name)));
        size += JSON.stringify(record).length;
      }
      news[name] = { record, written: page.written[name], failed: page.failed[name] };
    }
    return { news };
  });
}

// Release 1.0 kept each lesson as a link, in two places. They stay there until they are safely in the database.
function links() {
  try {
    return [sessionStorage, localStorage].flatMap((store) =>
      Object.keys(store)
        .filter((key) => key.startsWith(`${NAME}:`))
        .map((key) => ({ name: key.slice(NAME.length + 1), text: store[key], remove: () => store.removeItem(key) })),
    );
  } catch {
    return []; // storage is switched off
  }
}

async function obey(orders, writes) {
  for (const [name, change] of Object.entries(writes)) {
    if (!change.summary) links().forEach((link) => link.name === name && link.remove());
    page.failed[name] = false;
    if (await write(name, change).catch(() => !(page.failed[name] = true))) {
      page.written[name] = change.stamp;
      page.channel.postMessage(name);
    }
  }
  const found = await differences(orders.expected).catch(() => ({ news: {}, broken: true }));
  const agrees = !Object.keys(found.news).length && Boolean(found.broken) === orders.broken;
  if (!orders.restored) page.links = links();
  if (!orders.restored || !agrees) {
    const old = orders.restored ? [] : page.links.map((link) => [link.name, link.text]);
    page.send("report", { turn: orders.turn, links: old, ...found });
  } else if (orders.all_kept) page.links?.splice(0).forEach((link) => link.remove());
}

function enqueue(orders, writes = {}) {
  page.queue = page.queue.then(() => obey(orders, writes)).catch(console.error);
}

function watch() {
  page.channel = new BroadcastChannel(NAME);
  // Streamlit reconnects without running the script, so a new server would first hear of us with an edit
  // that it knows nothing about. Run it now, so that the lesson is restored before then.
  const app = document.querySelector(".stApp");
  new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") page.send("reconnected", true);
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

export default function ({ data, setTriggerValue }) {
  page.send = setTriggerValue;
  if (!page.channel) watch();
  page.channel.onmessage = () => enqueue(page.orders); // each time, so that an upgrade's script takes over
  if (data.run === page.orders?.run) return; // drawn again, with nothing new
  page.orders = data;
  enqueue(data, data.writes);
}
