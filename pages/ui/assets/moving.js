// Going to another address without a reload. address.py reads the marks that are put on it here, and takes them away.
export const BASE = new URL("../../../", import.meta.url); // this file is in static/tutor/VERSION/

// To Streamlit this is the browser's Back or Forward button, so it changes the page and keeps the session.
export function go(address, { onlyTurns }) {
  if (document.querySelector(".stApp").dataset.testConnectionState !== "CONNECTED") return;
  const isElsewhere = address.href !== location.href;
  if (onlyTurns) address.searchParams.set("turn", 1);
  history[isElsewhere ? "pushState" : "replaceState"]({}, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

// Every action carries the address, perhaps out of date. This tells a move that the learner meant from one of those.
function markAsNew() {
  const address = new URL(location);
  if (address.hash) return; // a place within the page
  address.searchParams.set("move", Math.random().toString(36).slice(2, 8));
  history.replaceState({}, "", address);
}

function followLink(event) {
  const link = event.target.closest?.(".bar a, .stPageLink a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.matches(".stPageLink a")) event.stopPropagation(); // or Streamlit would follow it too
  go(new URL(link.getAttribute("href"), BASE), { onlyTurns: link.matches(".bar a") });
}

addEventListener("popstate", markAsNew, true);
addEventListener("click", followLink, true);
