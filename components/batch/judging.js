// Having a batch judged: only the wines that have changed, and all by one model.

import { ask, parts } from "./server.js";

/** The batch's wines by id, each with its rows' `ids` and their `entries` as the server takes them. */
function winesOf({ batch, readings }) {
  const [wines, removed] = [new Map(), new Set(batch.removed)];
  for (const [key, file] of Object.entries(batch.files)) {
    const first = Number(key);
    for (const [at, reading] of file.waiting ? [] : readings.get(first).entries()) {
      const [id, row] = [first + at, batch.rows[first + at] ?? null];
      if (removed.has(id)) continue;
      const wine = wines.get(row?.wine ?? id) ?? { id: row?.wine ?? id, ids: [], entries: [], state: "" };
      wine.ids.push(id);
      wine.entries.push([row, reading]);
      wine.state += `${id}${file.digest}${JSON.stringify(row)}`;
      wines.set(wine.id, wine);
    }
  }
  return [...wines.values()];
}

/** A wine with what the server says of it, and of each of its rows under `scans`. */
function withVerdict(wine, verdict, model) {
  const scans = verdict.scans?.map((cells, at) => ({
    ...cells,
    id: `row-${wine.ids[at]}`,
    ids: [wine.ids[at]],
    wineId: wine.id,
  }));
  return { ...wine, model, row: { ...verdict, id: `wine-${wine.id}`, ids: wine.ids, wineId: wine.id, scans } };
}

/**
 * `earlier` is the last judgement, of which all that still holds is kept. A wine with a `shared` row
 * bears on all others, so it joins the settings, which go with every part.
 */
export async function judge(job, content, given, earlier, rowsAtOnce) {
  const all = winesOf(content);
  const shared = all.map(({ entries }) => entries).filter((entries) => entries.some(([row]) => row?.shared));
  const settings = shared.length ? { ...given, shared } : given;
  const known = JSON.stringify(settings) === JSON.stringify(earlier?.settings) ? earlier.wines : new Map();
  const latest = (wine) => (known.get(wine.id)?.state === wine.state ? known.get(wine.id) : wine);
  const wines = new Map(all.map((wine) => [wine.id, latest(wine)]));
  let { model = "", columns } = earlier ?? {};
  const open = () => [...wines.values()].filter((wine) => !wine.row || wine.model !== model);
  // The first round asks even if nothing is open, to hear of another model. That takes a second round.
  for (let todo = open(), asking = wines.size > 0; asking; todo = open(), asking = todo.length > 0) {
    let done = 0;
    for (const part of parts(todo, ({ ids }) => ids.length, rowsAtOnce)) {
      job.show("judging", done, todo.length);
      const judged = await ask(job, "judge", { settings, wines: part.map(({ entries }) => entries) });
      [model, columns] = [judged.model, judged.columns ?? columns];
      for (const [at, wine] of part.entries()) wines.set(wine.id, withVerdict(wine, judged.wines[at], model));
      done += part.length;
    }
  }
  return { settings, model, columns, wines };
}
