// A film of a tree (see dtree_core/render/tree_films.py) whose nodes can be chosen, with its plot kept in step.
import playFilm from "./film.js";
import { Plot } from "./plot.js";
import { isPresenting } from "./presenting.js";

// A film opens on its result, unless presenting. A learner who is part of the way through a tree's growth stays there.
function frameFor({ film, plot }, parent) {
  const last = film.frames.length - 1;
  const { player, wasPresenting } = parent;
  parent.wasPresenting = isPresenting();
  if (isPresenting() && film.controls && !(plot && wasPresenting)) return 0;
  return plot && player && player.at < player.last ? Math.min(player.at, last) : last;
}

// Scrolls only the box, and only if the element is out of sight. scrollIntoView would move the page too.
function keepInSight(element, box) {
  if (!element) return;
  const [own, room] = [element, box].map((one) => one.getBoundingClientRect());
  if (own.left < room.left || own.right > room.right) box.scrollLeft += (own.left + own.right - room.left - room.right) / 2;
  if (own.top < room.top || own.bottom > room.bottom) box.scrollTop += own.top - room.top - room.height / 4;
}

function follow(parent, frame) {
  parent.plot?.show(frame);
  const lastOf = (selector) => [...parent.querySelectorAll(selector)].at(-1);
  const newest = frame < parent.player.last && lastOf('.decision[data-state=""]');
  const node = lastOf(".node[data-state=passed]") || newest || lastOf(".node[aria-current=true]") || parent.querySelector(".node");
  keepInSight(node, parent.querySelector(".scroller"));
  keepInSight(parent.querySelector(".ifs .new"), parent.querySelector(".ifs"));
}

export default function ({ data, parentElement: parent, setTriggerValue }) {
  const focused = parent.contains(document.activeElement) && document.activeElement.id;
  const scrolled = parent.querySelector(".scroller")?.scrollLeft ?? 0;
  if (!parent.player) parent.addEventListener("frame", ({ detail }) => follow(parent, detail));
  if (data.plot) (parent.plot ??= new Plot()).update(data.plot, setTriggerValue);

  playFilm({ parentElement: parent, data: { film: data.film, at: frameFor(data, parent) } });
  parent.querySelector("[data-plot]")?.replaceWith(parent.plot?.root ?? "");
  parent.querySelector(".scroller")?.scrollTo({ left: scrolled });
  follow(parent, parent.player.at);
  if (focused) parent.querySelector(`#${focused}`)?.focus({ preventScroll: true });

  function choose(event) {
    const chosen = event.target.closest("[data-node]");
    if (!chosen) return;
    event.preventDefault();
    setTriggerValue("node", Number(chosen.dataset.node));
  }
  parent.onclick = choose;
  parent.onkeydown = (event) => void (["Enter", " "].includes(event.key) && choose(event));
}
