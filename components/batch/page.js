// Starts a page's batch, and draws it after each job.
//
// A page adds what is particular to it through `mount`'s plugin: `cells` draws columns in the grid,
// `draw(wines, batch)` follows each change, `choose(id)` hears which wine is in view, and
// `besideRefusal(row)` adds to a refusal's line.

import { propsOf, setProps } from "../dash.js";
import { listen } from "../drop.js";
import { say } from "../words.js";
import { addExamples, addFiles, readAgain } from "./files.js";
import { refresh } from "./jobs.js";
import { drawLibrary, first } from "./library.js";
import { drawReportSettings } from "./report_settings.js";
import { drawRows } from "./rows.js";
import { drawSheets } from "./sheets.js";
import { control, count, page, part, rows, scans, show, wines } from "./shown.js";
import { listRefusals, tally } from "./tally.js";

export { choose, editRows, ticked } from "./rows.js";

/** Dash calls this when the page is drawn, and when one of the settings of its form changes. */
export function mount(plugin, config, ...values) {
  const root = document.getElementById(`${config.tool}-batch`);
  const settings = Object.fromEntries(config.settings.map((name, at) => [name, values[at]]));
  if (!root) return;
  const isNew = page?.root !== root || page.config.drawn !== config.drawn;
  if (isNew) show({ root, config, plugin, draw, held: first({ root, config }) });
  if (!isNew && config.judging.every((name) => String(settings[name]) === String(page.settings[name]))) {
    page.settings = settings;
    return;
  }
  page.settings = settings;
  page.held.current = false;
  if (isNew) listen(document.querySelector(".batch-zone"), addFiles);
  refresh().then(() => isNew && config.example && !wines().length && addExamples());
}

async function draw() {
  const own = page;
  const { config, held, plugin } = own;
  const isOutdated = () => page !== own || own.held !== held || !held.current;
  await drawLibrary();
  if (isOutdated()) return;
  drawReportSettings();
  const { batch } = held.content;
  plugin.draw?.(
    wines().filter(({ row }) => !row.refusal),
    batch,
  );
  const data = tally(rows(), scans(), batch);
  if (JSON.stringify(data) !== JSON.stringify(propsOf(control("tally"))?.data)) setProps(control("tally"), { data });
  listRefusals(
    part("refusals"),
    wines().flatMap(({ row }) => (row.refusal ? [row] : [])),
    (number) => say(page.root, "refused", { number: count(number) }),
    plugin.besideRefusal,
  );
  await drawRows();
  if (!isOutdated()) await drawSheets(part("sheets"), config, batch, readAgain);
}
