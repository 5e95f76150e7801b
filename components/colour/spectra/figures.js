// Fills the two figures of figures.py with the batch's wines.

import { setProps } from "../../dash.js";

// Plotly would read tags and `%{…}` in a name as markup.
const plain = (text) => text.replace(/[&<>{]/g, (letter) => `&#${letter.charCodeAt(0)};`);

function filled(figure, rows, chosen, pointsOf) {
  const data = figure.data.map((trace) => {
    const own = { x: [], y: [], text: [], customdata: [] };
    for (const row of rows.filter(({ wineId, code }) =>
      trace.meta === "chosen" ? wineId === chosen : code === trace.meta,
    )) {
      const [x, y] = pointsOf(row);
      own.x.push(...x);
      own.y.push(...y);
      own.text.push(...Array(x.length).fill(plain(row.name)));
      own.customdata.push(...Array(x.length).fill(row.wineId));
    }
    return { ...trace, ...own };
  });
  return { ...figure, data };
}

function widened(axis, values) {
  return {
    ...axis,
    range: [Math.min(axis.range[0], Math.min(...values) - 1), Math.max(axis.range[1], Math.max(...values) + 1)],
  };
}

export function drawFigures({ plane, spectra, nanometres }, wines, chosen) {
  const rows = wines.filter(({ code }) => code);
  const [a, b] = [rows.map((row) => row.a), rows.map((row) => row.b)];
  const layout = { ...plane.layout, xaxis: widened(plane.layout.xaxis, a), yaxis: widened(plane.layout.yaxis, b) };
  const curve = (row) =>
    row.curve
      ? [
          [...nanometres, null],
          [...row.curve, null],
        ]
      : [[], []];
  setProps("spectra-plane", { figure: filled({ ...plane, layout }, rows, chosen, (row) => [[row.a], [row.b]]) });
  document.getElementById("spectra-details").classList.toggle("without-spectra", !rows.some((row) => row.curve));
  setProps("spectra-overlay", { figure: filled(spectra, rows, chosen, curve) });
}
