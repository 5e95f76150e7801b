// Keeps the last colour that was checked, for the home page. See recent.py.

import { hear } from "../events.js";
import { keep } from "../kept.js";

function keepShown() {
  const shown = document.querySelector("[data-last-check]");
  if (shown) keep("last-check", { ...JSON.parse(shown.dataset.lastCheck), changed: Date.now() });
}

keepShown();
hear("answered", () => setTimeout(keepShown)); // Once Dash has drawn the answer.
