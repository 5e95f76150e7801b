// The browser's own copy of each tool's batch, in IndexedDB.
//
//   [tool]         { revision, batch, history }
//   [tool, first]  the readings of the file whose first row has this id
//   [tool/originals, first]  that file as [path, bytes], if it is a table, to be read again

const STORE = "batches";
let database;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function transact(mode, work) {
  database ??= await result(
    Object.assign(indexedDB.open("vinoscope", 1), {
      onupgradeneeded: ({ target }) => target.result.createObjectStore(STORE),
    }),
  );
  const transaction = database.transaction(STORE, mode);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = work(transaction.objectStore(STORE));
  working.catch(() => transaction.error || transaction.abort());
  return (await Promise.all([working, committed]))[0];
}

const filesOf = (shelf) => IDBKeyRange.bound([shelf, 0], [shelf, Infinity]);
const originalsOf = (tool) => `${tool}/originals`;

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

/** What is saved, unless it is the revision that the caller has. */
export const load = (tool, known) =>
  transact("readonly", async (store) => {
    const record = await result(store.get([tool]));
    if (revisionOf(record) === known) return null;
    const [readings, originals] = [await byFile(store, tool), await byFile(store, originalsOf(tool))];
    return { revision: revisionOf(record), batch: record?.batch, history: record?.history, readings, originals };
  });

/** Saves the revision after this one, all or nothing. It is false if another tab was first. */
export const save = (tool, revision, { batch, history, readings, originals }) =>
  transact("readwrite", async (store) => {
    if (revisionOf(await result(store.get([tool]))) !== revision) return false;
    await keep(store, tool, readings);
    await keep(store, originalsOf(tool), originals);
    store.put({ revision: revision + 1, batch, history }, [tool]);
    return true;
  });

export const discard = (tool) =>
  transact("readwrite", async (store) => {
    store.delete(IDBKeyRange.bound([tool], [tool, Infinity]));
    store.delete(filesOf(originalsOf(tool)));
  });
