// Runs the benchmarks named on the command line, or all, and prints each figure beside its target.

import { availableParallelism, cpus } from "node:os";
import { serve } from "../server.js";
import { load, phone } from "./loading.js";
import { memory } from "./memory.js";
import { bootstrap, fromPython, reader, revaluation, risk, sampler, scaling, stresses } from "./numerics.js";
import { sizes } from "./sizes.js";
import { sliders } from "./sliders.js";
import { row } from "./tools.js";
import { SITE_FOLDER } from "./user.js";

/** @type {Record<string, (site: string) => Promise<void>>} */
const benchmarks = {
  bootstrap,
  sampler,
  risk,
  revaluation,
  stresses,
  python: fromPython,
  reader,
  load,
  phone,
  sliders,
  sizes,
  scaling,
  memory,
};
const { server, url } = await serve(SITE_FOLDER, 0, true);

console.log(`${cpus()[0].model}, ${availableParallelism()} cores\n`);
row("work", "measured", "target");
console.log("|---|---|---|---|");
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks))
  await benchmarks[name](url);
server.close();
