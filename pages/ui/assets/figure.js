// Shows an SVG, which st.html would strip.
export default function ({ data, parentElement }) {
  let figure = parentElement.querySelector("figure");
  if (figure?.drawing === data.svg) return;
  figure?.remove();
  figure = parentElement.appendChild(document.createElement("figure"));
  figure.className = "tutor figure";
  figure.innerHTML = data.svg;
  figure.drawing = data.svg;
  figure.tabIndex = 0; // it may scroll
}
