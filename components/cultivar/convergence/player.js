// Plays a run that the server has sent whole: no frame costs a request.

import { setProps } from "../../dash.js";
import { hear } from "../../events.js";
import { SCALE, saveFigure } from "../../saved_figure.js";
import { formatNumber, say } from "../../words.js";
import { Chart, formatCompact } from "./chart.js";
import { pictures, valueAt } from "./pictures.js";

const SECONDS = 9;
const SLOWEST = 3; // Frames a second, for a run of few steps.
const byId = (name) => document.getElementById(`convergence-${name}`);
const canvases = () => document.querySelectorAll(".picture canvas");
const inView = new Set(); // While a run plays, only these are drawn.
let run; // Its frames: see frames.py.
let slider;
let request;
let lastTime;
let place = 0; // Among the frames; between two of them while playing.
let playing = false;
const lastFrame = () => run.steps.length - 1;

function paint(canvas, density = devicePixelRatio) {
  if (!run) {
    canvas.width = 0;
    return;
  }
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  pictures[canvas.dataset.picture]({
    run,
    step: valueAt(run.steps, place),
    open: (across, up) => new Chart(canvas, across, up, rem, density),
    say: (name) => say(canvas, name),
  });
}

function showReadouts() {
  const frame = Math.round(place);
  const step = run ? formatCompact(run.steps[frame]) : "–";
  byId("now-step").textContent = step;
  byId("now-loss").textContent = run ? formatCompact(run.mean_loss[frame]) : "–";
  byId("now-accuracy").textContent = run ? `${formatNumber(run.accuracy[1][frame], 1)}\u00a0%` : "–";
  Object.assign(slider, { value: frame, ariaValueText: say(slider, "at_step", { step }) });
  const key = document.querySelector(".key-play");
  const label = say(key, playing ? "pause" : "play");
  Object.assign(key, { ariaLabel: label, title: label }).classList.toggle("playing", playing);
}

function tick(time) {
  request = null;
  if (!slider?.isConnected) return;
  if (playing) {
    const elapsed = Math.min(time - (lastTime ?? time), 250) / 1000;
    place = Math.min(place + elapsed * Math.max(lastFrame() / SECONDS, SLOWEST), lastFrame());
    playing = place < lastFrame();
  }
  for (const canvas of playing && lastTime ? inView : canvases()) paint(canvas);
  lastTime = playing ? time : null;
  showReadouts();
  if (playing) redraw();
}

function redraw() {
  if (!request) request = requestAnimationFrame(tick);
}

function seek(frame, play = false) {
  if (!run) return;
  place = Math.min(Math.max(Math.round(frame), 0), lastFrame());
  playing = play;
  lastTime = null;
  redraw();
}

const resized = new ResizeObserver(redraw);
const scrolled = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target);
    redraw();
  },
  { rootMargin: "80px" },
);
hear("theme", redraw);
document.fonts.addEventListener("loadingdone", redraw);

/** Takes charge of a page that Dash has just drawn. */
function mount() {
  const ariaLabel = say(byId("scrubber"), "step");
  slider = Object.assign(document.createElement("input"), { type: "range", className: "form-range", ariaLabel });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  byId("scrubber").replaceChildren(slider);
  run = null;
  inView.clear();
  for (const observer of [resized, scrolled]) {
    observer.disconnect();
    for (const canvas of canvases()) observer.observe(canvas);
  }
}

export function load(frames) {
  if (!byId("scrubber")) return;
  if (!slider?.isConnected) mount();
  const before = run;
  run = frames ? JSON.parse(frames) : null;
  for (const button of document.querySelectorAll(".lessons button")) {
    button.ariaPressed = button.dataset.lesson === run?.lesson;
  }
  // The pictures stay where a lesson has put them while it is varied.
  if (run?.lesson) document.querySelector(".pictures").classList.toggle("weights-first", run.weights_first);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (!run) playing = false;
  else if (run.key === before?.key) seek(place, playing);
  else seek(still ? Infinity : 0, !still);
  slider.max = run ? lastFrame() : 0;
  redraw();
}

const moves = {
  restart: () => seek(0),
  back: () => seek(place - 1),
  on: () => seek(place + 1),
  play: () => seek(!playing && place === lastFrame() ? 0 : place, !playing),
};

export const move = (button) => run && moves[button.dataset.key]();

// A presenter's keys, wherever they mean nothing else. Space works a control only if Tab led to it.
let tabbing = true;
document.addEventListener("pointerdown", () => {
  tabbing = false;
});
document.addEventListener("keydown", (event) => {
  tabbing ||= event.key === "Tab";
  const key = { " ": "play", ArrowLeft: "back", ArrowRight: "on" }[event.key];
  const spaced = tabbing ? "button, select, summary, a, dialog" : "dialog";
  const taken = event.target.closest(key === "play" ? spaced : "input, select, .table-scroll");
  if (!key || taken || !run || !slider.isConnected || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  moves[key]();
});

export function savePicture(button) {
  const canvas = button.closest(".panel").querySelector("canvas");
  paint(canvas, SCALE);
  if (run) saveFigure(canvas, canvas, slider.ariaValueText);
  paint(canvas);
}

export function share() {
  const address = new URL(location.href);
  address.searchParams.delete("projector");
  setProps("convergence-address", { data: address.href });
  document.querySelector("dialog.share").showModal();
}
