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

/** Each reading's name and details: see `Labels` in service/tools/batch/rivals.py. */
const labelsOf = (readings, { detailsAt }) =>
  readings.map((each) => [each[0] ?? each.name ?? "", each[detailsAt] ?? each.details ?? null]);

/** `read` is what the server found in some files: each one's `readings`, and what the batch needs. */
const withFiles = (job, path, read, more) => async (content) => {
  const firsts = Object.keys(content.batch.files);
  const isAlone = firsts.length + read.length < 2; // Then there is nothing to compare it with.
  const arrivals = read.map(({ file, rows, readings }) => ({ file, rows, labels: isAlone ? [] : labelsOf(readings, job) }));
  const labels = Object.fromEntries(firsts.map((first) => [first, labelsOf(content.readings.get(Number(first)), job)]));
  const added = await edit(job, path, { arrivals, labels, ...more })(content);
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

/** An empty batch starts with these `facts`. */
export const add = (job, read, facts) => withFiles(job, "add", read, { facts });

/** Each file that was read again `replaces` one. Without any, one waiting file or all replace theirs. */
export const replace = (job, read, which = "") =>
  withFiles(job, "replace", read, { again: read.map(({ replaces }) => replaces), which });
