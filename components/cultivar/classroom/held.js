// The one table that the browser keeps, in IndexedDB. Nothing computed from it is kept here.
//
//   Format 1: { format, name, bytes, id, inUse }. `bytes` is the file itself, as a Blob, and `id`
//   names the label column too. `inUse` is false while its user is on the wines.

import { result, transactor } from "../../database.js";

const FORMAT = 1;
const KEY = "held";
const transact = transactor("vinoscope-own-table", "tables");
let held; // This tab's, which serves even where the browser keeps nothing.

export async function recallTable() {
  held ??= await transact("readonly", (store) => result(store.get(KEY))).catch(() => undefined);
  return held?.format === FORMAT ? held : undefined;
}

/** Gives whether it will outlast a reload. */
export function keepTable(table) {
  held = { ...table, format: FORMAT };
  return transact("readwrite", async (store) => store.put(held, KEY)).then(() => true, () => false);
}

export async function forgetTable() {
  held = undefined;
  await transact("readwrite", async (store) => store.delete(KEY)).catch(() => {});
}
