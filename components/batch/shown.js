// The batch's page that was last drawn, and what the other modules look up in it.

/** { root, config, plugin, settings, draw, held, grid, gridOf, chosen }. `held` is the batch in view. */
export let page;

export function show(drawn) {
  page = drawn;
}

export const part = (name) => page.root.querySelector(`.batch-${name}`);
export const control = (name) => `${page.config.tool}-${name}`;
export const count = (number) => number.toLocaleString(document.documentElement.lang);
export const wines = () => [...(page.held.judgement?.wines.values() ?? [])];
export const rows = () => wines().flatMap(({ row }) => (row.refusal ? [] : [row]));
export const scans = () => rows().flatMap((row) => row.scans ?? []);
