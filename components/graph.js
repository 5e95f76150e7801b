// Draws figures, in the one theme. They name their colours as `var(--name)` or
// `var(--name / opacity)`; each is resolved on its way into Plotly, to follow light and dark.

import { defineGraph } from "./dash.js";
import { hear } from "./events.js";
import { saveFigure } from "./saved_figure.js";
import { loadPlotly } from "./scripts.js";
import { decimalMark } from "./words.js";

// Plotly's own toolbar offers to send a chart to its cloud, and cannot be reached by keyboard.
const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false };
const OUT_OF_VIEW_MS = 200; // What is in view is painted first, and a slider's drag is not held up.
const SYSTEM_FONT = "system-ui, sans-serif";
const root = document.documentElement;
const plots = new Map(); // Each plot on the page: its figure before theming, and how it reports a click.
const colours = new Map();
let theme;

function colour(text) {
  if (!colours.has(text)) {
    const [, name, opacity = 1] = text.match(/^var\((--[\w-]+)(?: \/ ([\d.]+))?\)$/) ?? [];
    const hex = name && getComputedStyle(root).getPropertyValue(name).match(/\w\w/g);
    colours.set(text, hex ? `rgba(${hex.map((pair) => parseInt(pair, 16))},${opacity})` : text);
  }
  return colours.get(text);
}

function resolve(value) {
  if (typeof value === "string") return value.startsWith("var(--") ? colour(value) : value;
  if (Array.isArray(value)) return typeof value.at(-1) === "number" ? value.slice() : value.map(resolve);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resolve(item)]));
}

function template() {
  const size = 0.78 * parseFloat(getComputedStyle(root).fontSize);
  const lines = { gridcolor: "var(--rule / 0.7)", linecolor: "var(--rule)" };
  const axis = { ...lines, zerolinecolor: "var(--edge / 0.6)", automargin: true, title: { standoff: 8, font: { size } } };
  const wall = { gridcolor: "var(--rule)", zerolinecolor: "var(--rule)", showbackground: false, title: { font: { size } } };
  return {
    layout: {
      font: { family: `Inter, ${SYSTEM_FONT}`, size, color: "var(--muted)" },
      separators: `${decimalMark()}\u202f`,
      paper_bgcolor: "var(--surface)",
      plot_bgcolor: "var(--surface)",
      colorway: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((index) => `var(--series-${index})`),
      margin: { l: 3.8 * size, r: size, t: 0.6 * size, b: 3.4 * size },
      xaxis: axis,
      yaxis: axis,
      scene: { xaxis: wall, yaxis: wall, zaxis: wall },
      polar: { bgcolor: "var(--surface)", angularaxis: lines, radialaxis: lines },
      legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", font: { color: "var(--ink)" } },
      hoverlabel: { bgcolor: "var(--surface)", bordercolor: "var(--edge)", font: { color: "var(--ink)" } },
      // On a touch screen, a finger on a graph scrolls the page.
      ...(matchMedia("(pointer: coarse)").matches && { dragmode: false }),
    },
  };
}

/** Plotly takes long even over a figure that has not changed, or that nobody can see. */
async function draw(plot, figure) {
  const state = plots.get(plot);
  const text = JSON.stringify(figure);
  if (text === state.text) return;
  Object.assign(state, { figure, text });
  plot.ariaBusy = true;
  const Plotly = await loadPlotly();
  if (!isInView(plot)) await new Promise((resume) => setTimeout(resume, OUT_OF_VIEW_MS));
  const isLatest = () => plots.get(plot)?.figure === figure;
  if (!isLatest()) return;
  theme ??= resolve(template());
  const layout = { ...resolve(figure?.layout), template: theme, autosize: true };
  state.size = sizeOf(plot);
  await Plotly.react(plot, resolve(figure?.data ?? []), layout, CONFIG);
  if (!isLatest()) return;
  plot.removeListener("plotly_click", state.clicked);
  plot.on("plotly_click", state.clicked);
  plot.ariaBusy = false;
}

function isInView(plot) {
  const { top, bottom } = plot.getBoundingClientRect();
  return bottom > 0 && top < innerHeight && !plot.closest("details:not([open])");
}

const sizeOf = (plot) => `${plot.clientWidth}×${plot.clientHeight}`;

const resized = new ResizeObserver((entries) => {
  for (const { target: plot } of entries) {
    const state = plots.get(plot);
    if (!state?.size || !plot.clientWidth || state.size === sizeOf(plot)) continue;
    state.size = sizeOf(plot);
    Plotly.Plots.resize(plot);
  }
});

/** Looks after a plot until the function that this returns is called. */
function watch(plot, report) {
  const point = ({ curveNumber, pointNumber, x, y, z, customdata, data: { meta } }) => ({ curveNumber, pointNumber, x, y, z, customdata, meta });
  // The time makes a second click on the same point a change.
  plots.set(plot, { clicked: ({ points }) => report({ clickData: { points: points.map(point), at: Date.now() } }) });
  resized.observe(plot);
  return () => {
    resized.unobserve(plot);
    if (plots.get(plot).size) Plotly.purge(plot);
    plots.delete(plot);
  };
}

defineGraph({ draw, watch });

hear("theme", () => {
  colours.clear();
  theme = undefined;
  for (const [plot, state] of plots) {
    state.text = undefined;
    draw(plot, state.figure);
  }
});

export async function saveImage(button) {
  const plot = button.closest(".panel").querySelector(".graph > div");
  const size = { width: plot.clientWidth, height: plot.clientHeight, scale: 3 };
  // An image cannot use the page's own font, so its margins are measured in the one that it gets.
  const figure = { data: plot.data, layout: { ...plot.layout, font: { ...plot.layout.font, family: SYSTEM_FONT } } };
  const image = Object.assign(new Image(), { src: await (await loadPlotly()).toImage(figure, size) });
  await image.decode();
  saveFigure(plot, image);
}
