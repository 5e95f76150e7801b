// Sends dropped files to the server, and shows what it has to say of them. See intake.py.

import { columnsPanel, remembered } from "../batch/sheets.js";
import { listen } from "../drop.js";
import { element, notice } from "../element.js";
import { keep, recall } from "../kept.js";
import { post, reasonFor } from "../request.js";
import { say } from "../words.js";

const MOST_LINES = 50;
const HANDED_OVER = "handed-over";
let running;

export const cancel = () => running?.abort();

/** `receive(files)` gets each drop, as [path, file]. */
export const onDrop = (root, receive) => listen(root.querySelector(".batch-zone"), (files) => files.then(receive));

/** Has the next page that asks for them take these wines: see `Measured` in service/tools. */
export const handOver = (wines) => keep(HANDED_OVER, wines, "sessionStorage");

export const waitingWines = () => recall(HANDED_OVER, "sessionStorage") ?? [];

export function handedOver() {
  const wines = waitingWines();
  handOver([]);
  return wines;
}

function tell(root, { refused = [], noted }) {
  const items = refused.slice(0, MOST_LINES).map((line) => element("li", line));
  if (refused.length > MOST_LINES) items.push(element("li", say(root, "more", { more: refused.length - MOST_LINES })));
  const notices = [items.length && notice("bad", element("ul", ...items)), noted && notice("caution", noted)];
  root.querySelector(".intake-said").replaceChildren(...notices.filter(Boolean));
  root.querySelector(".batch-sheets").replaceChildren();
}

export const forget = (root) => tell(root, {});

/**
 * The server's reply to these files and further parts of JSON, or nothing if it has failed.
 * `again` is called when the user has corrected a column, which is remembered by its header.
 */
export async function send(root, url, files, parts, again) {
  const { tool } = root.querySelector(".file-intake").dataset;
  const reply = await posted(root, url, files, { ...parts, mappings: remembered(tool) });
  const correct = (header, mapping) => {
    keep(`columns-${tool}`, { ...remembered(tool), [header]: mapping });
    again();
  };
  const place = root.querySelector(".batch-sheets");
  if (reply?.sheet) place.append(columnsPanel(place, { ...reply.sheet, open: true }, correct));
  return reply;
}

async function posted(root, url, files, parts) {
  const intake = root.querySelector(".file-intake");
  const form = new FormData();
  for (const { name, value } of intake.querySelectorAll(".toolbar :is(select, input)[name]")) form.append(name, value);
  for (const [name, value] of Object.entries(parts)) form.append(name, new Blob([JSON.stringify(value)]));
  for (const [path, file] of files) form.append("files", file, path);
  if (files.reduce((sum, [, file]) => sum + file.size, 0) > intake.dataset.limit) {
    return tell(root, { refused: [say(root, "tooLarge")] });
  }
  const progress = intake.querySelector(".in-progress");
  running = new AbortController();
  const { signal } = running;
  progress.hidden = false;
  const reply = await post(url, form, signal).catch((failure) => {
    if (failure.status === 401) location.reload();
    else tell(root, { refused: [reasonFor(failure, root, signal)] });
  });
  progress.hidden = true;
  if (reply) tell(root, reply);
  return reply;
}
