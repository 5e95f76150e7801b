// Lists this browser's last check, worksheets and batches on the home page. See recent.py.

import * as store from "./batch/store.js";
import { element } from "./element.js";
import { keep, recall } from "./kept.js";
import { formatNumber, formatTime, say } from "./words.js";

const MOST_BATCHES = 5;
const AXES = ["L*", "a*", "b*"];

/** A plain link, so that the page starts anew and opens the batch that was asked for. */
function entry(root, tool, title, detail, link = {}) {
  const page = Object.assign(element("span", say(root, tool)), { className: "eyebrow" });
  const parts = [page, element("strong", title), element("small", detail)];
  return element("li", Object.assign(element("a", ...parts), { href: `/${tool}`, ...link }));
}

function lastCheck(root) {
  const last = recall("last-check");
  if (!last) return [];
  const values = last.colour.map((value, at) => `${AXES[at]}\u00a0${formatNumber(value, 2)}`);
  const item = entry(root, "check", values.join(" · "), formatTime(last.changed), { href: last.href, className: "tinted" });
  item.style.setProperty("--colour", last.swatch);
  return [item];
}

function worksheet(root, tool) {
  const rows = (recall(`worksheet-${tool}`)?.rows ?? []).filter(({ cells }) => Object.values(cells).some((text) => text.trim()));
  const names = new Set(rows.map(({ cells }) => cells.name || cells.agent).filter(Boolean));
  const count = say(root, "rows", { number: rows.length });
  return rows.length ? [entry(root, tool, [...names].join(", ") || count, names.size ? count : "")] : [];
}

async function batches(root) {
  const lists = await Promise.all(["spectra", "score", "identify"].map((tool) => store.list(tool).catch(() => [])));
  const newest = lists.flat().filter(({ samples }) => samples !== 0).sort((one, two) => two.changed - one.changed);
  return newest.slice(0, MOST_BATCHES).map(({ tool, key, name, samples, changed }) => {
    const detail = changed ? say(root, "listed", { number: samples, time: formatTime(changed) }) : "";
    const choose = () => void keep(`batch-${tool}`, key, "sessionStorage");
    return entry(root, tool, name || say(root, "unnamed"), detail, { onclick: choose });
  });
}

/** Gives whether there is nothing to show. */
export async function listRecent(id) {
  const root = document.getElementById(id);
  if (!root) return true;
  const items = [...lastCheck(root), ...worksheet(root, "blend"), ...worksheet(root, "fining"), ...(await batches(root))];
  root.querySelector("ul").replaceChildren(...items);
  return !items.length;
}
