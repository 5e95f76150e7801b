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
