// Requests to service/web/batch.py. A job is { tool, signal, show(doing, done, total) }.

import { post } from "../request.js";

export function ask(job, path, body, read) {
  const sent = body instanceof FormData || body instanceof Blob ? body : JSON.stringify(body);
  return post(`/batch/${job.tool}/${path}`, sent, job.signal, read);
}

/** The file that the server makes of the body, its name, and what is `Issued` with it. */
export const askForFile = (job, path, body) =>
  ask(job, path, body, async (response) => [
    await response.blob(),
    response.headers.get("Content-Disposition").split("filename=")[1],
    JSON.parse(response.headers.get("Vinoscope-Issued")),
  ]);

/** Consecutive parts of at most this weight, unless one item alone is heavier. There is always one. */
export function* parts(items, weigh, most) {
  let [part, weight] = [[], 0];
  for (const item of items) {
    if (part.length && weight + weigh(item) > most) {
      yield part;
      [part, weight] = [[], 0];
    }
    part.push(item);
    weight += weigh(item);
  }
  yield part;
}
