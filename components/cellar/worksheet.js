// Rows that a person types or drops, saved in this browser. See `SheetRow` in service/tools/worksheets.

import { propsOf, setProps } from "../dash.js";
import { element } from "../element.js";
import { keep, recall } from "../kept.js";
import { say } from "../words.js";
import { forget, handedOver, onDrop, send } from "./intake.js";

const FORMAT = 1;
const UNDO_STEPS = 10;
const PAUSE_MS = 500;
const COLOUR = ["L", "a", "b"];
let sheet; // { root, config, rows, earlier }
let pause;
let queue = Promise.resolve();

const place = (tool = sheet.config.tool) => `worksheet-${tool}`;
const part = (name) => sheet.root.querySelector(`.sheet-${name}`);
const isShown = () => sheet?.root.isConnected && sheet.root.id === `${sheet.config.tool}-sheet`;
const isBlank = ({ cells }) => !Object.values(cells).some((text) => text.trim());

function load() {
  const saved = recall(place());
  Object.assign(sheet, { rows: saved?.rows ?? [], earlier: saved?.earlier ?? [] });
}

function save() {
  const { rows, earlier } = sheet;
  part("unsaved").hidden = keep(place(), { format: FORMAT, rows, earlier });
}

/** Lots are private, so they leave the blend's worksheet with whoever signs out. */
export function forgetLots() {
  const saved = recall(place("blend"));
  if (!saved) return;
  const [rows, ...earlier] = [saved.rows, ...saved.earlier].map((each) => each.filter((row) => !row.measured?.lot));
  keep(place("blend"), { ...saved, rows, earlier });
}

/** Has the rows answered, and shows the buttons that fit them. */
function publish() {
  clearTimeout(pause);
  if (!isShown()) return;
  sheet.root.closest(".page").classList.remove("typing");
  const isEmpty = sheet.rows.every(isBlank);
  [part("example").hidden, part("restart").hidden, part("undo").hidden] = [!isEmpty, isEmpty, !sheet.earlier.length];
  setProps(`${sheet.config.tool}-rows`, { data: structuredClone(sheet.rows) });
}

/** A change that Undo takes back. */
function replace(rows) {
  if (!sheet.rows.every(isBlank)) sheet.earlier = [...sheet.earlier, sheet.rows].slice(-UNDO_STEPS);
  sheet.rows = structuredClone(rows);
  save();
  draw();
}

function draw() {
  if (!sheet.rows.length) sheet.rows.push({ cells: {} });
  part("rows").replaceChildren(...sheet.rows.map(line));
  publish();
}

function line(row, at) {
  const name = row.cells.name || say(sheet.root, "row", { number: at + 1 });
  const remove = Object.assign(element("button", "×"), { className: "sheet-remove" });
  remove.ariaLabel = say(sheet.root, "remove", { name });
  remove.onclick = () => replace(sheet.rows.toSpliced(at, 1));
  const message = Object.assign(element("div"), { className: "field-message", role: "alert" });
  const made = element("div", ...sheet.config.cells.map((cell) => field(row, cell)), remove, message);
  return Object.assign(made, { className: "sheet-row", role: "group", ariaLabel: name });
}

function field(row, { key, label, is_number, options, has_slider, placeholder }) {
  const choices = Object.entries(options).map(([value, text]) => new Option(text, value));
  const entry = choices.length ? element("select", ...choices) : element("input");
  Object.assign(entry, { className: choices.length ? "form-select" : "form-control", name: key });
  // A phone's decimal keypad may lack the minus sign that a* needs, and the dash of a range.
  const inputMode = is_number && !["a", "range"].includes(key) ? "decimal" : "text";
  if (!choices.length) Object.assign(entry, { inputMode, placeholder, autocomplete: "off", maxLength: 120 });
  entry.value = row.cells[key] ?? "";
  entry.oninput = () => edit(row, key, entry.value, Boolean(choices.length));
  entry.onchange = publish;
  const made = element("label", element("span", label), entry);
  made.dataset.cell = key;
  if (has_slider) made.append(slider(row, entry, label));
  return made;
}

/** Its end and its place come with the server's answer, which has read the cells. */
function slider(row, entry, ariaLabel) {
  const range = Object.assign(element("input"), { type: "range", className: "form-range", ariaLabel, disabled: true });
  range.oninput = () => {
    entry.value = range.value;
    edit(row, entry.name, range.value, true);
  };
  return range;
}

function edit(row, key, text, isWhole) {
  row.cells[key] = text;
  if (COLOUR.includes(key) && row.measured) {
    const { analyses, simulated, litres, source } = row.measured;
    Object.assign(row, { measured: { analyses, simulated, litres, source }, remarks: [] });
  }
  save();
  if (isWhole) return publish();
  sheet.root.closest(".page").classList.add("typing");
  clearTimeout(pause);
  pause = setTimeout(publish, PAUSE_MS);
}

