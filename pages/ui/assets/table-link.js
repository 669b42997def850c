// The table's side of the talk with the server, which classroom/actions.py describes.
import { after, areAlike, glimpse } from "./table-cells.js";

const JOURNAL = "decision-tree-tutor-journal";
const RESEND = 1500; // ms
const TIME_TO_KEEP = 3000; // ms from the server's answer, in which storage.js keeps the lesson
const LONG = 20_000; // characters

export class Link {
  view = null; // the last one that was adopted
  latest = null; // the last one that came
  cells = null; // the adopted ones, with every action since
  batch = null; // those actions, until the server has taken them all
  journal = readJournal(); // recent actions, for a reload or a new server: {lesson, action, before, after, takenAt}
  span = {};
  post = () => {};

  constructor() {
    setInterval(() => this.tick(), RESEND);
  }

  get isReady() {
    return Boolean(this.view?.ready);
  }

  act(action) {
    const { lesson, stamp } = this.view;
    const before = glimpse(this.cells);
    this.cells = after(this.cells, action);
    this.keep([...this.journal, { lesson, action, before, after: glimpse(this.cells) }]);
    this.batch ??= { lesson, stamp, actions: [] };
    this.batch.actions.push(action);
    if (!this.recover()) this.send();
  }

  want(span) {
    this.span = span;
    this.send();
  }

  send() {
    const message = { session: this.session, lesson: this.view.lesson, span: this.span, batch: this.batch };
    this.post(structuredClone(message));
  }

  // Takes up the latest view, unless that would undo an action on its way or move the cell that is being typed in.
  catchUp(isTyping) {
    const view = this.latest;
    if (this.view && !view.ready) return;
    this.view ??= view;
    this.cells ??= view.window;
    if (!view.ready || this.recover()) return;
    if (this.batch) {
      if (view.taken.stamp !== this.batch.stamp || view.taken.count < this.batch.actions.length) return;
      this.settle();
    }
    const isSame = view.lesson === this.view.lesson && areAlike(view.window, this.cells);
    if (isTyping && !isSame) return;
    if (!isSame && view.stamp !== this.view.stamp) this.keep([]); // they must not be made again after an undo
    if (view.lesson !== this.view.lesson) this.span = {};
    this.session = view.session;
    this.view = view;
    this.cells = view.window;
  }

  settle() {
    const wasLong = JSON.stringify(this.batch).length > LONG;
    this.batch = null;
    this.journal.forEach((entry) => (entry.takenAt ??= Date.now()));
    if (wasLong) this.send(); // or Streamlit would repeat it with every run
  }

  // A new session knows no stamp. It is sent the journal, and tells from the cells which actions are still to do.
  recover() {
    const { session, ready } = this.latest;
    if (!ready || session === this.session || !this.journal.length) return false;
    const { lesson, before } = this.journal[0];
    this.session = session;
    this.journal.forEach((entry) => delete entry.takenAt);
    this.batch = {
      lesson,
      stamp: `again-${session}`,
      actions: this.journal.map((entry) => entry.action),
      glimpses: [before, ...this.journal.map((entry) => entry.after)],
    };
    this.send();
    return true;
  }

  tick() {
    const app = document.querySelector(".stApp")?.dataset;
    if (app?.testConnectionState !== "CONNECTED" || app.testScriptState !== "notRunning") return;
    if (this.batch) this.send();
    else if (this.journal.length) this.keep(this.journal.filter(({ takenAt }) => !(Date.now() - takenAt > TIME_TO_KEEP)));
  }

  keep(journal) {
    this.journal = journal;
    try {
      sessionStorage.removeItem(JOURNAL);
      if (journal.length) sessionStorage.setItem(JOURNAL, JSON.stringify(journal));
    } catch {
      // Storage is full or switched off. The journal still serves until a reload.
    }
  }
}

function readJournal() {
  try {
    return JSON.parse(sessionStorage.getItem(JOURNAL)) ?? [];
  } catch {
    return [];
  }
}
