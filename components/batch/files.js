// Files into the batch, and exports out of it.

import { Failure } from "../request.js";
import { save } from "../save.js";
import { say } from "../words.js";
import { isBatchFile } from "./batch_file.js";
import { rememberedFacts } from "./facts.js";
import { preload } from "./grid.js";
import { run } from "./jobs.js";
import { openFile } from "./library.js";
import { reportLanguage, reportSettings, setReportSetting } from "./report_settings.js";
import { askForFile, parts } from "./server.js";
import { remembered, sheetsOf } from "./sheets.js";
import { page } from "./shown.js";
import { add, replace } from "./steps.js";
import { columnsOf, waitingFiles } from "./tally.js";
import { read } from "./upload.js";

/** `coming` is a promise of [path, file] pairs. A saved batch that comes alone is opened. */
export async function addFiles(coming, example = false) {
  const { root, config, settings } = page;
  preload(config.grid).catch(() => {}); // A failure is reported when the grid is drawn.
  const isDone = await run(async (job, change) => {
    const files = await coming;
    const saved = files.find(([path]) => isBatchFile(path));
    if (saved && files.length === 1) return openFile(job, change, saved[1]);
    const others = files.filter(([path]) => !isBatchFile(path));
    if (!others.length && saved) throw new Failure("oneAtATime");
    const found = await read(job, others, settings, remembered(config.tool), config);
    for (const { file } of found) file.example = example;
    await change(add(job, found, rememberedFacts(config)));
    if (saved) job.texts.push(say(root, "oneAtATime"));
  });
  if (isDone) root.scrollIntoView({ block: "start" });
}

export function addExamples() {
  const zip = askForFile(page.config, "examples", {});
  addFiles(
    zip.then(([blob, name]) => [[name, blob]]),
    true,
  );
}

/** Reads the tables with this header again, under another mapping of their columns. */
export function readAgain(header, mapping) {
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

export const replaceEarlier = ({ dataset }) => run((job, change) => change(replace(job, [], dataset.value)));

/** The export is of the batch as it is shown, by the model in use. */
export function download({ dataset: { form, only } }) {
  const { held, grid } = page;
  const chosen = only && grid.tickedWines;
  run(async (job, change) => {
    await change();
    job.show("writing");
    const { settings, model, wines: all } = held.judgement;
    const sent = [...all.values()].filter(({ id }) => !chosen || chosen.has(id));
    const { batch } = held.content;
    const removed = removedScans(batch, all);
    const isChosen = ([{ wine }]) => !chosen || chosen.has(wine);
    const once = {
      // An ignored column, a waiting file or a removed wine may be about those that were not chosen.
      columns: columnsOf(batch).filter(({ key }) => key || !chosen),
      waiting: chosen ? [] : waitingFiles(batch),
      removed: removed.filter(isChosen),
      removed_shared: removed.filter((each) => each[0].shared && !isChosen(each)),
      report: reportSettings(form),
    };
    const lines = [...parts(sent, ({ ids }) => ids.length, held.rowsAtOnce)].map((some, at) => {
      const wines = some.map(({ entries }) => entries);
      return `${JSON.stringify({ settings, model, wines, ...(at ? {} : once) })}\n`;
    });
    const path = `export/${form}?lang=${reportLanguage()}`;
    const [file, name, { cautions, nextNumber }] = await askForFile(job, path, new Blob(lines));
    save(file, name);
    job.texts.push(...cautions);
    if (nextNumber) setReportSetting("report_number", nextNumber);
  });
}

/** See `Sent` in service/tools/batch/readings.py. */
function removedScans({ rows, removed }, wines) {
  const scans = removed.map((id) => rows[id]).filter((row) => row?.wine !== undefined);
  return scans.map((row) => [row, wines.get(row.wine)?.entries[0][0] ?? null]);
}
