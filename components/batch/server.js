// Requests to service/web/batch.py. A job is { tool, signal, show(doing, done, total) }.

/** Why a job stopped: the name of one of the page's texts, or else the server's own words. */
export class Failure extends Error {
  constructor(word, { text, code, status, ...parameters } = {}) {
    super(text ?? word);
    Object.assign(this, { word, text, code, status, parameters });
  }
}

async function reply(job, path, body, read) {
  const sent = body instanceof FormData || body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(`/batch/${job.tool}/${path}`, { method: "POST", body: sent, signal: job.signal }).catch(
    () => null,
  );
  const content = await (response?.ok ? read(response) : response?.json())?.catch(() => null);
  job.signal?.throwIfAborted();
  if (response?.ok && content) return content;
  const { message: text, code } = content?.errors?.[0] ?? {};
  throw new Failure("unanswered", { text, code, status: response?.status });
}

export const ask = (job, path, body) => reply(job, path, body, (response) => response.json());

/** The file that the server makes of the body, its name, and what is `Issued` with it. */
export const askForFile = (job, path, body) =>
  reply(job, path, body, async (response) => [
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
