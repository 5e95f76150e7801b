// What /score adds to the batch: a type for all of its wines, and opening one in the form.

import * as batch from "../batch/page.js";
import { setProps } from "../dash.js";
import { dropExample } from "../number_field.js";
import { say } from "../words.js";

const CAUTIONS = { past_limit: "pastLimit", outside: "outside" }; // The word for each mark.
let wines = [];
let types = "own"; // As the batch has it.

function open({ wineId, open: wine }) {
  const [[, reading]] = wines.find((each) => each.id === wineId).entries;
  const { 1: packed, 7: loneTotal } = reading; // See `AnalysisReading`.
  const values = new Float64Array(Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0)).buffer);
  dropExample("score-example"); // It would fill the wine's gaps.
  setProps("score-opened", { data: { wine, values: [...values], lone_total: loneTotal } }); // JSON has null for NaN.
  document.getElementById("score-answer").scrollIntoView();
}

const cells = {
  open({ data }) {
    const word = (...named) => say(document.getElementById("score-batch"), ...named);
    const props = { className: "open", tabIndex: -1, "aria-label": word("openOf", data), onClick: () => open(data) };
    const button = React.createElement("button", { type: "button", ...props }, word("open"));
    const cautions = data.marks.filter((each) => each in CAUTIONS).map((each) => word(CAUTIONS[each]));
    if (!cautions.length) return button;
    const title = `${data.limits} ${data.remarks}`.trim();
    const mark = { className: "score-caution", role: "img", "aria-label": cautions.join(". "), title };
    return React.createElement("span", null, React.createElement("b", mark, "!"), button);
  },
};

function draw(judged, { facts }) {
  [wines, types] = [judged, facts.types ?? "own"];
  setProps("score-types", { value: types });
}

export function mount(config, ...settings) {
  batch.mount({ cells, draw }, config, ...settings);
}

export const showBatch = () => document.getElementById("score-batch").scrollIntoView();

export function chooseTypes(chosen) {
  if (chosen !== types) batch.editRows("types", [], chosen);
  types = chosen;
}
