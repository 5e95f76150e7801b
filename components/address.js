// Keeps a page's settings in its address, without Dash drawing the page anew at each change.
// One edit is one step for the Back button, however long it takes.

import { setProps } from "./dash.js";
import { tell } from "./events.js";

const WRITE_MS = 150; // Safari refuses a page that writes its address too often.
const here = () => location.pathname + location.search;
const addressOf = (settings) => location.pathname + `?${settings}`.replace(/^\?$/, "").replaceAll("%2C", ",");
let seen = here(); // The address that Dash last saw. It sees every arrival, but no write.
let shown = here(); // The address of what is on the page.
const left = new Map(); // By path: the settings that a page had when it was left for another.
let pending = {};
let timer;
let editing = null; // The form or slider whose edit is not over.
let newStep = false;

function change(names, texts) {
  for (const [index, name] of names.entries()) pending[name] = texts[index];
  clearTimeout(timer);
  timer = setTimeout(write, WRITE_MS);
}

export const remember = (names, ...values) => change(names, values.map((value) => String(value ?? "")));
export const rememberUnlessBlank = (names, ...values) => change(names, values.map((value) => value || null));

/** Has the server lay the page out anew, for the address as it stands. */
export const revisit = () => setProps("revisit", { data: Date.now() });

/** Opens this page with other settings. `how` is "pushState", or "replaceState" for no new step. */
export function openWith(settings, how) {
  history[how](null, "", addressOf(settings));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Those of this page, if its user has come back to it from another. */
export const settingsLeft = () => new URLSearchParams(left.get(location.pathname));

function write() {
  if (!Object.keys(pending).length) return;
  const settings = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(pending)) {
    if (value === null) settings.delete(name);
    else settings.set(name, value);
  }
  pending = {};
  const address = addressOf(settings);
  if (address === here()) return;
  history[newStep ? "pushState" : "replaceState"](null, "", address);
  newStep = false;
  shown = here();
}

const formOf = (element) => element.closest?.(".field-group") ?? element.closest?.(".number-field, .slider");

function touch({ target }) {
  const form = formOf(target);
  if (form && form === editing) return;
  write(); // What is pending belongs to the edit before.
  editing = form;
  newStep = true;
}

for (const type of ["input", "paste", "click"]) addEventListener(type, touch, true);

// An edit ends with Enter, with a pasted wine, on leaving the form, and on taking hold of a slider.
function endEditIf(type, ends) {
  addEventListener(type, (event) => {
    if (ends(event)) editing = null;
  });
}

endEditIf("keydown", ({ key }) => key === "Enter");
endEditIf("paste", ({ defaultPrevented }) => defaultPrevented);
endEditIf("focusin", ({ target }) => formOf(target) !== editing);
endEditIf("pointerdown", ({ target }) => target.closest(".slider"));

function arrive() {
  pending = {};
  editing = null;
  newStep = false;
  if (here() === seen && here() !== shown) revisit();
  const { pathname, search } = new URL(shown, location);
  if (pathname !== location.pathname) left.set(pathname, search);
  else if (shown !== here()) left.delete(pathname);
  seen = shown = here();
  tell("arrived");
}

addEventListener("popstate", arrive);

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link) return;
  if (event.defaultPrevented) return arrive(); // A dcc.Link has changed the address.
  const place = link.getAttribute("href").startsWith("#") && document.getElementById(link.hash.slice(1));
  if (!place) return;
  // Followed by the browser, it would add a step, and have Dash draw the page anew.
  event.preventDefault();
  place.scrollIntoView();
  place.focus({ preventScroll: true });
});
