// One batch, as this tab holds it. A change counts only once all of it is judged, so a
// refusal, an outage or Cancel loses nothing. Each change is saved, and other tabs follow it.

import { Failure } from "../request.js";
import { judge } from "./judging.js";
import { ask } from "./server.js";
import * as store from "./store.js";

const UNDO_STEPS = 20;
const tabs = new BroadcastChannel("vinoscope-batches");

export const announce = (key) => tabs.postMessage(key);
export const onSavedElsewhere = (listener) => tabs.addEventListener("message", ({ data }) => listener(data));

export class Held {
  content = null; // { batch, history, readings, originals }: see service/tools/batch/document.py.
  judgement = null;
  current = false; // Whether the judgement is of this content, these settings and the model in use.
  unsaved = false;
  unreadable = null; // What is saved, if it cannot be opened. Nothing is written over it.
  entry = null; // What the list of batches says of it, since its last change in this tab.
  #revision;

  /** `defaultName()` names a batch when it gets its first files. */
  constructor({ tool, rowsAtOnce }, key, defaultName) {
    Object.assign(this, { tool, rowsAtOnce, key, defaultName });
  }

  get hasFiles() {
    return hasFiles(this.content?.batch);
  }

  get isAtRisk() {
    return this.unsaved && this.hasFiles;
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
    const name = hasFiles(next.batch) ? next.batch.name || this.defaultName() : "";
    const isNamedAnew = name !== next.batch.name;
    next.batch = { ...next.batch, model, name };
    const canUndo = next.history.length > this.content.history.length;
    if (step || isRejudged || isNamedAnew) await this.#save(tidied(next), judgement.wines.size);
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
    const saved = await store.load(this.key, this.#revision).catch(() => {
      this.unsaved = true;
      return this.content ? null : { revision: 0, readings: new Map(), originals: new Map() };
    });
    if (!saved) return false;
    const { revision, readings, originals, batch = revision ? null : undefined, history } = saved;
    const opened = await ask(job, "open", { batch, history }).catch((failure) => {
      if (failure.status !== 400) throw failure;
    });
    this.unreadable = opened && isWhole({ ...opened, readings }) ? null : saved;
    if (this.unreadable) throw new Failure("unreadable");
    const replaces = this.content !== null;
    Object.assign(this, { content: { ...opened, readings, originals }, current: false });
    this.#revision = revision;
    return replaces;
  }

  async #save(content, samples) {
    const entry = { key: this.key, tool: this.tool, name: content.batch.name, samples, changed: Date.now() };
    const revision = await store.save(this.key, this.#revision, content, entry).catch(() => null);
    if (revision === false && !this.unsaved) throw new Failure("overtaken");
    Object.assign(this, { content, entry, unsaved: !revision });
    if (!revision) return;
    this.#revision = revision;
    announce(this.key);
  }
}

const hasFiles = (batch) => Object.keys(batch?.files ?? {}).length > 0;

/** Whether every file that the batch has, or had, has its readings. */
export const isWhole = ({ batch, history, readings }) =>
  [batch, ...history]
    .flatMap(({ files }) => Object.entries(files ?? {}))
    .every(([first, file]) => !file || readings.get(Number(first))?.length === file.count);

/** Without the oldest steps of its history, and the readings that only those needed. */
export function tidied({ batch, history, readings, originals }) {
  const steps = history.slice(-UNDO_STEPS);
  const needed = new Set(
    [batch, ...steps].flatMap(({ files }) =>
      Object.entries(files ?? {}).flatMap(([first, file]) => (file ? [Number(first)] : [])),
    ),
  );
  const kept = (byFile) => new Map([...byFile].filter(([first]) => needed.has(first)));
  return { batch, history: steps, readings: kept(readings), originals: kept(originals) };
}
