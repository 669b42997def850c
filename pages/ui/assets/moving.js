// Going to another address without a reload. address.py reads the marks that are put on it here, and takes them away.
export const BASE = new URL("../../../", import.meta.url); // this file is in static/tutor/VERSION/

// To Streamlit this is the browser's Back or Forward button, so it changes the page and keeps the session.
export function go(address, { onlyTurns = false } = {}) {
  if (document.querySelector(".stApp").dataset.testConnectionState !== "CONNECTED") return;
  const isElsewhere = address.href !== location.href;
  // Every action carries the address, perhaps out of date. A mark that is always new tells a move from one of those.
  address.searchParams.set("move", Math.random().toString(36).slice(2, 8));
  if (onlyTurns) address.searchParams.set("turn", 1);
  history[isElsewhere ? "pushState" : "replaceState"]({}, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

function followLink(event) {
  const link = event.target.closest?.(".signs a, .stPageLink a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.matches(".stPageLink a")) event.stopPropagation(); // or Streamlit would follow it too
  go(new URL(link.getAttribute("href"), BASE), { onlyTurns: link.matches(".signs a") });
}

// The real Back button reaches Streamlit first, with no mark, so it is said again. A # is only a place within the page.
addEventListener("popstate", ({ isTrusted }) => isTrusted && !location.hash && go(new URL(location)));
addEventListener("click", followLink, true);
