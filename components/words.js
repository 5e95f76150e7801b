// Scripts hold no sentences: Python hands them over from the catalogue. See scripts.py.

/** The text of this name on an element or around it, with its braces filled in. */
export function say(element, name, parameters = {}) {
  const holder = element.closest("[data-words]");
  const text = JSON.parse(holder.dataset.words)[name];
  if (text === undefined) return say(holder.parentElement, name, parameters);
  return text.replace(/\{(\w+)\}/g, (_, key) => parameters[key]);
}
