// Takes the wines that are ticked on /spectra to Blend or to Lots.

import { run } from "../batch/jobs.js";
import { ask } from "../batch/server.js";
import { page } from "../batch/shown.js";
import { setProps } from "../dash.js";
import { handOver } from "./intake.js";

export function takeTicked({ dataset: { to } }) {
  const { held, grid } = page;
  const chosen = grid.tickedWines;
  run(async (job, change) => {
    await change();
    const { settings, wines } = held.judgement;
    const sent = [...chosen].map((id) => wines.get(id).entries);
    handOver((await ask(job, "measured", { settings, wines: sent })).wines);
    setProps("address", { href: to });
  });
}
