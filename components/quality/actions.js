// The quality pages: clicks on their figures, the user's wine, and copying an equation.

import { openWith } from "../address.js";
import { setProps } from "../dash.js";
import { keepExample } from "../number_field.js";
import { formatNumber } from "../words.js";
import { restoreUnits } from "./units.js";

export function tryValue(click) {
  const { x, meta } = click?.points[0] ?? {};
  if (!meta) return;
  const field = document.getElementById(`score-${meta.key}`);
  keepExample(field);
  setProps(field, { value: formatNumber(x, meta.decimals) });
}

export function openPair(click) {
  const { meta } = click?.points[0] ?? {};
  if (!meta) return;
  for (const [name, value] of Object.entries({ ...meta, view: "contours" })) setProps(`surfaces-${name}`, { value });
}

/** A bare address gives way to one with the user's, as the same Back step. */
export function reopenMyWine(storeId) {
  // When a page's first callbacks run, its store has not yet read what the tab holds.
  const mine = JSON.parse(sessionStorage.getItem(storeId))?.[location.pathname];
  if (!mine || location.search) return restoreUnits();
  openWith(new URLSearchParams(mine), "replaceState");
}

/** `navigator.clipboard` is absent on a plain-HTTP lab network, where this still works. */
export function copy(button) {
  const write = (event) => {
    event.clipboardData.setData("text/plain", button.dataset.text);
    event.preventDefault();
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), 1500);
  };
  document.addEventListener("copy", write, { once: true });
  document.execCommand("copy");
}
