// Draws a figure of dtree_core/render/canvas.py with Plotly, which is fetched only when a page has a plot.
import "./lighting.js";

let fetching;
function plotly() {
  return (fetching ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: new URL("plotly.min.js", import.meta.url) });
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => reject((fetching = undefined));
    document.head.append(script);
  }));
}

const CLEAR = "rgba(0,0,0,0)";
const LOOK = { paper_bgcolor: CLEAR, plot_bgcolor: CLEAR };

// Plotly measures in pixels, so it is told when the page's letters grow, as they do at a projector.
const pageZoom = () => Math.max(parseFloat(getComputedStyle(document.documentElement).fontSize) / 16, 1);

function enlarge(data, layout, zoom) {
  layout.font = { family: "Source Sans, sans-serif", size: 13 * zoom };
  for (const side in layout.margin) layout.margin[side] *= zoom;
  for (const { marker } of data.filter((trace) => trace.marker?.size)) {
    marker.size = Array.isArray(marker.size) ? marker.size.map((size) => size * zoom) : marker.size * zoom;
  }
}

// A view may give the rows' dots other sizes: a list for each marker.
function resize(data, sizes) {
  const dots = data.filter((trace) => trace.customdata);
  sizes?.forEach((own, at) => (dots[at].marker.size = own));
}

export class Plot {
  constructor() {
    this.root = Object.assign(document.createElement("div"), { className: "tutor plot" });
    this.root.innerHTML = '<div class="plot-key"></div><div class="plot-paper" role="img"></div><p class="note"></p>';
    [this.key, this.paper, this.note] = this.root.children;
    // A browser moves a finger's click towards whatever is near, so the place is taken from the touch itself.
    this.root.onpointerup = ({ clientX, clientY }) => (this.pressed = { clientX, clientY });
    this.root.onclick = ({ target }) => this.clicked(target, this.pressed ?? {});
    new ResizeObserver(() => this.draw()).observe(this.paper);
  }

  update({ figure, key, described, canAdd }, send) {
    Object.assign(this, { figure, canAdd, send });
    this.paper.ariaLabel = described;
    this.root.classList.toggle("can-add", canAdd);
    if (key === this.keyShown) return;
    const chosen = this.key.querySelector(":checked")?.value;
    const typed = this.amount?.value;
    this.key.innerHTML = this.keyShown = key;
    this.amount = this.key.querySelector("[type=number]");
    if (this.amount && typed) this.amount.value = typed;
    for (const choice of this.key.querySelectorAll("[type=radio]")) if (choice.value === chosen) choice.checked = true;
  }

  show(view) {
    this.view = view;
    this.draw();
  }

  async draw() {
    const Plotly = await plotly();
    const { figure, paper } = this;
    const view = figure.views?.[this.view];
    const size = { width: paper.clientWidth, height: paper.clientHeight };
    const zoom = pageZoom();
    if (!size.width) return;
    if (this.note.textContent !== (view?.note ?? "")) this.note.textContent = view?.note ?? "";
    // Plotly is slow, so it is not asked to draw a view that differs only in what `finish` sets.
    const wanted = JSON.stringify([figure.data, figure.layout, view?.data, view?.annotations, view?.sizes, view?.images?.length, size, zoom]);
    if (wanted === this.drawn) return this.finish();
    this.drawn = wanted;
    const { data, layout } = structuredClone({ data: [...(view?.data ?? []), ...figure.data], layout: figure.layout });
    resize(data, view?.sizes);
    enlarge(data, layout, zoom);
    const options = { staticPlot: Boolean(view), displayModeBar: false };
    await Plotly.react(paper, data, { ...layout, ...LOOK, ...size, annotations: view?.annotations, images: view?.images }, options);
    this.finish();
  }

  finish() {
    const { paper } = this;
    const view = this.figure.views?.[this.view];
    if (view?.images) paper.querySelector("image")?.setAttribute("href", view.images[0].source);
    // Plotly's points become rows like any other, so that lighting.js knows them.
    const absent = new Set(view?.absent);
    const faded = new Set(view?.faded);
    for (const point of paper.querySelectorAll(".scatterlayer :is(.point, .textpoint)")) {
      const row = point.__data__.data;
      point.toggleAttribute("data-absent", absent.has(row));
      point.toggleAttribute("data-faded", faded.has(row));
      if (row === undefined) delete point.dataset.rows;
      else point.dataset.rows = row;
    }
    // A dot with a name in it hides the step that runs behind it.
    for (const { style } of paper.querySelectorAll(".trace:has(.textpoint) .point")) {
      if (style.fill !== "none") Object.assign(style, { fill: `color-mix(in srgb, ${style.stroke} 35%, var(--page))`, fillOpacity: 1 });
    }
  }

  clicked(target, { clientX, clientY }) {
    const button = target.closest("[data-send]");
    if (button) return this.send(button.dataset.send, true);
    if (!this.canAdd || !this.paper._fullLayout || !this.paper.contains(target)) return;
    const { xaxis, yaxis } = this.paper._fullLayout;
    const { left, top } = this.paper.getBoundingClientRect();
    const across = (clientX - left - xaxis._offset) / xaxis._length;
    const up = 1 - (clientY - top - yaxis._offset) / yaxis._length;
    if (![across, up].every((share) => share >= 0 && share <= 1)) return;
    const label = this.amount?.value ? this.amount.valueAsNumber : this.key.querySelector(":checked")?.value;
    this.send("point", { across, up, label: label ?? null });
  }
}

export default function ({ data, parentElement }) {
  const plot = (parentElement.plot ??= new Plot());
  parentElement.append(plot.root);
  plot.paper.style.height = `max(${data.height}px, ${data.height / 16}rem)`;
  plot.update(data);
  plot.show(0);
}
