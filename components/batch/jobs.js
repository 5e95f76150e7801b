// Work on a batch is queued, shows its progress and can be cancelled.

import { Failure, reasonFor } from "../request.js";
import { say } from "../words.js";
import { rememberFacts } from "./facts.js";
import { remember } from "./sheets.js";
import { count, page, part } from "./shown.js";

let queue = Promise.resolve();
let running;

/**
 * Queues a job for the batch in view. `work(job, change)` has it changed through `change(step)`,
 * and may leave words in `job.texts`. Resolves to whether it succeeded.
 */
export function run(work, { keepingFailure = false } = {}) {
  const own = page;
  const { root, config, held } = own;
  const isShown = () => page === own && root.isConnected;
  queue = queue.then(async () => {
    running = new AbortController();
    const job = {
      tool: config.tool,
      detailsAt: config.detailsAt,
      signal: running.signal,
      show: (...progress) => isShown() && showProgress(...progress),
      texts: [],
    };
    const told = { texts: job.texts, failure: keepingFailure && isShown() ? part("failure").textContent : "" };
    const change = async (step, target = held) => {
      const settings = Object.fromEntries(config.judging.map((name) => [name, own.settings[name]]));
      const before = target.content?.batch;
      const { said, canUndo, news } = await target.change(job, settings, step);
      if (step && before) {
        remember(config.tool, before, target.content.batch);
        rememberFacts(config, before, target.content.batch);
      }
      told.canUndo = canUndo && target === own.held;
      told.texts.push(...news.map((word) => say(root, word)), ...(said ? [said] : []));
    };
    const failed = (error) => {
      if (!(error instanceof Failure || job.signal.aborted)) reportError(error);
      told.failure = reasonFor(error, root, job.signal);
    };
    if (isShown()) showState(true);
    job.show("working");
    await work(job, change).catch(failed);
    if (isShown()) await own.draw().catch(failed);
    if (!isShown()) return false;
    part("progress").hidden = true;
    tell(told);
    showState(false);
    return !told.failure;
  });
  return queue;
}

export const refresh = () => run((_, change) => change());
export const cancel = () => running?.abort();
export const dismiss = () => tell({ texts: [] });

function showProgress(doing, done = 0, total = 0) {
  part("progress").hidden = false;
  part("doing").textContent = say(page.root, doing, { done: count(done), total: count(total) });
  if (done) part("bar").value = done / total;
  else part("bar").removeAttribute("value");
}

function tell({ texts, failure, canUndo }) {
  part("undo-said").hidden = !canUndo;
  part("said").textContent = texts.join(" ");
  part("failure").textContent = failure ?? "";
}

function showState(isBusy) {
  const { content, current, judgement, hasFiles, unsaved, unreadable } = page.held;
  page.root.ariaBusy = isBusy;
  part("results").inert = !current;
  part("results").hidden = !judgement && !isBusy; // What it holds is of another batch.
  part("unjudged").hidden = isBusy || current || Boolean(unreadable);
  part("unreadable").hidden = !unreadable;
  part("unsaved").hidden = !unsaved;
  part("undo").hidden = !content?.history.length;
  part("restart").hidden = !hasFiles;
  for (const welcome of page.root.querySelectorAll(".batch-welcome")) welcome.hidden = hasFiles || !current;
}
