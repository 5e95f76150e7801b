// One tool's batch, as this tab holds it. A change counts only once all of it is judged, so a
// refusal, an outage or Cancel loses nothing. Each change is saved, and other tabs follow it.

import { judge } from "./judging.js";
import { ask, Failure } from "./server.js";
import * as store from "./store.js";

const UNDO_STEPS = 20;
const tabs = new BroadcastChannel("vinoscope-batches");

export const onSavedElsewhere = (listener) => tabs.addEventListener("message", ({ data }) => listener(data));

export class Held {
  content = null; // { batch, history, readings, originals }: see service/tools/batch/document.py.
  judgement = null;
  current = false; // Whether the judgement is of this content, these settings and the model in use.
  unsaved = false;
  unreadable = null; // What is saved, if it cannot be opened. Nothing is written over it.
  #revision;

  constructor({ tool, rowsAtOnce }) {
    Object.assign(this, { tool, rowsAtOnce });
  }

  /**
   * `step(content)` gives the fields that change, and perhaps `said`. Without a step the batch is
   * only brought up to date. Returns what there is to tell: the server's words, and names of texts.
   */
  async change(job, settings, step) {
    const news = (await this.#catchUp(job)) ? ["followed"] : [];
    const { said, ...fields } = (await step?.(this.content)) ?? {};
    const next = { ...this.content, ...fields };
    const judgement = await judge(job, next, { ...settings, ...next.batch.facts }, this.judgement, this.rowsAtOnce);
    job.signal.throwIfAborted();
    const model = judgement.wines.size ? judgement.model : "";
    const isRejudged = Boolean(model && next.batch.model && model !== next.batch.model);
    next.batch = { ...next.batch, model };
    const canUndo = next.history.length > this.content.history.length;
    if (step || isRejudged) await this.#save(tidied(next));
    Object.assign(this, { judgement, current: true });
    return { said, canUndo, news: isRejudged ? [...news, "rejudged"] : news };
  }

  /** Whether the server now has another model than the one that judged the batch. */
  async isOutdated() {
    const { settings, model, wines } = this.judgement;
    return wines.size > 0 && (await ask(this, "judge", { settings, wines: [] })).model !== model;
  }

  /** Takes up what is saved, if that is newer. True if it replaces what this tab showed. */
  async #catchUp(job) {
    if (this.unsaved) return false;
    const saved = await store.load(this.tool, this.#revision).catch(() => {
      this.unsaved = true;
      return this.content ? null : { revision: 0, readings: new Map(), originals: new Map() };
    });
    if (!saved) return false;
    const { revision, readings, originals, batch = revision ? null : undefined, history } = saved;
    const opened = await ask(job, "open", { batch, history }).catch((failure) => {
      if (failure.status !== 400) throw failure;
    });
    const isWhole = (files) =>
      Object.entries(files ?? {}).every(([first, file]) => !file || readings.get(Number(first))?.length === file.count);
    this.unreadable = opened && [opened.batch, ...opened.history].every(({ files }) => isWhole(files)) ? null : saved;
    if (this.unreadable) throw new Failure("unreadable");
    const replaces = this.content !== null;
    Object.assign(this, { content: { ...opened, readings, originals }, current: false });
    this.#revision = revision;
    return replaces;
  }

  async #save(content) {
    const isSaved = await store.save(this.tool, this.#revision, content).catch(() => null);
    if (isSaved === false && !this.unsaved) throw new Failure("overtaken");
    Object.assign(this, { content, unsaved: !isSaved });
    if (!isSaved) return;
    this.#revision += 1;
    tabs.postMessage(this.tool);
  }

  async discardUnreadable() {
    await store.discard(this.tool);
    Object.assign(this, { content: null, judgement: null, unreadable: null });
    this.#revision = undefined;
  }
}

/** Without the oldest steps of its history, and the readings that only those needed. */
function tidied({ batch, history, readings, originals }) {
  const steps = history.slice(-UNDO_STEPS);
  const needed = new Set(
    [batch, ...steps].flatMap(({ files }) =>
      Object.entries(files ?? {}).flatMap(([first, file]) => (file ? [Number(first)] : [])),
    ),
  );
  const kept = (byFile) => new Map([...byFile].filter(([first]) => needed.has(first)));
  return { batch, history: steps, readings: kept(readings), originals: kept(originals) };
}

// The steps of a change.

export const edit = (job, path, fields) => async (content) => {
  const { batch, undo, said } = await ask(job, path, { batch: content.batch, ...fields });
  return { batch, said, history: undo ? [...content.history, undo] : content.history };
};

export const undo =
  (job) =>
  async ({ batch, history }) => {
    if (!history.length) return {};
    return { ...(await ask(job, "undo", { batch, undo: history.at(-1) })), history: history.slice(0, -1) };
  };

/** `read` is what the server found in some files: each one's `readings`, and what the batch needs. */
const withFiles = (job, path, read, more) => async (content) => {
  const arrivals = read.map(({ file, rows }) => ({ file, rows }));
  const added = await edit(job, path, { arrivals, ...more })(content);
  const [readings, originals] = [new Map(content.readings), new Map(content.originals)];
  for (const [key, { name, digest }] of Object.entries(added.batch.files)) {
    const first = Number(key);
    if (readings.has(first)) continue;
    const found = read.find(({ file }) => file.digest === digest && file.name === name);
    readings.set(first, found.readings);
    if (found.original) originals.set(first, found.original);
  }
  return { ...added, readings, originals };
};

export const add = (job, read) => withFiles(job, "add", read);

const namesIn = (readings) => readings.map((reading) => reading[0] ?? reading.name ?? "");

/** Each file that was read again `replaces` one. Without any, the waiting files replace theirs. */
export const replace =
  (job, read = []) =>
  (content) => {
    const { files } = content.batch;
    const waiting = new Set(Object.values(files).flatMap((file) => (file.waiting ? [file.name] : [])));
    const concerned = read.length
      ? read.map(({ replaces }) => replaces)
      : Object.keys(files).filter((first) => waiting.has(files[first].name));
    const names = Object.fromEntries(concerned.map((first) => [first, namesIn(content.readings.get(Number(first)))]));
    const again = read.map(({ replaces, readings }) => [replaces, namesIn(readings)]);
    return withFiles(job, "replace", read, { names, again })(content);
  };
