// What each control of a batch does. Work is queued, shows its progress and can be cancelled.
//
// A page adds what is particular to it through `mount`'s plugin: `cells` draws columns in the grid,
// `draw(wines, batch)` follows each change, and `choose(id)` hears which wine is in view.

import { propsOf, setProps } from "../dash.js";
import { save } from "../save.js";
import { say } from "../words.js";
import { Grid, preload } from "./grid.js";
import { add, edit, Held, onSavedElsewhere, replace, undo } from "./held.js";
import { askForFile, Failure, parts } from "./server.js";
import { drawSheets, remember, remembered, sheetsOf } from "./sheets.js";
import { columnsOf, listRefusals, tally, waitingFiles } from "./tally.js";
import { listen, read } from "./upload.js";

const holdings = new Map(); // Each tool's batch, which outlasts a visit to another page.
let page; // The batch's page that was last drawn: { root, config, plugin, held, settings, grid, chosen }.
let queue = Promise.resolve();
let running;

const part = (name) => page.root.querySelector(`.batch-${name}`);
const control = (name) => `${page.config.tool}-${name}`;
const count = (number) => number.toLocaleString(document.documentElement.lang);
const wines = () => [...(page.held.judgement?.wines.values() ?? [])];
const rows = () => wines().flatMap(({ row }) => (row.refusal ? [] : [row]));
const scans = () => rows().flatMap((row) => row.scans ?? []);
export const ticked = () => page.grid?.ticked.flatMap(({ ids }) => ids) ?? [];

/** Dash calls this when the page is drawn, and when one of the settings of its form changes. */
export function mount(plugin, config, ...values) {
  const root = document.getElementById(`${config.tool}-batch`);
  const settings = Object.fromEntries(config.settings.map((name, at) => [name, values[at]]));
  if (!root) return;
  if (!holdings.has(config.tool)) holdings.set(config.tool, new Held(config));
  const isNew = page?.root !== root || page.config.drawn !== config.drawn;
  if (isNew) page = { root, config, plugin, held: holdings.get(config.tool) };
  if (!isNew && config.judging.every((name) => String(settings[name]) === String(page.settings[name]))) {
    page.settings = settings;
    return;
  }
  page.settings = settings;
  page.held.current = false;
  if (isNew) listen(part("zone"), addFiles);
  refresh();
  if (isNew && config.example) queue.then(() => wines().length || addExamples());
}

/** Queues a job. `work(job, change)` has the batch changed through `change(step)`. */
function run(work, { keepingFailure = false } = {}) {
  const own = page;
  const { root, config, held } = own;
  const isShown = () => page === own && root.isConnected;
  queue = queue.then(async () => {
    running = new AbortController();
    const job = {
      tool: config.tool,
      signal: running.signal,
      show: (...progress) => isShown() && showProgress(...progress),
    };
    const told = { texts: [], failure: keepingFailure && isShown() ? part("failure").textContent : "" };
    const change = async (step) => {
      const settings = Object.fromEntries(config.judging.map((name) => [name, own.settings[name]]));
      const before = held.content?.batch;
      const { said, canUndo, news } = await held.change(job, settings, step);
      if (step && before) remember(config.tool, before, held.content.batch);
      told.canUndo = canUndo;
      told.texts.push(...news.map((word) => say(root, word)), ...(said ? [said] : []));
    };
    const failed = (error) => {
      if (!(error instanceof Failure || job.signal.aborted)) reportError(error);
      told.failure =
        error.text ?? say(root, job.signal.aborted ? "cancelled" : (error.word ?? "failed"), error.parameters);
    };
    if (isShown()) showState(true);
    job.show("working");
    await work(job, change).catch(failed);
    if (isShown()) await draw().catch(failed);
    if (!isShown()) return;
    part("progress").hidden = true;
    tell(told);
    showState(false);
  });
}

