// The batch, which lives here and nowhere else. The server reads and judges it a part at a time,
// and a change counts only once all of it is judged, so a refusal or a cancel loses nothing.

const FILES_A_REQUEST = 60;
const BYTES_A_REQUEST = 2e6;
const SCANS_A_REQUEST = 200;

export const batch = {
  scans: new Map(), // By id, as the server sent them, with any edits.
  wines: new Map(), // Each wine's row, by key.
  problems: [],
  examples: false, // Whether it holds the example files and no others.
};
let lastId = 0;

export const groupKey = (name) => `wine:${name.normalize().toLowerCase()}`;
const keyOf = (scan) => (scan.group ? groupKey(scan.group) : `scan:${scan.id}`);
const fingerprint = (scan) => `${scan.source}\n${scan.points ?? scan.colour}`;

/** The scans of these wines, as the server takes them. */
export const scansOf = (wines) => wines.map((wine) => wine.ids.map((id) => batch.scans.get(id)));

export async function post(path, body, signal) {
  const sent = body instanceof FormData ? body : JSON.stringify(body);
  const response = await fetch(`/spectra/${path}`, { method: "POST", body: sent, signal }).catch(() => null);
  signal.throwIfAborted();
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  throw new Error(refusal?.errors[0].message ?? "The server did not answer. Nothing was changed: try again.");
}

/** Consecutive parts of at most this weight, unless one item alone is heavier. */
function* parts(items, weigh, most) {
  let part = [];
  let weight = 0;
  for (const item of items) {
    if (part.length && weight + weigh(item) > most) {
      yield part;
      [part, weight] = [[], 0];
    }
    part.push(item);
    weight += weigh(item);
  }
  if (part.length) yield part;
}

/** Add files to the batch, or with `afresh` put them in its place. A file added twice counts once. */
export async function add(files, { afresh, limit }, job) {
  const tooMany = new Error(`The limit is ${limit.toLocaleString("en")} files or spectra a batch. Send them in parts.`);
  if (files.length > limit) throw tooMany;
  const scans = new Map(afresh ? [] : batch.scans);
  const known = new Set([...scans.values()].map(fingerprint));
  const again = (source) => files.some(({ name }) => source === name || source.startsWith(`${name}, `));
  const problems = afresh ? [] : batch.problems.filter(([source]) => !again(source));
  let done = 0;
  const weigh = (file) => Math.max(file.size, BYTES_A_REQUEST / FILES_A_REQUEST);
  for (const part of parts(files, weigh, BYTES_A_REQUEST)) {
    job.show("Reading files", done, files.length);
    const form = new FormData();
    for (const file of part) form.append("files", file, file.name);
    const read = await (await post("read", form, job.signal)).json();
    for (const scan of read.scans) {
      if (!known.has(fingerprint(scan))) scans.set(++lastId, { ...scan, id: lastId });
    }
    if (scans.size > limit) throw tooMany;
    problems.push(...read.problems);
    done += part.length;
  }
  await settle(scans, job);
  batch.problems = problems.slice(0, 10 * limit);
}

/** Change some scans. `change` gives a scan's new fields, or null to remove it. */
export function edit(ids, change, job) {
  const scans = new Map(batch.scans);
  for (const id of ids.filter((each) => scans.has(each))) {
    const fields = change(scans.get(id));
    if (fields) scans.set(id, { ...scans.get(id), ...fields });
    else scans.delete(id);
  }
  return settle(scans, job);
}

/** Make these scans the batch, sending only the wines that they change. */
async function settle(scans, job) {
  const groups = Map.groupBy(scans.values(), keyOf);
  const wines = new Map([...groups.keys()].map((key) => [key, batch.wines.get(key)]));
  const edited = (scan) => scan !== batch.scans.get(scan.id);
  const changed = [...groups].filter(([key, group]) => wines.get(key)?.ids.length !== group.length || group.some(edited));
  let done = 0;
  for (const part of parts(changed, ([, group]) => group.length, SCANS_A_REQUEST)) {
    job.show("Judging wines", done, changed.length);
    const judged = await (await post("judge", { wines: part.map(([, group]) => group) }, job.signal)).json();
    part.forEach(([key, group], index) => {
      const row = judged.wines[index];
      const ids = group.map((scan) => scan.id);
      row.scans.forEach((scan, at) => Object.assign(scan, { key: `row:${ids[at]}`, wine: key, ids: [ids[at]] }));
      wines.set(key, { ...row, key, wine: key, ids, model: judged.model });
    });
    done += part.length;
  }
  job.signal.throwIfAborted();
  Object.assign(batch, { scans, wines });
}
