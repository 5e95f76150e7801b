// An uploaded table on /score: scored a chunk at a time, and shown a page at a time.

(() => {
  const PAGE = 15;
  const part = (selector) => document.querySelector(`#score-table ${selector}`);
  const count = (number) => number.toLocaleString("en");
  let run; // The batch in hand, and what has come back of it.
  let tickets = 0; // An answer counts only if it is to the latest request.

  const wine = (index) => ({
    wine: run.types[index],
    ...Object.fromEntries(run.keys.map((key, at) => [key, run.values[index][at]])),
  });

  function askForMore() {
    const samples = run.names
      .slice(run.rows.length, run.rows.length + run.size)
      .map((name, offset) => ({ name, ...wine(run.rows.length + offset) }));
    run.busy = samples.length > 0;
    const data = { equation: run.equation, samples, ticket: ++tickets };
    if (run.busy) dash_clientside.set_props("score-chunk", { data });
    draw();
  }

  function row({ index, cells }) {
    const line = document.createElement("tr");
    const open = Object.assign(document.createElement("button"), { className: "plain", textContent: cells[0] });
    Object.assign(open.dataset, { action: "openScored", index });
    for (const content of [open, ...cells.slice(1)]) line.insertCell().append(content);
    return line;
  }

  function draw() {
    const { rows, names, busy, first } = run;
    const shown = rows.slice(first, first + PAGE);
    part("tbody").replaceChildren(...shown.map(row));
    Object.assign(part("progress"), { max: names.length, value: rows.length });
    part(".batch-progress").hidden = !busy;
    part(".save").disabled = busy || !rows.length;
    part("[data-action=previousScores]").disabled = first === 0;
    part("[data-action=nextScores]").disabled = first + PAGE >= rows.length;
    const place = shown.length ? `${count(first + 1)} to ${count(first + shown.length)} of ${count(rows.length)}` : "";
    const stopped = !busy && rows.length < names.length;
    part(".batch-count").textContent = stopped ? `${place} Cancelled with ${count(names.length - rows.length)} to go.` : place;
  }

  function turnTo(first) {
    run.first = first;
    draw();
  }

  dash_clientside.scoreBatch = {
    start(batch) {
      tickets++;
      run = batch?.names.length ? { ...batch, rows: [], csv: "", first: 0 } : undefined;
      dash_clientside.set_props("score-table", { hidden: !run });
      if (run) askForMore();
    },

    collect(scored) {
      if (scored?.ticket !== tickets || !part("tbody")) return;
      for (const cells of scored.rows) run.rows.push({ index: run.rows.length, cells });
      run.csv += run.csv ? scored.csv.slice(scored.csv.indexOf("\n") + 1) : scored.csv;
      askForMore();
    },
  };

  Object.assign(vinoscope.actions, {
    previousScores: () => turnTo(run.first - PAGE),
    nextScores: () => turnTo(run.first + PAGE),

    cancelScores() {
      tickets++;
      run.busy = false;
      draw();
    },

    saveScores(button) {
      button.dataset.csv = run.csv;
      vinoscope.actions.csv(button);
    },

    sortScores(button) {
      const column = button.parentElement.cellIndex;
      const sign = run.sortedBy === column ? -1 : 1;
      const { compare } = new Intl.Collator("en", { numeric: true });
      run.rows.sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
      run.sortedBy = sign > 0 ? column : undefined;
      turnTo(0);
    },

    openScored(button) {
      for (const [key, value] of Object.entries(wine(button.dataset.index))) {
        dash_clientside.set_props(`score-${key}`, { value: String(value) });
      }
      document.querySelector("h1").scrollIntoView();
    },
  });
})();
