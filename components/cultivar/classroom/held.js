// The one table that the browser keeps, in IndexedDB. Nothing computed from it is kept here.
//
//   Format 1: { format, name, bytes, id, inUse }. `bytes` is the file itself, as a Blob, and `id`
//   names the label column too. `inUse` is false while its user is on the wines.

import { result, transactor } from "../../database.js";

const FORMAT = 1;
const KEY = "held";
const transact = transactor("vinoscope-own-table", "tables");
let held; // This tab's, which serves even where the browser keeps nothing.
const replaced = new Map(); // By file, for the Back button. They last until a reload.

export const fileOf = (id) => id?.split("-")[0];

/** The table that is kept, unless `id` names one that it has replaced. */
export async function recallTable(id) {
  held ??= await transact("readonly", (store) => result(store.get(KEY))).catch(() => undefined);
  const kept = held?.format === FORMAT ? held : undefined;
  return replaced.get(fileOf(id)) ?? kept;
}

/** Gives whether it will outlast a reload. */
export function keepTable(table) {
  if (held) replaced.set(fileOf(held.id), held);
  replaced.delete(fileOf(table.id));
  held = { ...table, format: FORMAT };
  return transact("readwrite", async (store) => store.put(held, KEY)).then(() => true, () => false);
}

export async function forgetTable() {
  held = undefined;
  replaced.clear();
  await transact("readwrite", async (store) => store.delete(KEY)).catch(() => {});
}