function showProgress(doing, done = 0, total = 0) {
  part("progress").hidden = false;
  part("doing").textContent = say(page.root, doing, { done: count(done), total: count(total) });
  if (done) part("bar").value = done / total;
  else part("bar").removeAttribute("value");
}

function tell({ texts, failure, canUndo }) {
  part("undo-said").hidden = !canUndo;
  part("said").textContent = texts.join(" ");
  part("failure").textContent = failure ?? "";
}

function showState(isBusy) {
  const { content, current, unsaved, unreadable } = page.held;
  const hasFiles = Object.keys(content?.batch.files ?? {}).length > 0;
  page.root.ariaBusy = isBusy;
  part("results").inert = !current;
  part("unjudged").hidden = isBusy || current || Boolean(unreadable);
  part("unreadable").hidden = !unreadable;
  part("unsaved").hidden = !unsaved;
  part("undo").hidden = !content?.history.length;
  part("restart").hidden = !hasFiles;
  for (const welcome of page.root.querySelectorAll(".batch-welcome")) welcome.hidden = hasFiles || !current;
}

async function draw() {
  const { config, held, plugin } = page;
  if (!held.current) return;
  const { batch } = held.content;
  plugin.draw?.(
    wines().filter(({ row }) => !row.refusal),
    batch,
  );
  const data = tally(rows(), scans(), batch);
  if (JSON.stringify(data) !== JSON.stringify(propsOf(control("tally"))?.data)) setProps(control("tally"), { data });
  listRefusals(
    part("refusals"),
    wines().flatMap(({ row }) => row.refusal ?? []),
    (number) => say(page.root, "refused", { number: count(number) }),
  );
  part("rows").hidden = !rows().length;
  if (!Object.keys(batch.files).length) setProps(control("find"), { value: "" });
  if (!Object.keys(batch.files).length && config.views) setProps(control("view"), { value: "wines" });
  const own = page;
  if (rows().length) own.grid ??= await Grid.at(part("grid"), gridOptions());
  if (page !== own) return;
  showRows();
  await drawSheets(part("sheets"), config, batch, readAgain);
}

const gridOptions = () => ({
  source: page.config.grid,
  localeText: { noRowsToShow: say(page.root, "noRows"), noMatchingRows: say(page.root, "noMatch") },
  cells: page.plugin.cells ?? {},
  on: { edit: editRows, tick: showTicks, choose },
});

/** The rows of the view that is chosen: the wines, their scans, or the wines with a mark. */
export function showRows() {
  const { grid, config, held } = page ?? {};
  if (!grid || !held.judgement.columns) return;
  const rowsOf = (view) => ({ wines: rows, scans })[view]?.() ?? marked([view]);
  const view = propsOf(control("view"))?.value ?? "wines";
  const options = (config.views ?? []).map((value) => ({
    value,
    label: say(page.root, value, { number: count(rowsOf(value).length) }),
  }));
  if (config.views) setProps(control("view"), { options });
  part("grid").style.setProperty("--rows", rowsOf(view).length);
  grid.show(held.judgement.columns[view] ?? held.judgement.columns.wines, rowsOf(view));
  find(propsOf(control("find"))?.value);
}

function showTicks() {
  const { length } = page.grid.ticked;
  part("ticked").hidden = !length;
  part("ticks").textContent = say(page.root, "ticked", { number: count(length) });
}

function marked(marks) {
  const wanted = new Set(marks);
  return [...rows(), ...scans()].filter((row) => row.marks?.some((mark) => wanted.has(mark)));
}

export function find(phrase) {
  page?.grid?.find(phrase ?? "");
  if (page?.grid) showTicks();
}

export function choose(wine) {
  page.plugin.choose?.(wine);
  if (wine !== page.chosen) verify();
  page.chosen = wine;
}

export function editRows(name, ids, value = "") {
  run((job, change) => change(edit(job, `edit/${name}`, { ids, value })));
}

