// The page of lots: its forms and buttons become requests, and its files measurements.

import "../admin.js"; // It leads back to sign-in when a session has ended.
import { setProps } from "../dash.js";
import { handedOver, onDrop, send, waitingWines } from "./intake.js";

const ask = (store, fields) => setProps(store, { data: { fields, at: Date.now() } });

export const request = ({ dataset: { store, fields } }) => ask(store, JSON.parse(fields));

document.addEventListener("submit", (event) => {
  const { store, fields } = event.target.dataset;
  if (!event.target.matches(".lots-form")) return;
  event.preventDefault();
  ask(store, { ...JSON.parse(fields), ...Object.fromEntries(new FormData(event.target)) });
});

/** What tables hold waits for a look at their columns, since a misread one must not be stored. */
async function read(root, files, offer) {
  const waiting = root.querySelector(".lots-waiting");
  waiting.hidden = true;
  const { wines, sheet } = (await send(root, "/cellar/read", files, {}, () => read(root, files, offer))) || {};
  if (!sheet) return offer(wines);
  waiting.hidden = !wines.length;
  waiting.querySelector("button").onclick = () => {
    waiting.hidden = true;
    root.querySelector(".batch-sheets").replaceChildren();
    offer(wines);
  };
  waiting.scrollIntoView({ block: "nearest" });
}

/** Dash calls this when the page is drawn for someone who is signed in. */
export function mount(store) {
  const root = document.querySelector(".lots-intake");
  const offer = (wines) => wines?.length && setProps(store, { data: wines });
  if (root) onDrop(root, (files) => read(root, files, offer));
  offer(handedOver());
}

/** And this for a visitor, whose wines from another page wait until the sign-in. */
export function askToSignIn(notice, door) {
  if (!waitingWines().length) return;
  setProps(notice, { hidden: false });
  setProps(door, { open: true });
}

/** A form that has just opened, or a message, comes into view. */
export function reveal(id, children) {
  if (children) requestAnimationFrame(() => document.getElementById(id)?.scrollIntoView({ block: "nearest" }));
}

/** Goes to /blend with the lots that are ticked. */
export function blendTicked({ dataset: { all } }) {
  const ticked = [...document.querySelectorAll(".lots-list :checked")].map(({ name }) => name);
  setProps("address", { href: `/blend?lots=${ticked.length ? ticked.join(",") : all}` });
}

/** Once what the address asked for is done, a reload must not ask for it again. */
export const showAddress = (address) => address && history.replaceState(null, "", address);
