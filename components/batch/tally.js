// What a batch holds, in sum: the counts that Python words its answer from, and the refusals.

import { element } from "../element.js";

const MOST_NAMED = 6;
const LINES_A_BLOCK = 200;

const filesOf = ({ files }, waiting) => Object.values(files).filter((file) => Boolean(file.waiting) === waiting);

/** What the tables' columns were taken for, each once. See `ReadColumn` in data/tables/columns.py. */
export function columnsOf(batch) {
  const all = filesOf(batch, false).flatMap((file) => file.columns ?? []);
  return [...new Map(all.map((column) => [JSON.stringify(column), column])).values()];
}

const waitingIn = ({ files }) => Object.entries(files).filter(([, file]) => file.waiting);

/** See `Sent` in service/tools/batch/readings.py. */
export const waitingFiles = (batch) => waitingIn(batch).map(([first, { name }]) => [name, batch.rows[first] ?? null]);

function waiting(batch) {
  const digests = new Set(filesOf(batch, false).map(({ digest }) => digest));
  return waitingIn(batch).map(([first, { name, repeats = name, digest }]) => ({
    first,
    name,
    earlier: repeats,
    same: digests.has(digest),
  }));
}

/** Another client, or another sample number, makes another wine of a name. */
function repeatedNames(wines) {
  const [seen, repeated] = [new Set(), new Set()];
  for (const { name, client, sample_number: number } of wines) {
    const key = client || number ? JSON.stringify([name, client, number]) : name;
    if (seen.has(key)) repeated.add(name);
    seen.add(key);
  }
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
    clients: new Set(wines.map(({ client }) => client || "")).size,
    model: batch.model,
    facts: batch.facts,
    marks: Object.fromEntries(marks),
    waiting: waiting(batch),
    repeated: counted(repeatedNames(wines)),
    ignored: { count: ignored.length, names: ignored },
  };
}

/** Lists every refusal, with what `beside` adds. A browser lays out only the blocks that are in view. */
export function listRefusals(place, rows, heading, beside = () => "") {
  const line = (row) => element("li", element("span", row.refusal), beside(row));
  const blocks = [];
  for (let at = 0; at < rows.length; at += LINES_A_BLOCK) {
    blocks.push(element("ul", ...rows.slice(at, at + LINES_A_BLOCK).map(line)));
  }
  const fields = () => [...place.querySelectorAll("input")];
  const [focused, list] = [fields().indexOf(document.activeElement), place.querySelector("[role=group]")];
  place.hidden = !rows.length;
  place.querySelector("strong").textContent = heading(rows.length);
  // An edit of one line comes back while the user is typing in the next, which must go on.
  const typing = fields()[focused];
  if (typing?.value !== typing?.defaultValue && list.querySelectorAll("li").length === rows.length) return;
  list.replaceChildren(...blocks);
  fields()[focused]?.focus({ preventScroll: true });
}
