// Presets, and what the cultivar pages keep in the address.

import { remember, rememberUnlessBlank } from "../address.js";
import { setProps } from "../dash.js";
import { keep, recall } from "../kept.js";

const assayFields = () => document.querySelectorAll("#identify-form input");

export function applyPreset(button) {
  for (const [id, value] of Object.entries(JSON.parse(button.dataset.values))) setProps(id, { value });
}

export const enterAssay = (button) => assayFields()[button.dataset.column].focus();

export function clearAssays() {
  for (const field of assayFields()) setProps(field, { value: "" });
  setProps("identify-example", { "data-example": "gone" });
}

export function rememberAssays(values, ids) {
  const names = ids.map(({ key }) => key);
  rememberUnlessBlank(names, ...values);
}

export function rememberPrices(prices, currency, ids) {
  remember(["price_list", "currency"], prices.join("_"), currency);
  const own = Object.fromEntries(ids.map(({ key }, at) => [key, prices[at]]));
  keep("prices", { currency, prices: { ...recall("prices")?.prices, ...own } });
}

export function restorePrices(currencyId, ids) {
  const kept = recall("prices");
  if (!kept || new URLSearchParams(location.search).has("price_list")) return;
  setProps(currencyId, { value: kept.currency });
  for (const id of ids) if (id.key in kept.prices) setProps(id, { value: kept.prices[id.key] });
}

export const rememberC = (power) => remember(["C"], Number((10 ** power).toPrecision(2)));
