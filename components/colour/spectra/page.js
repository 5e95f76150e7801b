// What /spectra adds to the batch: its cells, the wine in view, the figures and the blend trial.

import * as batch from "../../batch/page.js";
import { propsOf, setProps } from "../../dash.js";
import { say } from "../../words.js";
import { drawFigures } from "./figures.js";

const element = (...parts) => React.createElement(...parts);
const set = (id, props) => setProps(`spectra-${id}`, props);
const word = (...named) => say(document.getElementById("spectra-stop"), ...named);
let wines = new Map();
let chosen;

const rows = () => [...wines.values()].map(({ row }) => row);

/** Hands wines to the callback behind a store, unless it has them as they are, by this model. */
function send(store, ids) {
  const sent = ids.map((id) => wines.get(id));
  const data = sent.every(Boolean)
    ? { model: sent[0].model, wines: sent.map(({ entries }) => entries) }
    : { wines: [] };
  if (JSON.stringify(propsOf(`spectra-${store}`).data) !== JSON.stringify(data)) set(store, { data });
}

function choose(id) {
  chosen = wines.has(id) ? id : rows()[0]?.wineId;
  send("chosen", [chosen]);
  drawFigures(propsOf("spectra-figures").data, rows(), chosen);
}

/** Offers the wines that have a spectrum. At first: a blanc de noir, and the pinkest in range. */
function offerBlend() {
  const usable = rows().filter((row) => row.curve && !row.marks.includes("doubt"));
  const pinkest = usable.filter(({ code }) => code !== "out_of_range").sort((one, two) => two.a - one.a);
  const base = usable.find((row) => row.code === "blanc_de_noir" && !row.marks.includes("attention")) ?? usable[0];
  const defaults = { first: base, second: [...pinkest, ...usable].find((row) => row !== base) };
  const options = usable.map(({ wineId, name }) => ({ value: String(wineId), label: name }));
  const pair = Object.entries(defaults).map(([id, row]) => {
    const picked = options.find(({ value }) => value === propsOf(`spectra-${id}`).value);
    const value = picked?.value ?? row?.wineId.toString() ?? null;
    set(id, { options, value });
    return value;
  });
  set("blend", { hidden: usable.length < 2 });
  blend(...pair);
}

const cells = {
  name: ({ data }) =>
    element(
      "span",
      { className: "named" },
      element("span", { className: "swatch", style: { "--colour": data.swatch } }),
      element("span", null, data.name),
      data.ids.length > 1 && element("small", null, `×${data.ids.length}`),
    ),
  verdict: ({ data, value }) =>
    element(
      "span",
      { className: "verdict", title: data.remarks },
      element("i", { className: `mark ${data.code ?? ""}` }),
      value,
      data.alert && element("b", { role: "img", "aria-label": word("alert") }, "!"),
    ),
  check({ data: { L, a, b, typed, name, code, marks } }) {
    const query = String(new URLSearchParams(typed ?? { L, a, b }));
    if (!code || !query || marks.includes("doubt")) return null;
    const link = { href: `/check?${query}`, "aria-label": word("checkOf", { name }) };
    return element("a", { ...link, target: "_blank", tabIndex: -1 }, word("check"));
  },
};

function draw(judged) {
  wines = new Map(judged.map((wine) => [wine.id, wine]));
  set("details", { hidden: !wines.size });
  choose(chosen);
  offerBlend();
}

export const mount = (...given) => batch.mount({ cells, draw, choose: (id) => id !== chosen && choose(id) }, ...given);
export const pick = (click) => batch.choose(click.points[0].customdata);
export const blend = (...ids) =>
  send(
    "pair",
    ids.map((id) => Number.parseInt(id, 10)),
  );

export function setQuantity(quantity) {
  if (quantity === "none") return;
  batch.editRows("quantity", batch.ticked(), quantity);
  set("quantity", { value: "none" });
}

export function showStop(percent, trial) {
  const stop = trial?.stops[Math.round(percent)];
  set("trial-view", { hidden: !stop });
  if (!stop) return;
  set("share-readout", { children: stop.share });
  set("pinker", { children: trial.caption });
  set("stop", { className: `stop ${stop.tone}`, style: { "--colour": stop.swatch } });
  set("stop-headline", { children: stop.headline });
  set("stop-detail", { children: stop.detail });
}
