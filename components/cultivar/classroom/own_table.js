// A class's own table. The browser holds the file, and the server studies it and hands the result
// back sealed. A page shows the table that its address names as `table=<file>-<label column>`.

import { openWith, revisit, settingsLeft } from "../../address.js";
import { propsOf } from "../../dash.js";
import { listen } from "../../drop.js";
import { button, element, notice } from "../../element.js";
import { keep, recall } from "../../kept.js";
import { post, reasonFor } from "../../request.js";
import { save } from "../../save.js";
import { say } from "../../words.js";
import { fileOf, forgetTable, keepTable, recallTable } from "./held.js";

const OF_THE_ROOM = ["projector", "lang"];
const OF_THE_PRICES = ["price_list", "currency"]; // forms.js has the latest.
const OF_THE_DATA = ["x", "y", "cultivar", "cultivars", "panel", "price_list", "mistake"];
let studied; // The server's latest reply: { id, sealed }.
let running;
let dropped; // A table that waits for its study. If its page is left, the next one takes it up.

const intake = () => document.getElementById("own-table");
const addressed = () => new URLSearchParams(location.search).get("table");

function tell(text, tone = "bad") {
  if (!intake()) return;
  intake().querySelector(".own-table-said").replaceChildren(...(text ? [notice(tone, element("p", text))] : []));
  intake().hidden = !text;
}

/** What `read` makes of the server's reply, or nothing, with the reason on the page. */
async function posted(url, fields, read) {
  running?.abort();
  const own = new AbortController();
  running = own;
  const body = new FormData();
  for (const field of fields) body.append(...field);
  const progress = intake().querySelector(".in-progress");
  tell("");
  progress.hidden = intake().hidden = false;
  const { reply, failure } = await post(url, body, own.signal, read).then((reply) => ({ reply }), (failure) => ({ failure }));
  if (running !== own || !progress.isConnected) return undefined;
  progress.hidden = true;
  tell(failure ? reasonFor(failure, intake(), own.signal) : "");
  return reply;
}

/** Whether the server has studied the file. It takes the label from `id` if that is this file's. */
async function study({ name, bytes }, id) {
  const fields = [["file", bytes, name], ["table", id ?? ""]];
  const reply = await posted("/own-table", fields);
  studied = reply ?? studied;
  keep("own-table", { ...studied, language: document.documentElement.lang }, "sessionStorage");
  return Boolean(reply);
}

/** Whether the study from before a reload still serves. Its columns may be named in a language. */
async function resume(id) {
  const earlier = recall("own-table", "sessionStorage");
  if (earlier?.id !== id || earlier.language !== document.documentElement.lang) return false;
  const response = await fetch("/own-table/known", { method: "POST", body: earlier.sealed }).catch(() => null);
  if (response?.ok) studied = earlier;
  return Boolean(response?.ok);
}

async function forget() {
  keep("own-table", null, "sessionStorage");
  await forgetTable();
  leave();
}

/** Goes to this page on a table, or without one on the wines. Settings go along where they can. */
function show(id, how = "pushState") {
  const settings = new URLSearchParams(location.search);
  if (id === addressed()) return revisit();
  for (const name of [...OF_THE_DATA, "table"]) settings.delete(name);
  if (id) settings.set("table", id);
  openWith(settings, how);
}

async function receive(files) {
  if (files.length !== 1) return tell(say(intake(), "several"));
  const [[, file]] = files;
  if (file.size > Number(say(intake(), "mostBytes"))) return tell(say(intake(), "tooLarge"));
  await take({ name: file.name, bytes: new Blob([await file.arrayBuffer()]) });
}

async function take(table) {
  const place = intake();
  dropped = table;
  if (!place) return;
  const isStudied = await study(table, addressed());
  if (place.isConnected && dropped === table) dropped = undefined;
  if (!isStudied) return;
  await keepTable({ ...table, id: studied.id, inUse: true });
  show(studied.id);
}

function offer(held) {
  const named = (word, onclick) => button(say(intake(), word, held), onclick);
  const buttons = [
    held && named("use", () => show(held.id)),
    held && named("forget", forget),
    addressed() && named("leave", leave),
  ];
  intake().querySelector(".toolbar").replaceChildren(...buttons.filter(Boolean));
}

/** An address with no settings takes the table in use, and the settings that the page last had on it. */
function follow(id, ofTheRoom) {
  const earlier = [...settingsLeft()].filter(([name]) => ![...OF_THE_ROOM, ...OF_THE_PRICES].includes(name));
  if (earlier.length && settingsLeft().get("table") === id) {
    openWith(new URLSearchParams([...Object.entries(ofTheRoom), ...earlier]), "replaceState");
  } else if (id) show(id, "replaceState");
}

/** The sealed table for a page that has just been laid out with these settings. */
export async function open(settings) {
  const { no_update } = dash_clientside;
  const [held, id] = [await recallTable(addressed()), addressed()];
  if (!intake()) return no_update;
  cancel();
  running = null;
  intake().querySelector(".in-progress").hidden = true;
  listen(intake().closest(".page"), (files) => files.then(receive));
  offer(held);
  tell("");
  if (dropped) {
    take(dropped);
    return no_update;
  }
  if (!id) {
    if (Object.keys(settings).every((name) => OF_THE_ROOM.includes(name))) follow(held?.inUse ? held.id : null, settings);
    else if (held?.inUse) await keepTable({ ...held, inUse: false });
    return no_update;
  }
  if (fileOf(id) !== fileOf(held?.id)) {
    tell(say(intake(), "absent"), "caution");
    return no_update;
  }
  const isAtHand = studied?.id === id || (await resume(id));
  if (addressed() !== id || !(isAtHand || (await study(held, id)))) return no_update;
  const isKept = await keepTable({ ...held, id: studied.id, inUse: true });
  if (!isKept) tell(say(intake(), "unkept"), "caution");
  return addressed() === id ? studied.sealed : no_update;
}

export async function leave() {
  const held = await recallTable();
  if (held) await keepTable({ ...held, inUse: false });
  show(null);
}

export function chooseLabel(id) {
  if (id !== studied?.id) show(id);
}

export function toggle() {
  intake().hidden = !intake().hidden;
}

export const choose = () => document.querySelector(".page > input").click();
export const cancel = () => running?.abort();

export async function saveNotebook() {
  const address = `${location.pathname.replace(/\/$/, "")}/notebook.ipynb${location.search}`;
  const fields = [["sealed", new Blob([propsOf("own-table-sealed").data])]];
  const file = await posted(address, fields, (response) => response.blob());
  if (file) save(file, `vinoscope-${address.split("/")[1]}.ipynb`);
}
