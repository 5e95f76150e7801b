// What each control of /spectra does. Work is queued, shows its progress and can be cancelled.

import { add, batch, edit, groupKey, post, scansOf } from "./batch.js";
import { createGrid, preload, showRows } from "./grid.js";
import { drawFigures, offerBlend, scanRows, set, suggestions, tally, wines } from "./views.js";

export { showStop } from "./views.js";

let settings, grid, chosen, running;
let view = "wines";
let pair = [];
let queue = Promise.resolve();
const sent = new Map(); // The wines that the server's callbacks last got, by store.

const here = () => document.getElementById("spectra-batch");
const ticked = () => (grid && !grid.isDestroyed() ? grid.getSelectedRows() : []);
const idsOf = (rows) => rows.flatMap((row) => row.ids);
const mayDiscard = () => batch.examples || !batch.scans.size || confirm("Remove your files from this page?");

function run(work) {
  queue = queue.then(async () => {
    running = new AbortController();
    const show = (text, value, max) => {
      if (!here()) return;
      set("progress", { hidden: false });
      set("doing", { children: max > 1 ? `${text}: ${value} of ${max}` : `${text}…` });
      set("bar", { value: value ? String(value) : null, max: String(max ?? 1) });
    };
    let message = "";
    try {
      await work({ signal: running.signal, show });
      if (here()) await draw();
    } catch (error) {
      message = running.signal.aborted ? "Cancelled. Nothing was changed." : error.message;
    }
    if (!here()) return;
    set("progress", { hidden: true });
    set("message", { children: message });
  });
}

function send(store, keys) {
  const rows = keys.map((key) => batch.wines.get(key));
  if (sent.get(store)?.every((row, at) => row === rows[at])) return;
  sent.set(store, rows);
  set(store, { data: rows.every(Boolean) ? { wines: scansOf(rows) } : null });
}

async function draw() {
  set("batch", { hidden: !batch.scans.size });
  set("welcome", { hidden: batch.scans.size + batch.problems.length > 0 });
  set("tally", { data: tally() });
  if (!batch.scans.size) return;
  const shown = { wines: wines(), scans: scanRows(), attention: wines().filter((wine) => wine.attention) };
  const labels = { wines: "Wines", scans: "Scans", attention: "To look at" };
  const options = Object.keys(labels).map((value) => ({ value, label: `${labels[value]} (${shown[value].length})` }));
  set("view", { options });
  set("grid-place", { style: { "--rows": shown[view].length } });
  choose(batch.wines.has(chosen) ? chosen : wines()[0].key);
  send("pair", (pair = offerBlend(pair)));
  if (!grid || grid.isDestroyed()) {
    grid = await createGrid(settings, { edit: editCell, choose: (key) => key !== chosen && choose(key), tick });
  }
  showRows(grid, shown[view], settings, view === "scans");
  tick();
}

function choose(key) {
  send("chosen", [(chosen = key)]);
  drawFigures(settings, chosen);
}

function tick() {
  const count = ticked().length;
  set("ticked", { hidden: !count });
  set("ticked-count", { children: `${count} ticked` });
}

const ofSpectra = (fields) => (scan) => (scan.points ? fields : {});
const withPath = (path_mm) => ofSpectra({ path_mm, path_origin: "user" });
const withQuantity = (quantity) => ofSpectra({ quantity, quantity_origin: "user" });
const change = (rows, fields) => run((job) => edit(idsOf(rows), fields, job));

function editCell(row, field, typed) {
  const value = typed.trim().replace(/\s+/g, " ");
  if (value === row[field]) return;
  const names = (scan) => ({ [field === "name" && row.scans && scan.group ? "group" : field]: value });
  change([row], { path: withPath(value), quantity: withQuantity(value) }[field] ?? names);
}

async function download(form, rows, job) {
  job.show("Writing the report");
  const keys = new Set(rows.map((row) => row.wine));
  const wanted = wines().filter((wine) => !keys.size || keys.has(wine.key));
  const body = { wines: scansOf(wanted), problems: keys.size ? [] : batch.problems };
  const response = await post(`report/${form}`, body, job.signal);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = response.headers.get("Content-Disposition").split("filename=")[1];
  link.click();
  URL.revokeObjectURL(link.href);
}

function addFiles(getFiles, examples) {
  preload(settings).catch(() => {}); // A failure is reported when the grid is drawn.
  run(async (job) => {
    await add(await getFiles(), { afresh: examples || batch.examples, limit: settings.limit }, job);
    batch.examples = examples;
  });
}

/** What the buttons do, by their `data-do`. */
export const buttons = {
  examples() {
    const fetched = async () => [new File([await (await fetch(settings.examples)).blob()], "examples.zip")];
    if (mayDiscard()) addFiles(fetched, true);
  },
  dismiss: () => set("message", { children: "" }),
  cancel: () => running?.abort(),
  clear() {
    if (mayDiscard()) run((job) => add([], { afresh: true, limit: settings.limit }, job));
  },
  view: (value) => set("view", { value }),
  report: (form) => run((job) => download(form, [], job)),
  reportTicked: (form) => run((job) => download(form, ticked(), job)),
  unknown: (quantity) => change(wines(), (scan) => (scan.quantity ? {} : withQuantity(quantity)(scan))),
  doubts(mm) {
    const doubted = wines().filter((wine) => wine.doubt);
    change(doubted, (scan) => (scan.path_origin === "default" ? withPath(mm)(scan) : {}));
  },
  suffix() {
    const stems = new Map(suggestions().flat().map((row) => [row.ids[0], row.stem]));
    change(suggestions().flat(), (scan) => ({ group: stems.get(scan.id) }));
  },
  decline: () => change(suggestions().flat(), () => ({ apart: true })),
  path: () => change(ticked(), withPath(document.getElementById("spectra-path").value)),
  average() {
    const [first] = ticked();
    const group = (first.scans?.[0] ?? first).stem || first.group || first.name;
    const ids = new Set(idsOf(ticked()));
    const taken = batch.wines.get(groupKey(group))?.ids.some((id) => !ids.has(id));
    change(ticked(), () => ({ group: taken ? `${group} (${first.ids[0]})` : group }));
  },
  separate: () => change(ticked(), () => ({ group: "", apart: true })),
  remove: () => change(ticked(), () => null),
};

export function mount(given) {
  settings = given;
  view = "wines";
  sent.clear();
  if (settings.example && !batch.scans.size) buttons.examples();
  else run(() => {});
}

export function upload(contents, names) {
  if (!contents) return;
  set("upload", { contents: null }); // Or the same files could not be chosen again.
  const file = (content, at) => {
    const text = atob(content.split(",")[1] ?? "");
    return new File([new Uint8Array(text.length).map((_, index) => text.charCodeAt(index))], names[at]);
  };
  addFiles(() => contents.map(file), false);
}

export function show(value) {
  view = value;
  run(() => {});
}

export const search = (text) => grid?.setGridOption("quickFilterText", text ?? "");

export function setQuantity(quantity) {
  if (!settings.quantities.includes(quantity)) return;
  change(ticked(), withQuantity(quantity));
  set("quantity", { value: "none" });
}

export function pick(click) {
  const wine = wines().find(({ ids }) => ids[0] === click?.points[0].customdata);
  if (wine) choose(wine.key);
}

export function blend(...keys) {
  send("pair", (pair = keys));
}
