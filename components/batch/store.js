// The browser's own copy of each batch, in IndexedDB. A tool's first batch has its name as the key.
//
//   [key]         { revision, batch, history }
//   [key, first]  the readings of the file whose first row has this id
//   [key/originals, first]  that file as [path, bytes], if it is a table, to be read again
//   ["list", key]  { key, tool, name, samples, changed }. Format 1 had no list.

import { result, transactor } from "../database.js";

const transact = transactor("vinoscope", "batches");

const filesOf = (shelf) => IDBKeyRange.bound([shelf, 0], [shelf, Infinity]);
const originalsOf = (key) => `${key}/originals`;

async function byFile(store, shelf) {
  const [keys, values] = await Promise.all([store.getAllKeys(filesOf(shelf)), store.getAll(filesOf(shelf))].map(result));
  return new Map(keys.map(([, first], at) => [first, values[at]]));
}

/** What is kept for a file never changes, so only what is new is written. */
async function keep(store, shelf, wanted) {
  const kept = new Set((await result(store.getAllKeys(filesOf(shelf)))).map(([, first]) => first));
  for (const first of kept) if (!wanted.has(first)) store.delete([shelf, first]);
  for (const [first, value] of wanted) if (!kept.has(first)) store.put(value, [shelf, first]);
}

const revisionOf = (record) => (record === undefined ? 0 : (record?.revision ?? -1));

async function contents(store, key, record) {
  const [readings, originals] = [await byFile(store, key), await byFile(store, originalsOf(key))];
  return { revision: revisionOf(record), batch: record?.batch, history: record?.history, readings, originals };
}

/** What is saved, unless it is the revision that the caller has. */
export const load = (key, known) =>
  transact("readonly", async (store) => {
    const record = await result(store.get([key]));
    return revisionOf(record) === known ? null : contents(store, key, record);
  });

/** Saves over this revision, all or nothing, and gives the next. It is false if another tab was first. */
export const save = (key, known, { batch, history, readings, originals }, entry) =>
  transact("readwrite", async (store) => {
    if (revisionOf(await result(store.get([key]))) !== known) return false;
    await keep(store, key, readings);
    await keep(store, originalsOf(key), originals);
    const revision = Math.max(known + 1, Date.now()); // None comes again after a deletion.
    store.put({ revision, batch, history }, [key]);
    store.put(entry, ["list", key]);
    return revision;
  });

/** Deletes a batch, and gives what was saved, if anything was. */
export const take = (key) =>
  transact("readwrite", async (store) => {
    const saved = await contents(store, key, await result(store.get([key])));
    store.delete(IDBKeyRange.bound([key], [key, Infinity]));
    store.delete(filesOf(originalsOf(key)));
    store.delete(["list", key]);
    return saved.revision ? saved : null;
  });

export const list = (tool) =>
  transact("readonly", async (store) => {
    const all = await result(store.getAll(IDBKeyRange.bound(["list"], ["list", []])));
    const entries = all.filter((entry) => entry.tool === tool);
    const isUnlisted = !entries.some(({ key }) => key === tool) && (await result(store.count([tool])));
    return isUnlisted ? [...entries, { key: tool, tool, changed: 0 }] : entries;
  });
