// A batch as a file. service/tools/batch/saved.py describes its format, and checks it.

import { Failure } from "../request.js";
import { ask } from "./server.js";

export const EXTENSION = ".vinoscope";
export const isBatchFile = (name) => name.toLowerCase().endsWith(EXTENSION);

const through = (blob, ...streams) =>
  new Response(streams.reduce((stream, next) => stream.pipeThrough(next), blob.stream()));

const toBase64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",").at(-1));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

const fromBase64 = (text) => new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);

function atMost(bytes) {
  let seen = 0;
  return new TransformStream({
    transform(chunk, stream) {
      seen += chunk.length;
      if (seen > bytes) stream.error();
      else stream.enqueue(chunk);
    },
  });
}

/** Tables that came in one zip share their original, which is written once. */
export async function packed(tool, { batch, history, readings, originals }) {
  const shared = new Map();
  for (const [first, [path, blob]] of originals) {
    const content = await toBase64(blob);
    if (!shared.has(path + content)) shared.set(path + content, { files: [], path, content });
    shared.get(path + content).files.push(first);
  }
  const head = { kind: "vinoscope-batch", format: batch?.format, tool };
  const contents = { ...head, batch, history, readings: Object.fromEntries(readings), originals: [...shared.values()] };
  return through(new Blob([JSON.stringify(contents)]), new CompressionStream("gzip")).blob();
}

/** A file's batch, as a `Held`'s content. Its readings are checked when it is judged. */
export async function unpacked(job, file, mostBytes) {
  const unreadable = () => {
    throw new Failure("fileUnreadable", { name: file.name });
  };
  const contents = await through(file, new DecompressionStream("gzip"), atMost(mostBytes)).json().catch(unreadable);
  const { readings, originals, ...head } = contents ?? {};
  const { batch } = await ask(job, `open_file?${new URLSearchParams({ name: file.name })}`, head);
  try {
    const own = originals.flatMap(({ files, path, content }) => {
      const original = [String(path), fromBase64(content)];
      return files.map((first) => [first, original]);
    });
    const byFile = new Map(Object.entries(readings).map(([first, rows]) => [Number(first), [...rows]]));
    return { batch, history: [], readings: byFile, originals: new Map(own) };
  } catch {
    return unreadable();
  }
}