/** Files that are read again, with their columns corrected, join the rows that they `found`. */
function add(files, wines = [], found = null) {
  const own = sheet;
  queue = queue.then(async () => {
    const before = JSON.stringify(own.rows);
    const rows = found ?? JSON.parse(before);
    const again = () => add(files, wines, rows);
    const reply = await send(own.root, `/worksheet/${own.config.tool}/add`, files, { rows, wines }, again);
    if (!reply || sheet !== own || !isShown()) return;
    if (!found && JSON.stringify(own.rows) !== before) return add(files, wines); // The user has typed meanwhile.
    if (found || reply.rows.length) replace(reply.rows);
  });
}

export function mount(answer, config) {
  const root = document.getElementById(`${config.tool}-sheet`);
  if (!root) return;
  sheet = { root, config };
  echo(document.getElementById(answer), part("echo"));
  load();
  draw();
  onDrop(root, add);
  const wines = [...config.incoming, ...handedOver()];
  if (!wines.length) return;
  add([], wines);
  // A reload must not bring them again, and must keep the settings that came with them.
  const address = new URL(location);
  for (const key of [...COLOUR, "error", "lots"]) address.searchParams.delete(key);
  history.replaceState(null, "", address);
}

/** Rows whose lots have changed take their places, unless they have been typed into meanwhile. */
function renew(renewed) {
  const isSame = (one, other) => Object.keys({ ...one, ...other }).every((key) => one[key] === other[key]);
  for (const [sent, row] of renewed) {
    const at = sheet.rows.findIndex(({ cells, measured }) => measured?.lot === row.measured.lot && isSame(cells, sent));
    if (at < 0) continue;
    Object.assign(sheet.rows[at], row);
    for (const entry of part("rows").children[at].querySelectorAll("[name]")) entry.value = row.cells[entry.name] ?? "";
  }
  save();
  publish();
}

/** Setting what is set already would have the browser restyle every row. */
function update(target, properties) {
  for (const [key, value] of Object.entries(properties)) if (`${target[key]}` !== `${value}`) target[key] = value;
}

/** `faults` holds each row's messages by cell, and `litres` its most and present litres. */
export function markFaults({ faults = {}, litres = {}, renewed = [] } = {}) {
  if (!isShown()) return;
  if (renewed.length) renew(renewed);
  for (const [at, row] of [...part("rows").children].entries()) {
    const own = faults[at] ?? {};
    for (const entry of row.querySelectorAll("[name]")) update(entry, { ariaInvalid: entry.name in own });
    update(row.querySelector(".field-message"), { textContent: Object.values(own).join(" ") });
    const range = row.querySelector("[type=range]");
    if (!range || range === document.activeElement) continue;
    const [max, value] = litres[at] ?? [0, 0];
    update(range, { max, value, disabled: !max });
  }
}

/** The answer's headline stays in view while the answer itself has scrolled away. */
function echo(answer, line) {
  const show = (entries) => line.classList.toggle("shown", !entries.at(-1).isIntersecting);
  const watcher = new IntersectionObserver(show, { rootMargin: "-60px 0px 0px" });
  new MutationObserver(() => {
    const headline = answer.querySelector("h2");
    watcher.disconnect();
    if (!headline) return;
    line.textContent = headline.textContent;
    watcher.observe(headline);
  }).observe(answer, { subtree: true, childList: true, characterData: true });
}

export function addRow() {
  const own = sheet.rows.filter(({ example }) => !example);
  const carried = sheet.config.cells.filter((cell) => cell.carried);
  const row = { cells: Object.fromEntries(carried.map(({ key }) => [key, own.at(-1)?.cells[key] ?? ""])) };
  if (own.length < sheet.rows.length) replace([...own, row]);
  else {
    sheet.rows.push(row);
    save();
    draw();
  }
  part("rows").lastChild.querySelector("input").focus();
}

/** Puts these texts, by row, into one column, and chooses the question that shows it. */
export function adjust({ dataset: { cell, texts, control, value } }) {
  const given = JSON.parse(texts);
  replace(sheet.rows.map((row, at) => (at in given ? { ...row, cells: { ...row.cells, [cell]: given[at] } } : row)));
  if (propsOf(control)) setProps(control, { value });
}

export const press = ({ dataset: { id } }) => document.getElementById(id).click();

export function undo() {
  forget(sheet.root);
  sheet.rows = sheet.earlier.pop() ?? sheet.rows;
  save();
  draw();
}

export function startAgain() {
  forget(sheet.root);
  replace([]);
}

export const showExample = () => replace(sheet.config.example);

// A lot may have been changed in another tab, or by someone else.
for (const type of ["focus", "pageshow"]) {
  addEventListener(type, () => sheet?.rows.some(({ measured }) => measured?.lot) && publish());
}

addEventListener("storage", ({ key }) => {
  if (!isShown() || key !== `vinoscope-${place()}`) return;
  load();
  draw();
});
