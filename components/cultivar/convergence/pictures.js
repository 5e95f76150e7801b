// The six pictures of a run. Each draws its frames (see frames.py) at one step.

import { colourOf } from "./chart.js";

const series = (index) => `series-${index + 1}`;
const ROUNDING = 1e-15; // A smaller change of the loss is neither a fall nor a rise.
const SHADE_CELLS = 48;

/** The place of a step among recorded ones: 2.5 is half-way from the third to the fourth. */
function placeOf(steps, step) {
  const next = steps.findIndex((each) => each >= step);
  if (next <= 0) return next ? steps.length - 1 : 0;
  return next - (steps[next] - step) / (steps[next] - steps[next - 1]);
}

export function valueAt(values, place) {
  const [before, after] = [values[Math.floor(place)], values[Math.ceil(place)]];
  return before === null ? null : before + (after - before) * (place % 1);
}

/** An axis that holds these values. */
function around(values, title, { log = false, from } = {}) {
  const known = values.filter((value) => value !== null && (!log || value > 0));
  const [low, high] = known.length ? [Math.min(...known), Math.max(...known)] : [1, 1];
  if (log) return { title, log, low: Math.min(low / 1.5, high / 15), high: high * 1.5 };
  const margin = 0.06 * (high - (from ?? low)) || 1;
  return { title, low: from ?? low - margin, high: high + margin };
}

/** Runs of very different lengths share a logarithmic axis, which starts just short of step 1. */
function stepAxis({ steps, pinned_runs }, say) {
  const ends = [steps, ...pinned_runs.map((pinned) => pinned.steps)].map((each) => Math.max(each.at(-1), 1));
  const high = Math.max(...ends);
  const log = high > 20_000 || high > 10 * Math.min(...ends);
  return { title: say(log ? "step_log" : "step"), low: log ? 0.5 : 0, high, log, whole: true };
}

/** A line so far, over a faint one of all that is to come. Returns its head. */
function trail(chart, points, place, colour, style = {}) {
  const head = [0, 1].map((axis) => valueAt(points.map((point) => point[axis]), place));
  chart.stroke(points, colour, { ...style, alpha: 0.16 });
  chart.stroke([...points.slice(0, Math.floor(place) + 1), head], colour, style);
  return head;
}

/** A chart against the step, with `line` to draw a series up to now. */
function overTime({ run, step, open, say }, up) {
  const across = stepAxis(run, say);
  const chart = open(across, up);
  const x = (each) => chart.x(Math.max(each, across.low));
  const points = (steps, values) => values.map((value, frame) => [x(steps[frame]), chart.y(value)]);
  const line = (values, colour, style) => trail(chart, points(run.steps, values), placeOf(run.steps, step), colour, style);
  return { chart, x, points, line };
}

function loss(frame) {
  const { train_loss, test_loss, pinned_runs, blew_up, steps } = frame.run;
  const all = [...train_loss, ...test_loss, ...pinned_runs.map((pinned) => pinned.loss)].flat().map((each) => Math.max(each, 1e-6));
  const log = Math.max(...all) > 300 * Math.min(...all);
  const { chart, points, line } = overTime(frame, around(all, frame.say(log ? "loss_log" : "loss"), { log, from: 0 }));
  const ends = pinned_runs.map((pinned) => {
    const curve = points(pinned.steps, pinned.loss);
    chart.stroke(curve, "edge", { width: 3, alpha: 0.7 });
    return { words: pinned.name, x: curve.at(-1)[0], y: curve.at(-1)[1] };
  });
  for (const [index, values] of test_loss.entries()) line(values, series(index), { width: 1.5, dashed: true });
  const heads = train_loss.map((values, index) => line(values, series(index)));
  for (const [index, head] of heads.entries()) chart.mark(...head, series(index), { shape: index });
  chart.labels(ends, "muted");
  if (blew_up && frame.step === steps.at(-1)) chart.labels([{ words: frame.say("blew_up"), x: heads[0][0], y: heads[0][1] }], "bad");
}

function fall(frame) {
  const { fall: rates, steps } = frame.run;
  const shown = rates.map((values) => values.map((value) => (value > ROUNDING ? value : null)));
  const { chart, x, line } = overTime(frame, around(shown.flat(), frame.say("fall_log"), { log: true }));
  shown.forEach((values, index) => {
    const colour = series(index);
    chart.mark(...line(values, colour), colour, { shape: index });
    steps.forEach((step, at) => {
      if (step > frame.step) return;
      if (rates[index][at] < -ROUNDING) chart.text("×", x(step), chart.box.bottom - (0.6 + 0.7 * index) * chart.em, { colour });
      else chart.mark(x(step), chart.y(values[at]), colour, { radius: 1.2 });
    });
  });
}

function weights(frame) {
  const { weights: all, assays, weight_title, cultivar } = frame.run;
  const { chart, line } = overTime(frame, around([0, ...all.flat()], weight_title));
  const leaders = all.toSorted((a, b) => Math.abs(b.at(-1)) - Math.abs(a.at(-1))).slice(0, 4);
  for (const values of all) if (!leaders.includes(values)) line(values, "edge", { width: 1 });
  const heads = leaders.map((values) => {
    const [x, y] = line(values, series(cultivar));
    chart.mark(x, y, series(cultivar), { radius: 3 });
    return { words: assays[all.indexOf(values)], x, y };
  });
  chart.labels(heads);
}

