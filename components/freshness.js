// A result is current only once the latest request for it has been answered. Until then it has
// `data-asked`, and after a moment `data-stale` too, which fades it. Dash itself would leave the old
// answer beside the new inputs, and say nothing.

import { elementOf, propsOf, setProps } from "./dash.js";
import { hear } from "./events.js";
import { say } from "./words.js";

export const MOMENT_MS = 300; // Fading for less would flicker, and restyling would delay the answer.
const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 30000;
const PASSING = [429, 502, 503, 504]; // Like no reply at all, these may mend themselves.
const EVENTS = ["n_clicks", "n_submit", "n_intervals"];
const SHOWN = ["children", "figure"];
const unanswered = new Map(); // Each callback's latest request.
const undelivered = new Set(); // Scripts that could not be fetched.
let marked = [];
let pause = FIRST_RETRY_MS;
let timer;

/** A press or a change to the store is not ours to repeat, and outdates no result. */
const isAction = ({ outputs, changed }) => !outputs.length || changed.some(({ property }) => EVENTS.includes(property));
const views = () => [...unanswered.values()].filter((each) => !isAction(each));

function mark() {
  for (const [callback, { inputs }] of unanswered) {
    if (!inputs.some(({ id }) => propsOf(id))) unanswered.delete(callback); // Its page has gone.
  }
  for (const { dataset } of marked) for (const name of ["asked", "stale"]) delete dataset[name];
  marked = [];
  for (const { outputs, failed, since } of views()) {
    for (const { id, property } of outputs) {
      const element = SHOWN.includes(property) && elementOf(id);
      if (!element) continue;
      element.dataset.asked = "";
      if (failed || since.isLong) element.dataset.stale = failed ? "failed" : "waiting";
      marked.push(element);
    }
  }
  const failures = [...unanswered.values()].filter(({ failed }) => failed);
  const ofResults = failures.filter((each) => !isAction(each));
  const hasFaded = marked.some((each) => each.dataset.stale === "failed" && each.hasChildNodes());
  showBanner("result", ofResults.length || undelivered.size, ofResults, hasFaded ? "faded" : "unanswered");
  showBanner("action", failures.length && !ofResults.length && !undelivered.size, failures);
  if (!failures.length) pause = FIRST_RETRY_MS;
}

/** The server's own message names the cause and the way out, so it comes before ours. */
function showBanner(of, shown, failures, word = "unanswered") {
  const banner = document.querySelector(`.connection-lost.of-${of}`);
  if (!banner) return;
  const cause = failures.findLast(({ cause }) => cause)?.cause;
  const text = shown ? (cause ? say(banner, "refused", { cause }) : say(banner, word)) : "";
  const line = banner.querySelector("span");
  if (line.textContent !== text) line.textContent = text; // A screen reader would say it again.
}

/** The message in one of our refusals. A proxy's reply has none. */
async function causeIn(response) {
  try {
    return (await response.clone().json()).errors[0].message;
  } catch {
    return undefined;
  }
}

/** Dash runs a callback again when one of its inputs is set, even to the value that it has. */
function askAgain(requests) {
  const triggers = new Map();
  for (const { inputs, changed } of requests) {
    const settings = (changed.length ? changed : inputs).filter(({ property }) => !EVENTS.includes(property));
    const trigger = settings.findLast(({ id }) => propsOf(id));
    if (trigger) triggers.set(JSON.stringify([trigger.id, trigger.property]), trigger);
  }
  for (const { id, property } of triggers.values()) {
    setProps(id, { [property]: propsOf(id)[property] });
  }
}

function askAgainLater(response) {
  const wait = Math.max(pause, 1000 * (Number(response?.headers.get("Retry-After")) || 0));
  if (timer) return;
  timer = setTimeout(() => {
    timer = undefined;
    pause = Math.min(2 * pause, LAST_RETRY_MS);
    askAgain(views().filter(({ due }) => due));
  }, wait);
}

function startWaiting() {
  const since = { isLong: false };
  setTimeout(() => {
    since.isLong = true;
    if (unanswered.size) mark();
  }, MOMENT_MS);
  return since;
}

hear("asked", (detail) => {
  const { failed, cause, since = startWaiting() } = unanswered.get(detail.callback) ?? {};
  unanswered.set(detail.callback, { ...detail, failed, cause, since });
  mark();
});

hear("answered", ({ callback, request }) => {
  if (unanswered.get(callback)?.request === request) unanswered.delete(callback);
  mark(); // In the frame that shows the answer,
  setTimeout(mark); // and for what the answer has put on the page.
});

hear("failed", async ({ callback, response }) => {
  const latest = unanswered.get(callback);
  if (!latest) return;
  const cause = await causeIn(response);
  Object.assign(latest, { failed: true, cause, due: !response || PASSING.includes(response.status) });
  if (latest.due) askAgainLater(response);
  mark();
});

hear("download", ({ url, failed }) => {
  undelivered[failed ? "add" : "delete"](url);
  mark();
});

export const tryAgain = () => askAgain(views());
addEventListener("online", tryAgain);

export function dismissFailure() {
  for (const [callback, each] of unanswered) if (isAction(each)) unanswered.delete(callback);
  mark();
}
