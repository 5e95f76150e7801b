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

let linked; // The prices that a link has brought. They are kept only once one of them is changed.

const priceList = (prices, currency, ids) => ({ currency, prices: Object.fromEntries(ids.map(({ key }, at) => [key, prices[at]])) });
const over = (list, earlier) => ({ currency: list.currency, prices: { ...earlier?.prices, ...list.prices } });

export function rememberPrices(prices, currency, ids) {
  remember(["price_list", "currency"], prices.join("_"), currency);
  const list = priceList(prices, currency, ids);
  if (JSON.stringify(list) === JSON.stringify(linked)) return;
  linked = undefined;
  keep("prices", over(list, recall("prices")));
}

/** The prices and the currency for fields that have just been drawn. */
export function restorePrices(isAddressed, prices, currency, ids) {
  const { no_update } = dash_clientside;
  if (isAddressed) linked = priceList(prices, currency, ids);
  const latest = linked ? over(linked, recall("prices")) : recall("prices");
  if (isAddressed || !latest) return [ids.map(() => no_update), no_update];
  return [ids.map(({ key }) => latest.prices[key] ?? no_update), latest.currency];
}

export const rememberC = (power) => remember(["C"], Number((10 ** power).toPrecision(2)));
