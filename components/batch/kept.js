// Small things that the browser remembers. Where it keeps nothing, there are none.

/** `place` is "localStorage", or "sessionStorage" for this tab alone. */
export function recall(name, place = "localStorage") {
  try {
    return JSON.parse(window[place].getItem(`vinoscope-${name}`));
  } catch {
    return null;
  }
}

/** Gives whether it was kept. */
export function keep(name, value, place = "localStorage") {
  try {
    window[place].setItem(`vinoscope-${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const rememberedFacts = ({ tool }) => recall(`facts-${tool}`) ?? {};

/** Follows each change of a `remembered` fact, and its undoing. Emptying a batch changes none. */
export function rememberFacts(config, before, after) {
  if (![before, after].every(({ files }) => Object.values(files).some(({ example }) => !example))) return;
  const altered = config.remembered.filter((fact) => before.facts[fact] !== after.facts[fact]);
  const values = altered.map((fact) => [fact, after.facts[fact] || undefined]);
  if (values.length) keep(`facts-${config.tool}`, { ...rememberedFacts(config), ...Object.fromEntries(values) });
}
