// The rows in the grid: which are shown, ticked and in view, and the edits of them.

import { propsOf, setProps } from "../dash.js";
import { say } from "../words.js";
import { Grid } from "./grid.js";
import { refresh, run } from "./jobs.js";
import { control, count, page, part, rows, scans } from "./shown.js";
import { edit, undo } from "./steps.js";

export const ticked = () => page.grid?.ticked.flatMap(({ ids }) => ids) ?? [];

export async function drawRows() {
  const own = page;
  part("rows").hidden = !rows().length;
  // Each batch gets a new grid: it would keep the ticks of the last one's rows, by their ids.
  const isAnother = own.gridOf && own.gridOf !== own.held;
  if (isAnother) setProps(part("grid"), { children: null });
  Object.assign(own, { gridOf: own.held, grid: isAnother ? undefined : own.grid });
  if (isAnother || !own.held.hasFiles) {
    setProps(control("find"), { value: "" });
    if (own.config.views) setProps(control("view"), { value: "wines" });
  }
  if (rows().length) own.grid ??= await Grid.at(part("grid"), gridOptions());
  if (page === own) showRows();
}

const gridOptions = () => ({
  source: page.config.grid,
  localeText: JSON.parse(page.root.dataset.words), // The grid finds its own among them.
  cells: page.plugin.cells ?? {},
  on: { edit: editRows, tick: showTicks, choose },
});

/** The rows of the view that is chosen: the wines, their scans, or the wines with a mark. */
export function showRows() {
  const { grid, config, held } = page ?? {};
  if (!grid || page.gridOf !== held || !held.judgement?.columns) return;
  const rowsOf = (view) => ({ wines: rows, scans })[view]?.() ?? marked([view]);
  const counted = (view) => rowsOf(view).filter(({ marks }) => view !== "wines" || !marks?.includes("no_wine"));
  const view = propsOf(control("view"))?.value ?? "wines";
  const options = (config.views ?? []).map((value) => ({
    value,
    label: say(page.root, value, { number: count(counted(value).length) }),
  }));
  if (config.views) setProps(control("view"), { options });
  part("grid").style.setProperty("--rows", rowsOf(view).length);
  grid.show(held.judgement.columns[view] ?? held.judgement.columns.wines, rowsOf(view));
  find(propsOf(control("find"))?.value);
}

function showTicks() {
  const length = page.grid?.ticked.length ?? 0;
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

export const editRows = (name, ids, value = "") =>
  run((job, change) => change(edit(job, `edit/${name}`, { ids, value })));

/** A button's edit is for the rows with one of its marks, or else for the ticked ones. */
export function press({ dataset: { edit: name, marks, value, field } }) {
  const ids = marks ? marked(JSON.parse(marks)).flatMap((row) => row.ids) : ticked();
  const typed = field?.split(" ").map((id) => document.getElementById(id).value);
  editRows(name, ids, typed?.join(";") ?? value);
}

export const undoLast = () => run((job, change) => change(undo(job)));
export const showView = ({ dataset }) => setProps(control("view"), { value: dataset.view });

/** An admin may activate another model at any time. */
async function verify() {
  const { held, root } = page ?? {};
  if (!root?.isConnected || !held.current || !(await held.isOutdated().catch(() => false)) || !held.current) return;
  held.current = false;
  if (page.held === held) refresh();
}

addEventListener("focus", verify);
