// A result is current only once the latest request for it has been answered. Until then it has
// `data-stale`. Dash itself would leave the old answer beside the new inputs, and say nothing.

import { elementOf, propsOf, setProps } from "./dash.js";
import { hear } from "./events.js";

const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 30000;
const PASSING = [429, 502, 503, 504]; // Like no reply at all, these may mend themselves.
const EVENTS = ["n_clicks", "n_submit", "n_intervals"];
const SHOWN = ["children", "figure"];
const unanswered = new Map(); // Each callback's latest request.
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
  for (const element of marked) delete element.dataset.stale;
  marked = [];
  for (const { outputs, failed } of views()) {
    for (const { id, property } of outputs) {
      const element = SHOWN.includes(property) && elementOf(id);
      if (!element) continue;
      element.dataset.stale = failed ? "failed" : "waiting";
      marked.push(element);
    }
  }
  const failures = [...unanswered.values()].filter(({ failed }) => failed);
  document.documentElement.dataset.failure = failures.length ? (failures.every(isAction) ? "action" : "result") : "";
  if (!failures.length) pause = FIRST_RETRY_MS;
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
  timer ??= setTimeout(() => {
    timer = undefined;
    pause = Math.min(2 * pause, LAST_RETRY_MS);
    askAgain(views().filter(({ due }) => due));
  }, wait);
}

hear("asked", (detail) => {
  unanswered.set(detail.callback, { ...detail, failed: unanswered.get(detail.callback)?.failed });
  mark();
});

hear("answered", ({ callback, request }) => {
  if (unanswered.get(callback)?.request === request) unanswered.delete(callback);
  setTimeout(mark); // Once Dash has drawn the answer.
});

hear("failed", ({ callback, response }) => {
  const latest = unanswered.get(callback);
  if (!latest) return;
  Object.assign(latest, { failed: true, due: !response || PASSING.includes(response.status) });
  if (latest.due) askAgainLater(response);
  mark();
});

export const tryAgain = () => askAgain(views());
addEventListener("online", tryAgain);

export function dismissFailure() {
  for (const [callback, each] of unanswered) if (isAction(each)) unanswered.delete(callback);
  mark();
}
