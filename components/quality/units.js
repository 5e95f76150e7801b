// The units of /score's form, in the address and in this browser. See units.py.

import { remember, rememberUnlessBlank } from "../address.js";
import { setProps } from "../dash.js";
import { keep, recall } from "../kept.js";

const kept = () => recall("score-units") ?? {};

export function rememberUnits(acidities, ours, acidity, value, ...chosen) {
  rememberUnlessBlank(acidities, "", "");
  remember([acidity], value);
  const others = Object.values(ours).map((unit, at) => (chosen[at] === unit ? "" : chosen[at]));
  rememberUnlessBlank(Object.keys(ours), ...others);
}

/** Only an empty form takes them: beside a number, they would change what it means. */
export function restoreUnits() {
  const form = document.querySelector(".with-units.fresh");
  if (!form || [...form.querySelectorAll("input")].some(({ value }) => value)) return;
  for (const select of form.querySelectorAll("select")) {
    const value = kept()[select.id];
    if (value !== select.value && [...select.options].some((each) => each.value === value)) setProps(select, { value });
  }
}

// What a link or a paste sets is no choice of the user's, and raises no such event.
document.addEventListener("input", ({ target }) => {
  if (target.matches(".with-units select")) keep("score-units", { ...kept(), [target.id]: target.value });
});

// Tab goes from number to number, as one copies a sheet. Shift+Tab stops at the units too.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Tab" || event.shiftKey || !event.target.matches(".with-units input")) return;
  const fields = [...event.target.closest(".with-units").querySelectorAll("input")];
  const next = fields[fields.indexOf(event.target) + 1];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
});
