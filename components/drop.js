// Files and folders that are dropped or chosen. Dash has no file input of its own.

import { element } from "./element.js";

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

/** `receive` gets a promise of the files, as [path, file]. */
export function listen(zone, receive) {
  const input = Object.assign(element("input"), { type: "file", multiple: true });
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

/** Asks for one file, for `receive`. */
export function chooseOne(receive, accept = "") {
  const input = Object.assign(element("input"), { type: "file", accept });
  input.onchange = () => receive(input.files[0]);
  input.click();
}
