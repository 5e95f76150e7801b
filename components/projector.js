// Projector mode. The stylesheet does the rest.

import { remember } from "./address.js";
import { setProps } from "./dash.js";

// `:root:has(.projecting)` would say the same, but restyle the page at each line that Plotly draws.
new MutationObserver(() => {
  const projecting = document.getElementById("room")?.classList.contains("projecting");
  document.documentElement.classList.toggle("projector", Boolean(projecting));
}).observe(document.body, { childList: true, subtree: true, attributeFilter: ["class"] });

export function toggle(button) {
  const room = button.closest(".room");
  const projecting = room.classList.toggle("projecting");
  setProps(room, { className: room.className }); // So that the Back button undoes it.
  remember(["projector"], Number(projecting));
  if (!button.matches(":focus-visible")) button.blur(); // After a click, Space would press it again.
}
