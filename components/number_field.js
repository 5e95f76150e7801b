// Number fields: live updates, the sign key, and examples.

import { rememberUnlessBlank } from "./address.js";
import { setProps } from "./dash.js";

const PAUSE_MS = 450;
const root = document.documentElement;
const isField = (element) => element.matches?.(".number-field input");
let timer;

function stopWaiting() {
  clearTimeout(timer);
  root.classList.remove("typing");
}

export function enter(field, value) {
  stopWaiting();
  setProps(field, { value });
}

document.addEventListener("input", ({ target }) => {
  if (!isField(target)) return;
  clearTimeout(timer);
  root.classList.add("typing");
  timer = setTimeout(() => enter(target, target.value), PAUSE_MS);
});

// The field itself reports its value on losing the focus, but on Enter only when the key rises.
document.addEventListener("keydown", ({ key, target }) => key === "Enter" && isField(target) && enter(target, target.value));
document.addEventListener("focusout", stopWaiting);

export function changeSign(button) {
  const field = button.parentElement.querySelector("input");
  const [, minus, digits] = field.value.match(/^\s*(?:([-−–])|\+)?(.*)/);
  enter(field, minus ? digits : `−${digits}`);
  field.focus();
}

// An example is the placeholders of a form: see number_field.py.
const setExample = (form, state) => setProps(form, { "data-example": state });

export const chooseExample = (button) => setExample(button.closest("[data-example]"), button.dataset.state);

export const dropExample = (form) => setExample(form, "gone");

export function keepExample(field) {
  const form = field.closest("[data-example=shown]");
  if (form) setExample(form, "kept");
}

export function followExample(form, state, ...values) {
  rememberUnlessBlank(["example"], state === "kept" ? state : "");
  if (state === "shown" && values.flat().some(Boolean)) dropExample(form);
}
