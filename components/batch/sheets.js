// What was read from each table's columns. The user can correct it, and the browser remembers.

import { button, element } from "../element.js";
import { keep, recall } from "../kept.js";
import { say } from "../words.js";
import { ask } from "./server.js";

const MOST_SHOWN = 12;

/** The user's mappings, by header. */
export const remembered = (tool) => recall(`columns-${tool}`) ?? {};

/** The batch's tables by header, each with its files as [first, file]. */
export const sheetsOf = ({ files }) =>
  Map.groupBy(
    Object.entries(files).filter(([, file]) => file.header && !file.waiting),
    ([, file]) => file.header,
  );

const mappingsOf = (batch) => new Map([...sheetsOf(batch)].map(([header, [[, file]]]) => [header, file.mapping ?? {}]));

/** Remembers each mapping that a change, or its undoing, has altered. */
export function remember(tool, before, after) {
  const earlier = mappingsOf(before);
  const isAltered = ([header, mapping]) =>
    earlier.has(header) && JSON.stringify(earlier.get(header)) !== JSON.stringify(mapping);
  const altered = [...mappingsOf(after)].filter(isAltered);
  if (altered.length) keep(`columns-${tool}`, { ...remembered(tool), ...Object.fromEntries(altered) });
}

/** The latest tables come first. `correct(header, mapping)` hears of a change. */
export async function drawSheets(root, job, batch, correct) {
  const sheets = [...sheetsOf(batch)].sort(([, a], [, b]) => b.at(-1)[0] - a.at(-1)[0]).slice(0, MOST_SHOWN);
  const state = JSON.stringify(sheets);
  if (root.dataset.state === state) return;
  const described = sheets.length ? await ask(job, "columns", { sheets: sheets.map(([, [[, file]]]) => file) }) : {};
  const focused = root.contains(document.activeElement) && document.activeElement.name;
  root.replaceChildren(...sheets.map((sheet, at) => panel(root, sheet, described.sheets[at], !at, correct)));
  root.dataset.state = state;
  if (focused) document.getElementsByName(focused)[0]?.focus({ preventScroll: true });
}

function panel(root, [header, files], described, isFirst, correct) {
  const [[, { name, count, refused, mapping }]] = files;
  const title = say(root, files.length > 1 ? "readFromSeveral" : "readFrom", { name, more: files.length - 1 });
  return columnsPanel(root, { ...described, header, mapping, title, open: isFirst || refused === count }, correct);
}

/** A list to choose from for each of a header's `columns`. */
export function columnsPanel(root, { header, columns, choices, mapping = {}, title, open }, correct) {
  const word = (...named) => say(root, ...named);
  const rows = columns.map(({ heading, choice, remark }, at) => {
    const options = [...(choice ? [] : [["", word("chooseUnit")]]), ...choices].map(
      ([value, label]) => new Option(label, value, false, value === choice),
    );
    const select = Object.assign(element("select", ...options), { className: "form-select", name: `${header}-${at}` });
    select.ariaInvalid = !choice;
    select.onchange = () => {
      root.dataset.state = ""; // A change that fails must not stay on show.
      correct(header, { ...mapping, [heading]: select.value });
    };
    const row = element("label", element("span", heading), select, element("small", remark));
    row.className = choice === "ignore" ? "ignored" : "";
    return row;
  });
  const forget = button(word("forgetColumns"), () => correct(header, {}));
  const isMapped = Object.keys(mapping).length > 0;
  const hint = Object.assign(element("p", word(isMapped ? "columnsMapped" : "columnsHint")), { className: "note" });
  const body = element("div", hint, element("div", ...rows), ...(isMapped ? [forget] : []));
  return Object.assign(element("details", element("summary", title), body), { className: "panel folded", open });
}
