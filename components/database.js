// IndexedDB, with promises.

export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Gives `transact(mode, work)` for a database of one store. `work(store)` is async. */
export function transactor(name, store) {
  let database;
  return async (mode, work) => {
    database ??= await result(
      Object.assign(indexedDB.open(name, 1), {
        onupgradeneeded: ({ target }) => target.result.createObjectStore(store),
      }),
    );
    const transaction = database.transaction(store, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore(store));
    working.catch(() => transaction.error || transaction.abort());
    return (await Promise.all([working, committed]))[0];
  };
}
