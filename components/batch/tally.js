// What a batch holds, in sum: the counts that Python words its answer from, and the refusals.

import { element } from "./element.js";

const MOST_NAMED = 6;
const LINES_A_BLOCK = 200;

const filesOf = ({ files }, waiting) => Object.values(files).filter((file) => Boolean(file.waiting) === waiting);

/** What the tables' columns were taken for, each once. See `ReadColumn` in data/tables/columns.py. */
export function columnsOf(batch) {
  const all = filesOf(batch, false).flatMap((file) => file.columns ?? []);
  return [...new Map(all.map((column) => [JSON.stringify(column), column])).values()];
}

export const waitingFiles = (batch) => filesOf(batch, true).map((file) => file.name);

function repeatedNames(wines) {
  const [seen, repeated] = [new Set(), new Set()];
  for (const { name } of wines) (seen.has(name) ? repeated : seen).add(name);
  return [...repeated];
}

const counted = (names) => ({ count: names.length, names: names.slice(0, MOST_NAMED) });

/** See `Tally` in components/batch/tally.py. */
export function tally(wines, scans, batch) {
  const marks = new Map();
  for (const row of [...wines, ...scans]) {
    for (const mark of row.marks ?? []) {
      const found = marks.get(mark) ?? { count: 0, names: [] };
      if (found.count++ < MOST_NAMED) found.names.push(row.name);
      marks.set(mark, found);
    }
  }
  const ignored = [...new Set(columnsOf(batch).flatMap(({ heading, key }) => (key ? [] : [heading])))];
  return {
    wines: wines.length,
    scans: scans.length,
    model: batch.model,
    marks: Object.fromEntries(marks),
    waiting: counted([...new Set(waitingFiles(batch))]),
    repeated: counted(repeatedNames(wines)),
    ignored: { count: ignored.length, names: ignored },
  };
}

/** Lists every refusal. A browser lays out only the blocks that are in view. */
export function listRefusals(place, refusals, heading) {
  const blocks = [];
  for (let at = 0; at < refusals.length; at += LINES_A_BLOCK) {
    blocks.push(element("ul", ...refusals.slice(at, at + LINES_A_BLOCK).map((text) => element("li", text))));
  }
  place.hidden = !refusals.length;
  place.querySelector("strong").textContent = heading(refusals.length);
  place.querySelector("[role=group]").replaceChildren(...blocks);
}
