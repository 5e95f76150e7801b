// Presets, and what the cultivar pages keep in the address.

import { remember, rememberUnlessBlank } from "../address.js";
import { setProps } from "../dash.js";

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

export const rememberPrices = (prices) => remember(["price_list"], prices.join("_"));
export const rememberC = (power) => remember(["C"], Number((10 ** power).toPrecision(2)));
