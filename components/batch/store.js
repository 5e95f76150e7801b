// The browser's own copy of each tool's batch, in IndexedDB.
//
//   [tool]         { revision, batch, history }
//   [tool, first]  the readings of the file whose first row has this id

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

const filesOf = (tool) => IDBKeyRange.bound([tool, 0], [tool, Infinity]);
const revisionOf = (record) => (record === undefined ? 0 : (record?.revision ?? -1));

/** What is saved, unless it is the revision that the caller has. */
export const load = (tool, known) =>
  transact("readonly", async (store) => {
    const record = await result(store.get([tool]));
    if (revisionOf(record) === known) return null;
    const [keys, values] = await Promise.all(
      [store.getAllKeys(filesOf(tool)), store.getAll(filesOf(tool))].map(result),
    );
    const readings = new Map(keys.map(([, first], at) => [first, values[at]]));
    return { revision: revisionOf(record), batch: record?.batch, history: record?.history, readings };
  });

/** Saves the revision after this one, all or nothing. It is false if another tab was first. */
export const save = (tool, revision, { batch, history, readings }) =>
  transact("readwrite", async (store) => {
    if (revisionOf(await result(store.get([tool]))) !== revision) return false;
    const kept = new Set((await result(store.getAllKeys(filesOf(tool)))).map(([, first]) => first));
    for (const first of kept) if (!readings.has(first)) store.delete([tool, first]);
    for (const [first, rows] of readings) if (!kept.has(first)) store.put(rows, [tool, first]);
    store.put({ revision: revision + 1, batch, history }, [tool]);
    return true;
  });

export const discard = (tool) =>
  transact("readwrite", async (store) => store.delete(IDBKeyRange.bound([tool], [tool, Infinity])));
