// A tool's batches in this browser: their list, which one is in view, and their files.

import { chooseOne } from "../drop.js";
import { button, element } from "../element.js";
import { keep, recall } from "../kept.js";
import { Failure } from "../request.js";
import { save } from "../save.js";
import { formatTime, say } from "../words.js";
import { EXTENSION, packed, unpacked } from "./batch_file.js";
import { announce, Held, isWhole, onSavedElsewhere, tidied } from "./held.js";
import { refresh, run } from "./jobs.js";
import { editRows } from "./rows.js";
import { count, page, part } from "./shown.js";
import * as store from "./store.js";

const inView = new Map(); // Each tool's batch, which outlasts a visit to another page.
const unsaved = new Set(); // Those out of view that only this tab has.
const deleted = new Map(); // What was saved, by its entry in the list, until the tab is closed.

const newKey = (tool) => `${tool}:${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;
const nameOf = ({ name }) => name || say(page.root, "unnamed");

function hold({ root, config }, key) {
  const defaultName = () => say(root, "defaultName", { time: formatTime(Date.now()) });
  return [...unsaved].find((held) => held.key === key) ?? new Held(config, key, defaultName);
}

/** A tab stays with its batch, and a new one takes the last that was used. */
export function first(drawn) {
  const { tool } = drawn.config;
  const key = recall(`batch-${tool}`, "sessionStorage") ?? recall(`batch-${tool}`) ?? tool;
  if (!inView.has(tool)) inView.set(tool, hold(drawn, key));
  keep(`batch-${tool}`, inView.get(tool).key, "sessionStorage");
  return inView.get(tool);
}

function bringIntoView(own, held) {
  if (own.held.isAtRisk) unsaved.add(own.held);
  unsaved.delete(held);
  inView.set(held.tool, held);
  Object.assign(own, { held, chosen: undefined });
  keep(`batch-${held.tool}`, held.key, "sessionStorage");
}

function open(key) {
  part("list").open = false;
  bringIntoView(page, hold(page, key));
  page.held.current = false;
  refresh();
}

export const startNew = () => open(newKey(page.config.tool));

async function listed(tool) {
  const entries = new Map((await store.list(tool).catch(() => [])).map((entry) => [entry.key, entry]));
  for (const held of [...unsaved, page.held]) if (held.tool === tool && held.isAtRisk) entries.set(held.key, held.entry);
  const gone = [...deleted.keys()].filter((entry) => entry.tool === tool);
  return [...entries.values(), ...gone].sort((one, two) => two.changed - one.changed);
}

export async function drawLibrary() {
  const { root, held } = page;
  const entries = await listed(held.tool);
  if (page.held !== held) return;
  const isListed = entries.some((entry) => entry.key === held.key && !isDeleted(entry));
  if (isListed && !document.hidden) keep(`batch-${held.tool}`, held.key);
  drawName(held.content?.batch.name ?? "");
  for (const each of document.querySelectorAll(".batch-filled")) each.hidden = !held.hasFiles;
  part("new").hidden = !held.hasFiles && !held.unreadable;
  part("list").querySelector("summary").textContent = say(root, "batches", {
    number: count(entries.filter((entry) => !isDeleted(entry)).length),
  });
  const state = JSON.stringify([held.key, entries, entries.map(isDeleted)]);
  const list = part("list").querySelector("ul");
  part("list").ontoggle = () => list.parentElement.scrollIntoView({ block: "nearest" });
  if (list.dataset.state === state) return;
  if (list.contains(document.activeElement)) part("list").querySelector("summary").focus();
  list.replaceChildren(...entries.map(item));
  list.dataset.state = state;
}

/** The field is not Dash's, which would put its own value back. What is being typed is left alone. */
function drawName(name) {
  if (!part("name").firstChild) {
    part("name").append(Object.assign(element("input"), { ariaLabel: say(page.root, "batchName"), maxLength: 120 }));
  }
  const field = part("name").firstChild;
  if (field !== document.activeElement || field.defaultValue !== name) field.value = field.defaultValue = name;
  field.onchange = async () => {
    if (!(await editRows("name", [], field.value))) field.value = field.defaultValue;
  };
}

const isDeleted = (entry) => deleted.has(entry);

function item(entry) {
  const word = (...named) => say(page.root, ...named);
  const name = nameOf(entry);
  const facts = entry.changed ? word("listed", { number: count(entry.samples), time: formatTime(entry.changed) }) : "";
  const opener = button(name, () => open(entry.key), { className: "opener", disabled: isDeleted(entry) });
  opener.append(element("small", facts));
  opener.ariaCurrent = !isDeleted(entry) && entry.key === page.held.key;
  const other = isDeleted(entry)
    ? button(word("restore"), () => restore(entry), { ariaLabel: word("restoreOf", { name }) })
    : button(word("delete"), () => remove(entry), { ariaLabel: word("deleteOf", { name }) });
  return element("li", opener, other);
}

function remove(entry) {
  const own = page;
  run(async (job, change) => {
    const held = [own.held, ...unsaved].find(({ key }) => key === entry.key);
    const stored = await store.take(entry.key).catch((error) => (held?.isAtRisk ? null : Promise.reject(error)));
    const saved = held?.isAtRisk ? held.content : stored;
    if (saved) deleted.set(entry, saved);
    announce(entry.key);
    if (held === own.held) bringIntoView(own, hold(own, newKey(job.tool)));
    unsaved.delete(held);
    job.texts.push(say(own.root, "deleted", { name: nameOf(entry) }));
    await change(undefined, own.held);
  });
}

/** Under a new key, since another tab may have gone on under the old one. */
function restore(entry) {
  const own = page;
  run(async (job, change) => {
    if (!isDeleted(entry)) return;
    const key = newKey(job.tool);
    await store.save(key, 0, deleted.get(entry), { ...entry, key });
    deleted.delete(entry);
    announce(key);
    if (!own.held.hasFiles) bringIntoView(own, hold(own, key));
    await change(undefined, own.held);
  });
}

/** A batch that cannot be read is written as it is, for a later version to open. */
export function saveFile() {
  const { held } = page;
  run(async (job) => {
    job.show("writing");
    const content = held.unreadable ?? tidied({ ...held.content, history: [] });
    const blob = await packed(held.tool, { ...content, history: held.unreadable?.history });
    save(blob, `${String(content.batch?.name || held.tool).replace(/[\\/:*?"<>|]/g, "-")}${EXTENSION}`);
  });
}

