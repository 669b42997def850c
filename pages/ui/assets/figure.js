// Shows an SVG. If it has stops, a cursor follows the pointer along them with no call to the server.
export default function ({ data, parentElement, setTriggerValue }) {
  let figure = parentElement.querySelector("figure");
  if (figure?.drawing !== data.svg) {
    figure?.remove();
    figure = parentElement.appendChild(document.createElement("figure"));
    figure.className = "tutor figure";
    figure.innerHTML = data.svg + (data.stops ? "<figcaption></figcaption>" : "");
    figure.drawing = data.svg;
    if (!data.stops) figure.tabIndex = 0; // it may scroll
  }
  if (!data.stops) return;

  const svg = figure.querySelector("svg");
  const set = (selector, values) => Object.entries(values).forEach((pair) => svg.querySelector(selector).setAttribute(...pair));
  function show(at) {
    const [x, y, caption] = data.stops[at];
    set(".cursor", { x1: x, x2: x, y1: y, y2: svg.viewBox.baseVal.height - 20 });
    set(".spot", { cx: x, cy: y });
    figure.querySelector("figcaption").textContent = caption;
  }
  function nearest(event) {
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const distances = data.stops.map((stop) => Math.abs(stop[0] - x));
    return distances.indexOf(Math.min(...distances));
  }
  let resting = data.at;
  svg.onpointermove = svg.onpointerdown = (event) => show(nearest(event));
  svg.onpointerleave = () => show(resting);
  svg.onpointerup = (event) => setTriggerValue("stop", (resting = nearest(event)));
  show(resting);
}
