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

export function restorePrices(isAddressed, currencyId, ...shown) {
  if (isAddressed) {
    linked = priceList(...shown);
    return;
  }
  const latest = linked ? over(linked, recall("prices")) : recall("prices");
  if (!latest) return;
  setProps(currencyId, { value: latest.currency });
  for (const id of shown.at(-1)) if (id.key in latest.prices) setProps(id, { value: latest.prices[id.key] });
}

export const rememberC = (power) => remember(["C"], Number((10 ** power).toPrecision(2)));
