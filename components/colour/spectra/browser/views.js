// What the page shows of the batch, beside the grid: its tally, its figures and its blend.

import { batch, groupKey } from "./batch.js";

export const set = (id, props) => dash_clientside.set_props(`spectra-${id}`, props);
export const wines = () => [...batch.wines.values()];
export const scanRows = () => wines().flatMap((wine) => wine.scans);

/** The scans of each group that number suffixes suggest. */
export function suggestions() {
  const open = scanRows().filter((row) => row.stem && !batch.scans.get(row.ids[0]).apart);
  const groups = Map.groupBy(open, (row) => groupKey(row.stem));
  return [...groups.values()].filter((rows) => rows.length > 1);
}

export function tally() {
  const judged = wines().filter((wine) => wine.verdict);
  const statuses = {};
  for (const { status } of judged) statuses[status] = (statuses[status] ?? 0) + 1;
  return {
    statuses: Object.fromEntries(Object.entries(statuses).sort((one, two) => two[1] - one[1])),
    judged: judged.length,
    clear: judged.filter((wine) => wine.clear).length,
    scans: batch.scans.size,
    doubts: judged.filter((wine) => wine.doubt).map((wine) => wine.name),
    unknown: wines().reduce((sum, wine) => sum + (wine.unknown ?? 0), 0),
    simulated: judged.filter((wine) => wine.simulated).length,
    models: [...new Set(judged.map((wine) => wine.model))],
    stems: suggestions().map(([row]) => row.stem),
    problems: batch.problems,
  };
}

// Plotly would read tags and `%{…}` in a name as markup.
const plain = (text) => text.replace(/[&<>{]/g, (letter) => `&#${letter.charCodeAt(0)};`);

function filled(figure, chosen, pointsOf) {
  const data = figure.data.map((trace) => {
    const own = { x: [], y: [], text: [], customdata: [] };
    const belongs = (wine) => (trace.meta === "chosen" ? wine.key === chosen : wine.verdict === trace.meta);
    for (const wine of wines().filter(belongs)) {
      const [x, y] = pointsOf(wine);
      own.x.push(...x);
      own.y.push(...y);
      own.text.push(...Array(x.length).fill(plain(wine.name)));
      own.customdata.push(...Array(x.length).fill(wine.ids[0]));
    }
    return { ...trace, ...own };
  });
  return { ...figure, data };
}

function widened(axis, field) {
  const values = wines().flatMap((wine) => (wine.verdict ? [wine[field] - 1, wine[field] + 1] : []));
  return { ...axis, range: [Math.min(axis.range[0], ...values), Math.max(axis.range[1], ...values)] };
}

export function drawFigures({ plane, spectra, nanometres }, chosen) {
  const point = (wine) => (wine.verdict ? [[wine["a*"]], [wine["b*"]]] : [[], []]);
  const curve = (wine) => (wine.curve ? [[...nanometres, null], [...wine.curve, null]] : [[], []]);
  const layout = { ...plane.layout, xaxis: widened(plane.layout.xaxis, "a*"), yaxis: widened(plane.layout.yaxis, "b*") };
  set("plane", { figure: filled({ ...plane, layout }, chosen, point) });
  set("overlay", { figure: filled(spectra, chosen, curve) });
}

/** Offer the wines that have a spectrum. At first: a blanc de noir, and the pinkest in range. */
export function offerBlend(picked) {
  const usable = wines().filter((wine) => wine.curve && !wine.doubt);
  const inRange = usable.filter((wine) => wine.verdict !== "out_of_range");
  const base = usable.find((wine) => wine.verdict === "blanc_de_noir" && !wine.attention) ?? usable[0];
  const others = [...inRange.sort((one, two) => two["a*"] - one["a*"]), ...usable];
  const defaults = [base, others.find((wine) => wine !== base)];
  const options = usable.map((wine) => ({ value: wine.key, label: wine.name }));
  const pair = defaults.map((wine, at) => (usable.some(({ key }) => key === picked[at]) ? picked[at] : wine?.key));
  ["first", "second"].forEach((id, at) => set(id, { options, value: pair[at] ?? null }));
  set("blend", { hidden: usable.length < 2 });
  return pair;
}

export function showStop(percent, trial) {
  const stop = trial?.stops[Math.round(percent)];
  set("trial-view", { hidden: !stop });
  if (!stop) return;
  set("share-readout", { children: `${percent}\u00a0%` });
  set("pinker", { children: `The share of ${trial.pinker} in a blend with ${trial.paler}.` });
  set("stop", { className: `stop ${stop.tone}`, style: { "--colour": stop.swatch } });
  set("stop-headline", { children: stop.headline });
  set("stop-detail", { children: stop.detail });
}
