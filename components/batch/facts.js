// The facts of a batch that hold for the next one too.

import { keep, recall } from "../kept.js";

export const rememberedFacts = ({ tool }) => recall(`facts-${tool}`) ?? {};

/** Follows each change of a `remembered` fact, and its undoing. Emptying a batch changes none. */
export function rememberFacts(config, before, after) {
  if (![before, after].every(({ files }) => Object.values(files).some(({ example }) => !example))) return;
  const altered = config.remembered.filter((fact) => before.facts[fact] !== after.facts[fact]);
  const values = altered.map((fact) => [fact, after.facts[fact] || undefined]);
  if (values.length) keep(`facts-${config.tool}`, { ...rememberedFacts(config), ...Object.fromEntries(values) });
}
