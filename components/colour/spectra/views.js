// Has the server draw wines: see views.py. A view is marked until it shows the latest that were sent.

import { ask } from "../../batch/server.js";
import { page } from "../../batch/shown.js";
import { html, setProps } from "../../dash.js";
import { MOMENT_MS } from "../../freshness.js";
import { say } from "../../words.js";

const latest = new WeakMap(); // By a view's element: the request that it shows, or waits for.

/** `place` shows a refusal. */
export async function showView(name, place, wines) {
  const settings = page.held.judgement?.settings;
  const state = JSON.stringify([settings, wines.map((wine) => wine && [wine.model, wine.state])]);
  if (latest.get(place)?.state === state) return;
  const request = { state, cancel: new AbortController() };
  latest.get(place)?.cancel.abort();
  latest.set(place, request);
  const fading = setTimeout(() => place.setAttribute("data-stale", "waiting"), MOMENT_MS);
  let shown = { [place.id]: { children: null } };
  try {
    const job = { tool: "spectra", signal: request.cancel.signal };
    const sent = { settings, wines: wines.map((wine) => wine?.entries) };
    if (wines.every(Boolean)) shown = await ask(job, `view/${name}`, sent);
  } catch (failure) {
    const children = failure.text ?? say(place, "unanswered");
    shown[place.id] = { children: html("Div", { className: "notice caution", children }) };
    request.state = null;
  }
  clearTimeout(fading);
  if (latest.get(place) !== request || !place.isConnected) return;
  for (const [id, props] of Object.entries(shown)) setProps(id, props);
  delete place.dataset.stale;
}
