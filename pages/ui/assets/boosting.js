// The film of boosting's rounds, with its plot kept in step.
import playFilm from "./film.js";
import { Plot } from "./plot.js";

export default function (component) {
  const { data, parentElement: parent, setTriggerValue } = component;
  if (!parent.player) parent.addEventListener("frame", ({ detail }) => parent.plot?.show(detail));
  if (data.plot) (parent.plot ??= new Plot()).update(data.plot, setTriggerValue);
  else parent.plot = undefined;

  playFilm(component);
  parent.querySelector("[data-plot]")?.replaceWith(parent.plot?.root ?? "");
  parent.plot?.show(parent.player.at);
}
