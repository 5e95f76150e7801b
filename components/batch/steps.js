// The steps of a change: see `Held.change`.

import { ask } from "./server.js";

export const edit = (job, path, fields) => async (content) => {
  const { batch, undo, said } = await ask(job, path, { batch: content.batch, ...fields });
  return { batch, said, history: undo ? [...content.history, undo] : content.history };
};

export const undo =
  (job) =>
  async ({ batch, history }) => {
    if (!history.length) return {};
    return { ...(await ask(job, "undo", { batch, undo: history.at(-1) })), history: history.slice(0, -1) };
  };

/** `read` is what the server found in some files: each one's `readings`, and what the batch needs. */
const withFiles = (job, path, read, more) => async (content) => {
  const arrivals = read.map(({ file, rows }) => ({ file, rows }));
  const added = await edit(job, path, { arrivals, ...more })(content);
  const [readings, originals] = [new Map(content.readings), new Map(content.originals)];
  for (const [key, { name, digest }] of Object.entries(added.batch.files)) {
    const first = Number(key);
    if (readings.has(first)) continue;
    const found = read.find(({ file }) => file.digest === digest && file.name === name);
    readings.set(first, found.readings);
    if (found.original) originals.set(first, found.original);
  }
  return { ...added, readings, originals };
};

export const add = (job, read) => withFiles(job, "add", read);

const namesIn = (readings) => readings.map((reading) => reading[0] ?? reading.name ?? "");

/** Each file that was read again `replaces` one. Without any, the waiting files replace theirs. */
export const replace =
  (job, read = []) =>
  (content) => {
    const { files } = content.batch;
    const waiting = new Set(Object.values(files).flatMap((file) => (file.waiting ? [file.name] : [])));
    const concerned = read.length
      ? read.map(({ replaces }) => replaces)
      : Object.keys(files).filter((first) => waiting.has(files[first].name));
    const names = Object.fromEntries(concerned.map((first) => [first, namesIn(content.readings.get(Number(first)))]));
    const again = read.map(({ replaces, readings }) => [replaces, namesIn(readings)]);
    return withFiles(job, "replace", read, { names, again })(content);
  };
