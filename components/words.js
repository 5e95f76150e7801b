// Scripts hold no sentences: Python hands them over from the catalogue. See scripts.py.

/** The text of this name on an element or around it, with its braces filled in. */
export function say(element, name, parameters = {}) {
  const holder = element.closest("[data-words]");
  const text = JSON.parse(holder.dataset.words)[name];
  if (text === undefined) return say(holder.parentElement, name, parameters);
  return text.replace(/\{(\w+)\}/g, (_, key) => parameters[key]);
}

/** A number as the page's language writes it: with these decimals, or else those that it has. */
export function formatNumber(value, decimals) {
  const digits = { minimumFractionDigits: decimals ?? 0, maximumFractionDigits: decimals ?? 10 };
  const options = { ...digits, useGrouping: false, signDisplay: "negative" };
  formats[decimals] ??= new Intl.NumberFormat(document.documentElement.lang, options);
  return formats[decimals].format(value).replace("-", "−");
}

const formats = {};

export const decimalMark = (language = document.documentElement.lang) => (0.5).toLocaleString(language)[1];

/** A moment, given in milliseconds, as the page's language writes it. */
export const formatTime = (time) =>
  new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" });
