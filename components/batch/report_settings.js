// The lab's letterhead and the other settings of reports, which the browser remembers for all batches.
// They are texts, by the names in service/reports/options.py.

import { chooseOne } from "../drop.js";
import { button, element } from "../element.js";
import { keep, recall } from "../kept.js";
import { decimalMark, say } from "../words.js";
import { run } from "./jobs.js";
import { ask } from "./server.js";
import { page, part } from "./shown.js";

let unkept;

const settings = () => unkept ?? recall("reports") ?? {};
const word = (name) => say(page.root, name);

/** What an export needs of them. A fault in the letterhead must not stop a table. */
export function reportSettings(form) {
  return ["pdf", "zip"].includes(form) ? settings() : { decimal_comma: settings().decimal_comma };
}

export const reportLanguage = () => settings().language || document.documentElement.lang;

export function setReportSetting(name, value) {
  const changed = { ...settings(), [name]: value };
  unkept = keep("reports", changed) ? undefined : changed;
  drawReportSettings();
}

export function drawReportSettings() {
  if (!page?.root.isConnected) return;
  const [place, now, longest] = [part("report-fields"), settings(), page.config.letterhead];
  if (!place.children.length) place.append(...(longest ? ofPdfs(longest) : []), language(), tick("decimal_comma"), warning());
  part("report").hidden = !page.held.hasFiles;
  part("report").querySelector("summary").textContent = word(longest && !now.lab_name ? "noLetterhead" : "reportSettings");
  place.querySelector("[role=alert]").textContent = unkept ? word("settingsNotKept") : "";
  for (const field of place.querySelectorAll("[name]")) {
    const value = now[field.name] ?? "";
    if (field.type === "checkbox") field.checked = Boolean(value);
    else if (field.value !== value) field.value = value;
  }
  place.querySelector(".tick:has([name=decimal_comma])").hidden = decimalMark(reportLanguage()) === ",";
  for (const shown of place.querySelectorAll(".has-logo")) shown.hidden = !now.logo;
  if (now.logo) place.querySelector("img")?.setAttribute("src", `data:image/png;base64,${now.logo}`);
}

addEventListener("storage", drawReportSettings);

const warning = () => Object.assign(element("p"), { role: "alert", className: "notice bad" });

function ofPdfs(longest) {
  const text = (name, tag = "input", more = {}) => {
    const field = Object.assign(element(tag), { name, className: "form-control", maxLength: longest[name], ...more });
    field.oninput = () => setReportSetting(name, field.value);
    return Object.assign(element("label", element("span", word(name)), field), { className: `control ${name}` });
  };
  return [
    text("lab_name"),
    text("lab_address", "textarea", { rows: 4 }),
    logo(),
    text("signatory"),
    text("report_number", "input", { placeholder: word("automatic"), autocomplete: "off" }),
    tick("wine_pages"),
  ];
}

function language() {
  const names = Object.entries({ "": word("asThePage"), ...page.config.languages });
  const choice = element("select", ...names.map(([code, name]) => new Option(name, code)));
  Object.assign(choice, { name: "language", className: "form-select" });
  choice.onchange = () => setReportSetting("language", choice.value);
  return Object.assign(element("label", element("span", word("language")), choice), { className: "control" });
}

function tick(name) {
  const box = Object.assign(element("input"), { type: "checkbox", name });
  box.onchange = () => setReportSetting(name, box.checked ? "yes" : "");
  return Object.assign(element("label", box, word(name)), { className: "tick" });
}

function logo() {
  const use = (file) => run(async (job) => setReportSetting("logo", (await ask(job, "logo", file)).logo));
  const parts = element(
    "div",
    Object.assign(element("img"), { alt: word("logo"), className: "has-logo" }),
    button(word("chooseLogo"), () => chooseOne(use, "image/png,image/jpeg")),
    button(word("removeLogo"), () => setReportSetting("logo", ""), { className: "button has-logo" }),
  );
  parts.className = "toolbar";
  return Object.assign(element("div", element("span", word("logo")), parts), { className: "control" });
}
