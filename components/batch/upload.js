// The drop zone: files, folders and zips, which the server reads a few at a time.

import { ask, Failure, parts } from "./server.js";

const FILES_A_REQUEST = 60;
const BYTES_A_REQUEST = 2e6;

const call = (object, method) => new Promise((resolve, reject) => object[method](resolve, reject));

/** The files in a dropped file or folder, as [path, file]. */
async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await call(entry, "file")]];
  const reader = entry.createReader();
  const rest = async () => {
    const some = await call(reader, "readEntries"); // It gives a hundred at a time.
    return some.length ? [...some, ...(await rest())] : [];
  };
  return (await Promise.all((await rest()).map(filesIn))).flat();
}

/** `receive` gets a promise of the files, as [path, file]. Dash has no file input of its own. */
export function listen(zone, receive) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => {
    receive(Promise.resolve([...input.files].map((file) => [file.webkitRelativePath || file.name, file])));
    input.value = ""; // Or the same file could not be chosen again.
  };
  zone.querySelector(":scope > input")?.remove();
  zone.append(input);
  zone.ondragover =
    zone.ondragleave =
    zone.ondrop =
      (event) => {
        event.preventDefault();
        zone.classList.toggle("dragging", event.type === "dragover");
        if (event.type !== "drop") return;
        const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
        const found = items.map((item) => {
          const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
          return entry ? filesIn(entry) : [[file.name, file]];
        });
        if (items.length) receive(Promise.all(found).then((files) => files.flat()));
      };
}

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
