// Has the server draw the wine in view: see wine.py. Its place is marked until it shows the latest.

import { ask } from "../../batch/server.js";
import { page } from "../../batch/shown.js";
import { html, setProps } from "../../dash.js";
import { MOMENT_MS } from "../../freshness.js";
import { say } from "../../words.js";

let latest; // The request that the place shows, or waits for.

export async function showWine(place, wine) {
  const settings = page.held.judgement?.settings;
  const state = JSON.stringify([settings, wine?.model, wine?.state]);
  if (latest?.place === place && latest.state === state) return;
  const request = { place, state, cancel: new AbortController() };
  latest?.cancel.abort();
  latest = request;
  const fading = setTimeout(() => place.setAttribute("data-stale", "waiting"), MOMENT_MS);
  let children = null;
  try {
    const job = { tool: "spectra", signal: request.cancel.signal };
    if (wine) ({ children } = await ask(job, "wine", { settings, wines: [wine.entries] }));
  } catch (failure) {
    children = html("Div", { className: "notice caution", children: failure.text ?? say(place, "unanswered") });
    request.state = null;
  }
  clearTimeout(fading);
  if (latest !== request || !place.isConnected) return;
  setProps(place, { children });
  delete place.dataset.stale;
}
