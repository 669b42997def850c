// Adds zooming, panning and choosing a node to the Graphviz chart that shares this element's container.
export default function ({ data, parentElement, setTriggerValue }) {
  const frame = parentElement.closest('[class*="st-key-tree-"]');
  const view = (frame.view ??= { scale: 1, x: 0, y: 0 });
  function zoom(scale) {
    scale = Math.min(8, Math.max(1, scale));
    for (const axis of "xy") view[axis] = scale === 1 ? 0 : (view[axis] * scale) / view.scale;
    view.scale = scale;
    frame.style.setProperty("--view", `translate(${view.x}px, ${view.y}px) scale(${scale})`);
    frame.style.touchAction = scale === 1 ? "" : "none";
  }
  if (!parentElement.querySelector(".zoom")) {
    const buttons = parentElement.appendChild(Object.assign(document.createElement("div"), { className: "tutor zoom" }));
    for (const [text, label, factor] of [["+", "Zoom in", 1.4], ["−", "Zoom out", 1 / 1.4], ["⤢", "Fit", 0]])
      buttons.append(Object.assign(document.createElement("button"), {
        textContent: text, ariaLabel: label, title: label, onclick: () => zoom(view.scale * factor),
      }));
  }

  let dragged = 0;
  frame.onpointerdown = () => { dragged = 0; };
  frame.onpointermove = (event) => {
    if (!event.buttons || view.scale === 1) return;
    view.x += event.movementX;
    view.y += event.movementY;
    dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    zoom(view.scale);
  };
  frame.onwheel = (event) => {
    if (!event.ctrlKey) return; // a pinch, or Ctrl and the wheel; the plain wheel scrolls the page
    event.preventDefault();
    zoom(view.scale * Math.exp(-event.deltaY / 200));
  };
  function choose(event) {
    const node = event.target.closest("g.node");
    if (node && data.clickable) setTriggerValue("node", Number(node.id.replace("node-", "")));
  }
  frame.onclick = (event) => { if (dragged < 5) choose(event); };
  frame.onkeydown = (event) => { if (event.key === "Enter" || event.key === " ") choose(event); };

  function makeReachable() {
    for (const node of data.clickable ? frame.querySelectorAll("g.node") : []) {
      node.setAttribute("tabindex", 0);
      node.setAttribute("role", "button");
      node.setAttribute("aria-label", [...node.querySelectorAll("text")].map((text) => text.textContent).join(" "));
    }
  }
  frame.observer?.disconnect();
  frame.observer = new MutationObserver(makeReachable);
  frame.observer.observe(frame, { childList: true, subtree: true });
  makeReachable();
}
