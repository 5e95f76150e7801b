// Loads the other scripts when they are first needed. See scripts.py.

import { tell } from "./events.js";

const RETRY_MS = 2000;
const ACTS = "[data-action*='#']";
const { files, plotly } = JSON.parse(document.getElementById("scripts").textContent);
const modules = new Map();
let plotlyLoaded;

/** A browser never repeats a failed import, so a file is brought into its cache first. */
async function download(url) {
  for (;;) {
    const status = await fetch(url)
      .then((reply) => reply.blob().then(() => reply.status))
      .catch(() => 0);
    tell("download", { url: String(url), failed: status !== 200 });
    if (status === 200) return;
    if (status === 404) return new Promise(() => location.reload()); // The server has been upgraded.
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

function load(path) {
  if (!modules.has(path)) {
    const urlOf = (each) => new URL(each, import.meta.url);
    const downloads = (files[path] ?? [path]).map((each) => download(urlOf(each)));
    const loading = Promise.all(downloads).then(() => import(urlOf(path)));
    modules.set(path, loading);
  }
  return modules.get(path);
}

async function call(target, ...values) {
  const [path, name] = target.split("#");
  return (await load(path))[name](...values);
}

/** plotly.js, which is no module. */
export function loadPlotly() {
  const run = () =>
    new Promise((resolve) => {
      const onload = () => resolve(window.Plotly);
      const onerror = () => resolve(download(plotly).then(run));
      document.head.append(Object.assign(document.createElement("script"), { src: plotly, onload, onerror }));
    });
  plotlyLoaded ??= run();
  return plotlyLoaded;
}

window.dash_clientside ??= {};
dash_clientside.scripts = { call };

document.addEventListener("click", (event) => {
  const source = event.target.closest(ACTS);
  if (source) call(source.dataset.action, source);
});

new MutationObserver(() => {
  for (const element of document.querySelectorAll("[data-script]:not([data-ready])")) {
    load(element.dataset.script).then(() => element.toggleAttribute("data-ready", true));
  }
  // A button's script comes with the button, so that the first click need not wait.
  for (const { dataset } of document.querySelectorAll(ACTS)) load(dataset.action.split("#")[0]);
}).observe(document.body, { childList: true, subtree: true });
