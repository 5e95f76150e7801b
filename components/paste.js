// Pasting several values into a group of fields. Labels are followed; without any, the order is.
// This only places the text: each part is then read, or refused, like a typed one.

import { setProps } from "./dash.js";
import { enter } from "./number_field.js";
import { say } from "./words.js";

// Digits within a word (SO2, OD280) or within a label's brackets (20/20) are no value.
const NUMBER =
  /((?:[<>≤≥] ?)?(?:[-+−–] ?)?(?<!\p{L}{2}[\d.,]*|\d|\p{L}\*? ?\([^()]*(?=[^()]*\)[\s:=]*[-+−–]?\d))(?:\d+(?:[.,'’\u202f]\d+)*|(?<![\p{L}*])\.\d+)(?:e[-+]?\d+)?)/iu;
const ONE_NUMBER = /^[-+−–]?(?:\d+[.,]?|\d*[.,]\d+|[1-9]\d{0,2}([.,'’ \u00a0\u202f])\d{3}(?:\1\d{3})*(?:[.,]\d+)?)(?:e[-+]?\d+)?$/i;
// Nor are those of a unit, a basis or a condition.
const IN_A_UNIT = /[HK]2SO4|\/ ?100 ?ml|\/[cd]?m3|(?<=\p{L} ?)20 ?\/ ?20|(?<= (?:at|bei|[aà]) )20 ?° ?C/giu;
const widened = (name) => name.replace(/\d/g, (digit) => "０１２３４５６７８９"[digit]);
const fold = (text) => text.normalize("NFKC").toLowerCase().replace(/[^\p{L}\d%]/gu, "");
const narrowed = (text) => text.trim().replace(/[０-９]/g, (digit) => digit.normalize("NFKC"));
const hasWords = (text) => /\p{L}/u.test(text.replace(/\de[-+]?\d/gi, ""));

/** Why nothing can be pasted: the name of one of the group's texts, and what it needs filled in. */
class Unclear extends Error {
  constructor(reason, parameters) {
    super(reason);
    this.parameters = parameters;
  }
}

/** The field that a label names, and the unit that it states. */
function named(label, fields) {
  const find = (name) => fields.find(({ names }) => fold(name) && names.some((each) => fold(each) === fold(name)));
  const [, name = label, unit = ""] = label.match(/^(.*?)[([](.*)[)\]]\W*$/) ?? [];
  return find(label) ? { field: find(label), unit: "" } : { field: find(name), unit };
}

/** A row's cells, with the empty ones where the separator shows them. */
function cells(row, count, mismatch = "count") {
  const bare = row.replace(/[()[\]]/g, " ");
  const marked = /[\t;|]/.exec(row)?.[0];
  // "98,2 0" holds two values with a decimal comma, not three.
  const commasMaySeparate = !(/\d,\d/.test(bare) && /\d[\s/]+[-−]?\d/.test(bare));
  const splits = marked
    ? [row.split(marked), row.trim().replace(/[;|]$/, "").split(marked)]
    : [/\s*\/\s*|,?\s+/, ...(commasMaySeparate ? [/\s*,\s*/] : [])].map((separator) => bare.trim().split(separator));
  const found = splits.find((split) => split.length === count);
  if (!found) throw new Unclear(mismatch, { values: count });
  return found.map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"));
}

function underHeadings(heading, row) {
  const separator = /[\t;|]/.exec(heading)?.[0] ?? (heading.includes(",") ? "," : null);
  const labels = separator ? heading.split(separator) : heading.match(/[^\s*/:=(]+\*?/g);
  const commaSeparated = separator === "," && !/[\t;|]|, /.test(row);
  const values = cells(commaSeparated ? row.replace(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/g, "\t") : row, labels.length, "headings");
  return labels.map((label, index) => ({ label: label.trim(), value: values[index], unit: "" }));
}

/** Each number with the words before it. Those may begin with the unit of the number before. */
function afterLabels(parts, fields) {
  const entries = [];
  for (let index = 0; index < parts.length; index += 2) {
    const [last, value] = [entries.at(-1), parts[index + 1]];
    const words = parts[index].replace(/[\s:=]+$/, "");
    let [, unit = "", label] = value ? words.match(/^(?:(.*)[\n\t;,:|]|(?:.*\s)?\/\s)?(.*)$/s) : [words, words];
    if (value && last && !unit && !named(label, fields).field) {
      const leads = [named(last.label, fields).field?.unit, "°", label.match(/^\s*(%(?: vol)?|\S+\/\S+)\s/)?.[1]];
      unit = leads.find((each) => each && label.trim().toLowerCase().startsWith(each.toLowerCase())) ?? "";
      label = label.trim().slice(unit.length);
    }
    if (last) last.unit = unit.split(/[\n;,|]/)[0];
    if (!value) break;
    if (!fold(label)) throw new Unclear("unlabelled", { value });
    entries.push({ label: label.trim(), value });
  }
  return entries;
}

/** The digits in a field's name become full-width ones, which are no value and fold back. */
function withNamesWhole(text, fields) {
  const names = fields.flatMap(({ names }) => names).filter(hasWords).sort((a, b) => b.length - a.length);
  return names.reduce((sofar, name) => sofar.replaceAll(name, () => widened(name)), text.replace(IN_A_UNIT, widened));
}

/** The text's labels, values and units. */
function entriesOf(text, fields) {
  const inOrder = (row) => cells(row, fields.length).map((value, index) => ({ label: fields[index].label, value, unit: "", unlabelled: true }));
  if (!hasWords(text)) return inOrder(text);
  const [first, ...rows] = text.split("\n").filter((line) => line.trim());
  // A row of a spreadsheet: the wine's name, then a cell for each field.
  const [name, ...values] = first.trim().split("\t");
  const isNamedRow = values.length === fields.length && values.every((each) => ONE_NUMBER.test(each.trim()));
  if (isNamedRow && !rows.length && !/\*/.test(name) && !named(name, fields).field) {
    return [{ label: name, value: "", unit: "" }, ...inOrder(values.join("\t"))];
  }
  const headings = first.replace(IN_A_UNIT, widened).split(/[\t;,|]/).flatMap((cell) => (named(cell, fields).field ? cell : cell.split(/[\s*]/)));
  const isHeading = headings.filter((each) => named(each, fields).field).length > 1 && !headings.some((each) => ONE_NUMBER.test(each));
  if (isHeading && rows.length && !/[:=]/.test(first)) {
    if (rows.length > 1) throw new Unclear("rows", { rows: rows.length });
    return underHeadings(first, rows[0]);
  }
  const parts = withNamesWhole(text, fields).split(NUMBER);
  const row = text.slice(parts[0].length);
  if (parts.length <= 3 || hasWords(row)) return afterLabels(parts, fields);
  // One name for all the values: "CIELAB (97, 0.4, 4.4)" or "L* b* a*: 97 4.4 0.4".
  return fold(parts[0]).endsWith(fold(fields.map(({ label }) => label).join(""))) ? inOrder(row) : underHeadings(parts[0].trim(), row);
}

/** The text for each field that is named, and the labels that name none. */
function place(entries, fields) {
  const [values, unknown] = [new Map(), []];
  for (const { label, value, unit: after } of entries) {
    const { field, unit } = named(label, fields);
    if (values.has(field)) throw new Unclear("twice", { label: field.label });
    // Another unit stays with its value, for the field to convert or refuse.
    const foreign = [unit, after].filter((each) => fold(each) && field && fold(each) !== fold(field.unit));
    if (field) values.set(field, value && [value, ...foreign.map((each) => narrowed(each))].join(" "));
    else if (label) unknown.push(narrowed(label));
  }
  if (!values.size) throw new Unclear("unknown");
  return { values, unknown };
}

function fieldsOf(group) {
  const elements = [...group.querySelectorAll(".number-field")];
  return elements.map((each) => ({ ...JSON.parse(each.dataset.measurement), input: each.querySelector("input") }));
}

function report(group, ...sentences) {
  group.querySelector(".paste-message").textContent = sentences.flat().join(" ");
}

/** See `PasteReader` in paste.py. */
function handOver(group, entries) {
  const values = entries.map(({ label, value, unit = "" }) => ({ label: narrowed(label), value, unit: narrowed(unit) }));
  report(group);
  setProps(group.dataset.reader, { data: { values } });
}

export const tell = (reader, sentences) => report(document.querySelector(`[data-reader="${reader}"]`), sentences);

document.addEventListener("paste", (event) => {
  const group = event.target.closest?.(".field-group");
  const text = event.clipboardData.getData("text").replace(/\r\n?/g, "\n").replace(/^\n+|\n+$/g, "");
  if (!group || !/\d/.test(text) || ONE_NUMBER.test(text.trim())) return;
  event.preventDefault();
  const fields = fieldsOf(group);
  try {
    if (text.length > 5000) throw new Unclear("long");
    const entries = entriesOf(text, fields);
    if (group.dataset.reader && !entries.some(({ unlabelled }) => unlabelled)) return handOver(group, entries);
    const { values, unknown } = place(entries, fields);
    const kept = fields.filter((field) => !values.has(field) && field.input.value).map(({ label }) => label);
    for (const [{ input }, value] of values) enter(input, value);
    const list = (name, labels) => (labels.length ? say(group, name, { labels: labels.join(", ") }) : []);
    report(group, list("left_out", unknown), list("unchanged", kept));
  } catch (error) {
    if (!(error instanceof Unclear)) throw error;
    report(group, say(group, error.message, error.parameters), say(group, "hint", { label: fields[0].label }));
  }
});

document.addEventListener("input", ({ target }) => {
  const group = target.closest(".field-group");
  if (group) report(group);
});
