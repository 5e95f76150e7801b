// Requests that scripts make themselves, outside Dash's callbacks.

import { say } from "./words.js";

/** Why work stopped: the name of one of the page's texts, or else the server's own words. */
export class Failure extends Error {
  constructor(word, { text, code, status, ...parameters } = {}) {
    super(text ?? word);
    Object.assign(this, { word, text, code, status, parameters });
  }
}

/** What `read` makes of the server's reply. A refusal or an outage is a `Failure`. */
export async function post(url, body, signal, read = (response) => response.json()) {
  const response = await fetch(url, { method: "POST", body, signal }).catch(() => null);
  const content = await (response?.ok ? read(response) : response?.json())?.catch(() => null);
  signal?.throwIfAborted();
  if (response?.ok && content) return content;
  const { message: text, code } = content?.errors?.[0] ?? {};
  throw new Failure("unanswered", { text, code, status: response?.status });
}

/** What to tell the user of an error, from the texts around `place`. */
export function reasonFor(error, place, signal) {
  if (signal.aborted) return say(place, "cancelled");
  return error.text ?? say(place, error.word ?? "failed", error.parameters);
}