export function chooseFile() {
  part("list").open = false;
  chooseOne((file) => run((job, change) => openFile(job, change, file)));
}

/** It becomes a batch of its own, and only once all of it is judged. */
export async function openFile(job, change, file) {
  const own = page;
  const content = await unpacked(job, file, own.config.mostUnpacked);
  const unreadable = new Failure("fileUnreadable", { name: file.name });
  if (!isWhole(content)) throw unreadable;
  const held = hold(own, newKey(job.tool));
  await change(() => content, held).catch((failure) => {
    throw failure.code === "batch.damaged" ? unreadable : failure;
  });
  bringIntoView(own, held);
  job.texts.push(say(own.root, "opened", { name: nameOf(held.content.batch) }));
}

onSavedElsewhere((key) => {
  if (!page?.root.isConnected) return;
  // The other tab may have overtaken an edit of this one, which the user must still hear of.
  if (page.held.key === key) run((_, change) => change(), { keepingFailure: true });
  else drawLibrary();
});
addEventListener("focus", () => page?.root.isConnected && drawLibrary());
addEventListener("beforeunload", (event) => {
  if ([...inView.values(), ...unsaved].some((held) => held.isAtRisk)) event.preventDefault();
});

/** The list lies over the page, so Escape or a click elsewhere closes it. */
function closeList({ type, key, target }) {
  const list = document.querySelector(".batch-list[open]");
  if (!list || (type === "keydown" ? key !== "Escape" : list.contains(target))) return;
  if (type === "keydown") list.querySelector("summary").focus();
  list.open = false;
}
for (const type of ["keydown", "pointerdown"]) addEventListener(type, closeList);
