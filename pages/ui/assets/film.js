// Plays a film that the core computed: see dtree_core/render/film.py. It sets what each frame says, and works nothing out.
import "./lighting.js";
import { isPresenting } from "./presenting.js";

const KEYS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity };
const CONTROLS = `
  <button type="button" data-play></button>
  <button type="button" data-step="-1" aria-label="One step back">‹</button>
  <input type="range" min="0" aria-label="Stage">
  <button type="button" data-step="1" aria-label="One step on">›</button>`;
const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

class Player {
  constructor(parent, film) {
    this.film = film;
    this.last = film.frames.length - 1;
    this.root = parent.appendChild(document.createElement("div"));
    this.root.className = "tutor film";
    this.root.innerHTML = film.picture;
    this.shown = new Map();
    this.track = this.root.querySelector("[data-track]");
    if (this.track) this.addTrack();
    if (film.controls) this.addControls();
    this.root.addEventListener("click", ({ target }) => {
      const { go, step, play } = target.closest("[data-go], [data-step], [data-play]")?.dataset ?? {};
      if (go) this.rest(Number(go));
      else if (step) this.rest(this.at + Number(step));
      else if (play !== undefined) this.timer ? this.rest(this.at) : this.play(this.at < this.last ? this.at + 1 : 0, this.last);
    });
  }

  addTrack() {
    const { track } = this;
    const nearest = ({ clientX }) => {
      const { left, width } = track.getBoundingClientRect();
      const distances = this.film.stops.map((stop) => Math.abs(left + stop * width - clientX));
      return distances.indexOf(Math.min(...distances));
    };
    const attributes = { tabindex: 0, role: "slider", "aria-valuemin": 0, "aria-valuemax": this.last };
    Object.entries(attributes).forEach((pair) => track.setAttribute(...pair));
    track.onpointerdown = (event) => {
      track.setPointerCapture(event.pointerId);
      this.held = this.at;
      if (event.pointerType !== "touch") this.show(nearest(event)); // a finger may be about to scroll
    };
    track.onpointermove = (event) => this.held !== undefined && this.show(nearest(event));
    track.onpointerup = track.onpointercancel = (event) => {
      if (this.held === undefined) return;
      const at = event.type === "pointerup" ? nearest(event) : this.held;
      this.held = undefined;
      this.rest(at);
    };
    track.onkeydown = (event) => {
      if (!(event.key in KEYS)) return;
      event.preventDefault();
      event.stopPropagation();
      this.rest(this.at + KEYS[event.key]);
    };
  }

  addControls() {
    const bar = this.root.querySelector("[data-controls]") ?? this.root.appendChild(document.createElement("div"));
    bar.classList.add("film-controls");
    bar.innerHTML = CONTROLS;
    this.range = Object.assign(bar.querySelector("input"), { max: this.last });
    this.range.oninput = () => this.rest(this.range.valueAsNumber);
    this.root.dataset.steps = this.last + 1;
    this.root.addEventListener("advance", (event) => {
      const frames = this.film.highlights.length ? this.film.highlights : [...this.film.frames.keys()];
      const next = event.detail > 0 ? frames.find((at) => at > this.at) : frames.findLast((at) => at < this.at);
      if (next === undefined) return;
      event.preventDefault(); // the key was used here
      this.rest(next);
    });
  }

  // `earlier` are the places that the dots had in the film that this one replaces.
  show(at, earlier) {
    this.at = Math.max(0, Math.min(at, this.last));
    const wanted = new Map(this.film.frames.slice(0, this.at + 1).flatMap(Object.entries));
    const places = earlier ?? this.placesByKey("[data-in]");
    for (const element of this.root.querySelectorAll("[data-key]")) {
      const value = wanted.get(element.dataset.key);
      if (value === undefined || value === this.shown.get(element.dataset.key)) continue;
      if (typeof value === "string") element.innerHTML = value;
      else Object.entries(value).forEach((pair) => element.setAttribute(...pair));
    }
    this.shown = wanted;
    this.rehouse(places);
    this.root.dataset.frame = this.at;
    this.track?.setAttribute("aria-valuenow", this.at);
    if (this.range) this.range.value = this.at;
    for (const button of this.root.querySelectorAll("[data-play]")) {
      button.textContent = this.timer ? "Pause" : this.at < this.last ? "Play" : "Play again";
    }
    this.root.dispatchEvent(new CustomEvent("frame", { detail: this.at, bubbles: true }));
  }

  placesByKey(dots = "[data-in], .point") {
    return new Map([...this.root.querySelectorAll(dots)].map((one) => [one.dataset.key, this.placeOf(one)]));
  }

  placeOf(element) {
    const [own, root] = [element, this.root].map((one) => one.getBoundingClientRect());
    return { x: own.x - root.x, y: own.y - root.y };
  }

  // Puts each element into the holder that it names, and glides it there from its old place.
  rehouse(places) {
    for (const element of this.root.querySelectorAll("[data-in]")) {
      const holder = this.root.querySelector(`[data-holder="${element.dataset.in}"]`);
      if (element.parentNode !== holder) holder.append(element);
      element.getAnimations().forEach((glide) => glide.cancel());
    }
    if (isStill()) return;
    for (const element of this.root.querySelectorAll("[data-in], .point")) {
      const from = places.get(element.dataset.key);
      if (!from) continue;
      const to = this.placeOf(element);
      if (from.x === to.x && from.y === to.y) continue;
      const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
      element.animate({ translate }, { duration: 450, easing: "ease-out" });
    }
  }

  play(from, to) {
    clearTimeout(this.timer);
    if (!this.root.isConnected) return;
    if (from >= to) return this.rest(to);
    this.timer = setTimeout(() => this.play(from + 1, to), this.film.seconds * 1000);
    this.show(from);
  }

  rest(at) {
    this.timer = clearTimeout(this.timer);
    this.show(at);
    clearTimeout(this.telling);
    const isOneOfMany = performance.now() - this.restedAt < 300; // the rest of a run of key presses is told at its end
    this.telling = setTimeout(() => this.onRest(this.at), isOneOfMany ? 150 : 0);
    this.restedAt = performance.now();
  }
}

// With no `at`, it stays where it is.
export default function ({ data, parentElement, setTriggerValue }) {
  const { film, reports } = data;
  const source = JSON.stringify(film);
  let { player } = parentElement;
  const at = data.at ?? player?.at ?? 0;
  if (player?.source !== source) {
    const isFirst = !player;
    const hadFocus = player?.track && player.track === document.activeElement;
    const places = player?.placesByKey();
    player?.root.remove();
    player = parentElement.player = Object.assign(new Player(parentElement, film), { source, told: [] });
    if (isFirst && film.autoplay && film.controls && isPresenting()) player.show(0);
    else if (isFirst && film.autoplay && !isStill() && at > 0) player.play(0, at);
    else player.show(at, places);
    if (hadFocus) player.track?.focus({ preventScroll: true });
  } else if (data.at !== null && at !== player.asked) {
    // The server's echo of an earlier move must not undo a later one.
    const echo = player.told.lastIndexOf(at);
    player.told = echo < 0 ? [] : player.told.slice(echo + 1);
    if (echo < 0) player.show(at);
  }
  player.asked = data.at;
  player.onRest = (frame) => {
    if (!reports || frame === (player.told.at(-1) ?? player.asked)) return;
    player.told.push(frame);
    setTriggerValue("frame", frame);
  };
}
