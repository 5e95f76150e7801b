// What /spectra adds to the batch: its cells, the wine in view, the figures, and each wine's
// client, sample number and date.

import * as batch from "../../batch/page.js";
import { propsOf, setProps } from "../../dash.js";
import { element as node } from "../../element.js";
import { say } from "../../words.js";
import { drawFigures } from "./figures.js";
import { showWine } from "./wine.js";

const element = (...parts) => React.createElement(...parts);
const set = (id, props) => setProps(`spectra-${id}`, props);
const word = (...named) => say(document.getElementById("spectra-batch"), ...named);
let wines = new Map();
let chosen;
let hasClients = false;

const rows = () => [...wines.values()].map(({ row }) => row);

const byId = (id) => document.getElementById(`spectra-${id}`);

function choose(id) {
  chosen = wines.has(id) ? id : (rows().find(({ role }) => role === "sample") ?? rows()[0])?.wineId;
  showWine(byId("wine"), wines.get(chosen));
  drawFigures(propsOf("spectra-figures").data, rows().filter(({ role }) => role === "sample"), chosen);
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
    if (!code || !query || marks.includes("unsettled")) return null;
    const link = { href: `/check?${query}`, "aria-label": word("checkOf", { name }) };
    return element("a", { ...link, target: "_blank", tabIndex: -1 }, word("check"));
  },
};

function drawPattern({ files, facts: { pattern = null } }) {
  const own = Object.values(files).filter(({ example }) => !example);
  const [data, shown] = [{ files: own.map(({ name, count }) => [name, count]), pattern }, propsOf("spectra-names").data];
  set("patterns", { hidden: !own.length });
  if (pattern !== (shown?.pattern ?? null)) set("pattern", { value: pattern ?? "" });
  if (JSON.stringify(data) !== JSON.stringify(shown)) set("names", { data });
}

/** Once the batch has clients, each refusal needs one too, for its report. */
function besideRefusal({ ids, refusal, client }) {
  if (!hasClients && !client) return "";
  const field = Object.assign(node("input"), {
    className: "form-control",
    defaultValue: client,
    ariaLabel: word("clientOf", { name: refusal.slice(0, 60) }),
    onchange() {
      field.defaultValue = field.value;
      batch.editRows("client", ids, field.value);
    },
  });
  return node("label", word("client"), field);
}

function draw(judged, content) {
  hasClients = judged.some(({ row }) => row.client);
  drawPattern(content);
  wines = new Map(judged.map((wine) => [wine.id, wine]));
  set("details", { hidden: !wines.size });
  choose(chosen);
}

const plugin = { cells, draw, besideRefusal, choose: (id) => id !== chosen && choose(id) };
export const mount = (...given) => batch.mount(plugin, ...given);
export const pick = (click) => batch.choose(click.points[0].customdata);

export const usePattern = () => void batch.editRows("pattern", [], byId("pattern").value);
export const setDetail = () => batch.editRows(byId("detail").value, batch.ticked(), byId("value").value);

export function setQuantity(quantity) {
  if (quantity === "none") return;
  batch.editRows("quantity", batch.ticked(), quantity);
  set("quantity", { value: "none" });
}