/** A button's edit is for the rows with one of its marks, or else for the ticked ones. */
export function press({ dataset: { edit: name, marks, value, field } }) {
  const ids = marks ? marked(JSON.parse(marks)).flatMap((row) => row.ids) : ticked();
  editRows(name, ids, field ? document.getElementById(field).value : value);
}

function addFiles(files, example = false) {
  const { config, settings } = page;
  preload(config.grid).catch(() => {}); // A failure is reported when the grid is drawn.
  run(async (job, change) => {
    const found = await read(job, await files, settings, remembered(config.tool), config);
    for (const { file } of found) file.example = example;
    await change(add(job, found));
  });
  queue.then(() => part("failure").textContent || page.root.scrollIntoView({ block: "start" }));
}

/** Reads the tables with this header again, under another mapping of their columns. */
function readAgain(header, mapping) {
  const { config, settings, held } = page;
  run(async (job, change) => {
    const found = [];
    for (const [first, { name, example }] of sheetsOf(held.content.batch).get(header) ?? []) {
      const original = held.content.originals.get(Number(first));
      const again = await read(job, [original], settings, { [header]: mapping }, config);
      const own = again.find(({ file }) => file.name === name) ?? again[0];
      found.push({ ...own, file: { ...own.file, name, example }, replaces: Number(first) });
    }
    await change(replace(job, found));
  });
}

export const replaceEarlier = () => run((job, change) => change(replace(job)));

export function addExamples() {
  const zip = askForFile(page.config, "examples", {});
  addFiles(
    zip.then(([blob, name]) => [[name, blob]]),
    true,
  );
}

/** The export is of the batch as it is shown, by the model in use. */
export function download({ dataset: { form, only } }) {
  const { held, grid } = page;
  const chosen = only && new Set(grid.ticked.map(({ wineId }) => wineId));
  run(async (job, change) => {
    await change();
    job.show("writing");
    const { settings, model, wines: all } = held.judgement;
    const sent = [...all.values()].filter(({ id }) => !chosen || chosen.has(id));
    const { batch } = held.content;
    const leftOut = { columns: columnsOf(batch), waiting: chosen ? [] : waitingFiles(batch) };
    const lines = [...parts(sent, ({ ids }) => ids.length, held.rowsAtOnce)].map((some, at) => {
      const wines = some.map(({ entries }) => entries);
      return `${JSON.stringify({ settings, model, wines, ...(at ? {} : leftOut) })}\n`;
    });
    save(...(await askForFile(job, `export/${form}`, new Blob(lines))));
  });
}

export function saveUnreadable() {
  const { held, config } = page;
  const text = JSON.stringify({ ...held.unreadable, readings: Object.fromEntries(held.unreadable.readings) });
  save(new Blob([text], { type: "application/json" }), `${config.tool}-batch.json`);
  run((_, change) => held.discardUnreadable().then(() => change()));
}

export const refresh = () => run((_, change) => change());
export const undoLast = () => run((job, change) => change(undo(job)));
export const cancel = () => running?.abort();
export const dismiss = () => tell({ texts: [] });
export const showView = ({ dataset }) => setProps(control("view"), { value: dataset.view });

/** An admin may activate another model at any time. */
async function verify() {
  const { held, root } = page ?? {};
  if (!root?.isConnected || !held.current || !(await held.isOutdated().catch(() => false)) || !held.current) return;
  held.current = false;
  if (page.held === held) refresh();
}

onSavedElsewhere((tool) => {
  // The other tab may have overtaken an edit of this one, which the user must still hear of.
  if (page?.root.isConnected && page.config.tool === tool) run((_, change) => change(), { keepingFailure: true });
});
addEventListener("focus", verify);
addEventListener("beforeunload", (event) => {
  const isAtRisk = ({ unsaved, content }) => unsaved && Object.keys(content?.batch.files ?? {}).length;
  if ([...holdings.values()].some(isAtRisk)) event.preventDefault();
});
