// What is dropped on a batch: files, folders and zips, which the server reads a few at a time.

import { Failure } from "../request.js";
import { ask, parts } from "./server.js";

const FILES_A_REQUEST = 60;
const BYTES_A_REQUEST = 2e6;

export function choose(button) {
  const input = document.querySelector(".batch-zone input");
  input.webkitdirectory = "folder" in button.dataset;
  input.click();
}

/** A folder's files come in order of name, and go by their paths within it as on the command line. */
function named(files) {
  const folder = files[0]?.[0].match(/^[^/]*\//)?.[0];
  if (!folder || !files.every(([path]) => path.startsWith(folder))) return files;
  const within = files.map(([path, file]) => [path.slice(folder.length), file]);
  return within.sort(([one], [two]) => one.localeCompare(two, undefined, { numeric: true }));
}

/** A chosen file is only a reference to the disk, where it may change. */
const copied = async ([path, file]) => [path, new Blob([await file.arrayBuffer()])];

/** What the server finds in the files, each with its `original`. `mappings` are by header. */
export async function read(job, files, settings, mappings, { mostFiles, mostBytes }) {
  const large = files.find(([, file]) => file.size > mostBytes);
  if (large) throw new Failure("tooLarge", { name: large[0] });
  if (files.length > mostFiles) throw new Failure("tooMany");
  const found = [];
  let done = 0;
  for (const part of parts(
    named(files),
    ([, file]) => Math.max(file.size, BYTES_A_REQUEST / FILES_A_REQUEST),
    BYTES_A_REQUEST,
  )) {
    job.show("reading", done, files.length);
    const form = new FormData();
    form.append("settings", JSON.stringify(settings));
    form.append("mappings", JSON.stringify(mappings));
    for (const [path, file] of part) form.append("files", file, path);
    const copies = [];
    for (const { upload, ...arrival } of (await ask(job, "read", form)).files) {
      if (arrival.file.header) copies[upload] ??= await copied(part[upload]);
      found.push({ ...arrival, original: arrival.file.header && copies[upload] });
    }
    done += part.length;
  }
  return found;
}