function accuracy(frame) {
  const [train, test] = frame.run.accuracy;
  const { chart, line } = overTime(frame, around([...train, ...test, 100], frame.say("accuracy")));
  chart.mark(...line(test, "accent", { dashed: true }), "accent", { hollow: true });
  chart.mark(...line(train, "accent"), "accent");
}

/** The part of a polygon where a·x + b·y + c is not negative. */
function cut(polygon, [a, b, c]) {
  const side = ([x, y]) => a * x + b * y + c;
  return polygon.flatMap((point, index) => {
    const next = polygon[(index + 1) % polygon.length];
    const share = side(point) / (side(point) - side(next));
    const crossing = point.map((value, axis) => value + share * (next[axis] - value));
    return [...(side(point) >= 0 ? [point] : []), ...(side(point) >= 0 !== side(next) >= 0 ? [crossing] : [])];
  });
}

/** Each class's colour, as strong as the model is sure of it. */
function shading(odds, across, up, count) {
  const image = new ImageData(SHADE_CELLS, SHADE_CELLS);
  const colours = Array.from({ length: count }, (_, index) =>
    colourOf(series(index)).match(/\w\w/g).map((pair) => parseInt(pair, 16)));
  const along = ({ low, high }, cell) => low + ((cell + 0.5) / SHADE_CELLS) * (high - low);
  for (let cell = 0; cell < SHADE_CELLS ** 2; cell++) {
    const row = SHADE_CELLS - 1 - Math.floor(cell / SHADE_CELLS);
    const each = odds(along(across, cell % SHADE_CELLS), along(up, row));
    const [first, second] = each.toSorted((a, b) => b - a);
    const lead = first > second ? 14 + 60 * Math.tanh((first - second) / 4) : 0;
    image.data.set([...colours[each.indexOf(first)], lead], 4 * cell);
  }
  const tile = Object.assign(document.createElement("canvas"), { width: SHADE_CELLS, height: SHADE_CELLS });
  tile.getContext("2d").putImageData(image, 0, 0);
  return tile;
}

function boundary({ run: { pair }, step, open }) {
  const [across, up] = pair.titles.map((title, axis) => around(pair.wines.map((wine) => wine[axis]), title));
  const chart = open(across, up);
  const { left, right, top, bottom } = chart.box;
  const place = placeOf(pair.steps, step);
  const lines = pair.lines.map((terms) => terms.map((values) => valueAt(values, place)));
  const odds = (x, y) => lines.map(([a, b, c]) => a * x + b * y + c);
  const begun = lines.flat().some(Boolean);
  chart.ink("surface").drawImage(shading(odds, across, up, lines.length), left, top, right - left, bottom - top);
  const whole = [[across.low, up.low], [across.high, up.low], [across.high, up.high], [across.low, up.high]];
  const onRim = (a, b) => [across, up].some(({ low, high }, axis) => a[axis] === b[axis] && [low, high].includes(a[axis]));
  lines.forEach((own) => {
    const region = lines.reduce((part, other) => cut(part, own.map((term, at) => term - other[at])), whole);
    region.forEach((point, at) => {
      const edge = [point, region.at(at - 1)];
      if (!onRim(...edge)) chart.stroke(edge.map(([x, y]) => [chart.x(x), chart.y(y)]), "ink", { width: 1.5 });
    });
  });
  for (const [x, y, cultivar, isTest] of pair.wines) {
    const [spot, each] = [[chart.x(x), chart.y(y)], odds(x, y)];
    chart.mark(...spot, series(cultivar), { radius: 2.7, shape: cultivar, hollow: isTest });
    if (begun && each[cultivar] < Math.max(...each)) chart.mark(...spot, "ink", { radius: 6, hollow: true, alpha: 0.6 });
  }
}

function landscape({ run: { pair, pinned_runs, cultivar }, step, open }) {
  const axes = pair.corners.map(([low, high], axis) => ({ low, high, title: pair.weight_titles[axis] }));
  const chart = open(...axes);
  const { left, right, top, bottom } = chart.box;
  chart.pen.save();
  chart.pen.clip(new Path2D(`M${left + 1} ${top + 1}H${right - 1}V${bottom - 1}H${left + 1}`)); // Hides outlines along the rim.
  for (const contour of pair.contours) {
    const outline = contour.map(([x, y]) => (x === null ? [NaN, NaN] : [left + x * (right - left), bottom + y * (top - bottom)]));
    chart.stroke(outline, series(cultivar), { width: 0.8, alpha: 0.4 });
    chart.ink(series(cultivar), 0.07).fill();
  }
  chart.pen.restore();
  const points = ([xs, ys]) => xs.map((x, frame) => [chart.x(x), chart.y(ys[frame])]);
  const ends = pinned_runs.filter((pinned) => pinned.path).map((pinned) => {
    const path = points(pinned.path);
    chart.stroke(path, "edge", { width: 4 });
    chart.mark(...path.at(-1), "muted");
    return { words: pinned.name, x: path.at(-1)[0], y: path.at(-1)[1] };
  });
  const [path, place] = [points(pair.path), placeOf(pair.steps, step)];
  const head = trail(chart, path, place, "ink", { width: 1.5 });
  for (const point of path.slice(0, Math.floor(place) + 1)) chart.mark(...point, "ink", { radius: 1.6 });
  chart.mark(...path[0], "ink", { hollow: true });
  chart.labels(ends.filter(({ x, y }) => x > left && x < right && y > top && y < bottom), "muted");
  chart.mark(...head, "surface", { radius: 7.5 });
  chart.mark(...head, "accent", { radius: 5.5 });
}

export const pictures = { boundary, landscape, loss, fall, weights, accuracy };
