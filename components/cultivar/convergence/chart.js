// A small chart on a canvas. Plotly cannot redraw six figures in one frame of a phone's screen.

import { hear } from "../../events.js";
import { decimalMark } from "../../words.js";

const SHAPES = [ // ● ■ ◆ ▲ ▼, by their corners.
  [],
  [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  [[0, -1.25], [1.25, 0], [0, 1.25], [-1.25, 0]],
  [[0, -1.4], [1.3, 0.9], [-1.3, 0.9]],
  [[0, 1.4], [1.3, -0.9], [-1.3, -0.9]],
];
const colours = new Map();
hear("theme", () => colours.clear());

/** One of the stylesheet's colours, by name. */
export function colourOf(name) {
  if (!colours.has(name)) {
    colours.set(name, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());
  }
  return colours.get(name);
}

const grouped = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });

export function formatCompact(value) {
  const size = Math.abs(value);
  const exponent = size >= 1e6 || (size > 0 && size < 1e-3);
  const text = exponent
    ? Number(value.toPrecision(2)).toExponential().replace("+", "")
    : grouped.format(Number(value.toPrecision(6)));
  return text.replaceAll("-", "−").replaceAll(",", "\u202f").replace(".", decimalMark());
}

export class Chart {
  /** Clears the canvas and draws the axes, each {low, high, log, title, whole}. */
  constructor(canvas, across, up, rem, density) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    Object.assign(canvas, { width: Math.round(width * density), height: Math.round(height * density) });
    const pen = canvas.getContext("2d");
    this.pen = pen;
    pen.scale(density, density);
    this.ink("surface").fillRect(0, 0, width, height);
    this.em = 0.74 * rem;
    this.unit = rem / 16;
    pen.font = `${this.em}px Inter, system-ui, sans-serif`;
    pen.lineJoin = pen.lineCap = "round";

    const levels = this.#ticks(up, height / (4 * this.em));
    const widest = Math.max(...levels.map((tick) => pen.measureText(formatCompact(tick)).width), 0);
    this.box = { left: widest + 2.2 * this.em, right: width - 0.6 * this.em, top: 0.6 * this.em, bottom: height - 3 * this.em };
    const { left, right, top, bottom } = this.box;
    this.x = this.#scale(across, left, right);
    this.y = this.#scale(up, bottom, top);
    for (const tick of levels) {
      this.stroke([[left, this.y(tick)], [right, this.y(tick)]], "rule", { width: 1, alpha: 0.7 });
      this.text(formatCompact(tick), left - 0.4 * this.em, this.y(tick), { align: "right" });
    }
    for (const tick of this.#ticks(across, width / (7 * this.em))) {
      const label = formatCompact(tick);
      this.stroke([[this.x(tick), top], [this.x(tick), bottom]], "rule", { width: 1, alpha: 0.7 });
      this.text(label, Math.min(this.x(tick), width - pen.measureText(label).width / 2), bottom + this.em);
    }
    this.text(across.title, (left + right) / 2, height - 0.65 * this.em);
    pen.save();
    pen.rotate(-Math.PI / 2);
    this.text(up.title, -(top + bottom) / 2, 0.65 * this.em);
    pen.restore();
    pen.beginPath();
    pen.rect(left, 0, width - left, bottom);
    pen.clip();
  }

  /** The pen, loaded with one of the stylesheet's colours. */
  ink(name, alpha = 1) {
    this.pen.fillStyle = this.pen.strokeStyle = colourOf(name);
    this.pen.globalAlpha = alpha;
    return this.pen;
  }

  /** A line through points in pixels. One that is not a number leaves a gap. */
  stroke(points, colour, { width = 2, alpha = 1, dashed = false } = {}) {
    const pen = this.ink(colour, alpha);
    pen.lineWidth = width * this.unit;
    pen.setLineDash(dashed ? [3 * this.unit, 5 * this.unit] : []);
    pen.beginPath();
    let lifted = true;
    for (const [x, y] of points) {
      const known = Number.isFinite(x + y);
      if (known) pen[lifted ? "moveTo" : "lineTo"](x, y);
      lifted = !known;
    }
    pen.stroke();
    pen.setLineDash([]);
  }

  /** One of the `SHAPES`. */
  mark(x, y, colour, { radius = 4, shape = 0, hollow = false, alpha = 1 } = {}) {
    const [pen, size, corners] = [this.pen, radius * this.unit, SHAPES[shape % SHAPES.length]];
    pen.beginPath();
    if (!corners.length) pen.arc(x, y, size, 0, 2 * Math.PI);
    for (const [across, down] of corners) pen.lineTo(x + size * across, y + size * down);
    pen.closePath();
    pen.lineWidth = 1.3 * this.unit;
    this.ink(colour, alpha)[hollow ? "stroke" : "fill"]();
  }

  /** With `halo`, the words stay legible over lines. */
  text(words, x, y, { colour = "muted", align = "center", halo = false } = {}) {
    Object.assign(this.pen, { textAlign: align, textBaseline: "middle", lineWidth: 4 * this.unit });
    if (halo) this.ink("surface", 0.85).strokeText(words, x, y);
    this.ink(colour).fillText(words, x, y);
  }

  /** Words beside points, each {words, x, y}, moved apart and kept inside the chart. */
  labels(items, colour = "ink") {
    const [gap, sorted] = [1.15 * this.em, items.toSorted((a, b) => a.y - b.y)];
    let above = this.box.top - gap / 2;
    sorted.forEach(({ words, x, y }, index) => {
      const fits = x + this.pen.measureText(words).width + this.em < this.box.right;
      above = Math.min(Math.max(fits ? y : y - 0.9 * this.em, above + gap), this.box.bottom - gap * (sorted.length - index - 0.4));
      this.text(words, x + (fits ? 0.7 : -0.5) * this.em, above, { colour, align: fits ? "left" : "right", halo: true });
    });
  }

  #scale({ low, high, log }, from, to) {
    const bend = log ? Math.log : Number;
    const [start, span] = [bend(low), bend(high) - bend(low)];
    return (value) => (value === null ? NaN : from + ((bend(value) - start) / span) * (to - from));
  }

  /** About `count` round values on an axis. */
  #ticks({ low, high, log, whole }, count) {
    const [from, to] = log ? [Math.log10(low), Math.log10(high)] : [low, high];
    const rough = Math.max((to - from) / Math.max(count, 2), log || whole ? 1 : 0);
    const power = 10 ** Math.floor(Math.log10(rough));
    const gap = power * [1, 2, 5, 10].find((factor) => factor * power >= 0.85 * rough);
    const ticks = [];
    for (let index = Math.ceil(from / gap - 1e-9); index * gap <= to + 1e-9 * gap; index++) {
      ticks.push(log ? 10 ** (index * gap) : index * gap + 0);
    }
    return ticks;
  }
}
