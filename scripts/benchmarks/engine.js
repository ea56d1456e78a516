// Times the page's own worker in Chromium, with no figure on screen to compete with it.

import { readFileSync } from "node:fs";
import { CLI, inBrowser, output, quantile, settled } from "./tools.js";

const WARM_UP_RUNS = 3;

/** @typedef {{ ms: number, text: string }} Timed */

/** Runs in the page. The messages are those of `src/app/messages.rs`.
 * @type {(parquet: string, positions: string, helpers: boolean, what: object, queries: string[]) => Promise<Timed[]>} */
async function exportEach(parquet, positions, helpers, what, queries) {
  const host = /** @type {any} */ (globalThis).eigencurve;
  const engine = await host.spawn("engine");
  engine.postMessage([
    '"Load"',
    parquet ? Uint8Array.from(atob(parquet), (byte) => byte.charCodeAt(0)) : await host.snapshot(),
  ]);
  if (positions) {
    const reader = await host.spawn("files");
    const order = { Read: { names: ["p.csv"], choices: { pairs: [] }, are_on_disk: true, wants_positions: true } };
    reader.postMessage([JSON.stringify(order), [new TextEncoder().encode(positions)]]);
    const { data } = await new Promise((read) => (reader.onmessage = read));
    engine.postMessage(['{"Hold":"positions"}', data[1]]);
  }
  for (let core = 1; helpers && core < navigator.hardwareConcurrency; core++) {
    const { port1, port2 } = new MessageChannel();
    (await host.spawn("engine")).postMessage(['"Serve"', port1], [port1]);
    engine.postMessage(['"Enlist"', port2], [port2]);
  }
  const results = [];
  for (const query of queries) {
    const start = performance.now();
    const scene = { query, tab: "Factors", look: { theme: "Light", width: 860, for_export: false } };
    engine.postMessage([JSON.stringify({ Export: { scene, what } }), null]);
    /** @type {BlobPart[]} */
    const pieces = await new Promise(
      (done) => (engine.onmessage = (/** @type {MessageEvent} */ { data }) => data[1] && done(data[1])),
    );
    results.push({ ms: performance.now() - start, text: await new Blob(pieces).text() });
  }
  return results;
}

/** The median time from asking for an export to having it, and each run. `query` must differ from run to run, so that
 * nothing that it times is cached.
 * @type {(site: string, what: object, query: (run: number) => string, options?: { helpers?: boolean, file?: string, portfolio?: string, runs?: number }) => Promise<{ ms: number, runs: Timed[] }>} */
export async function timeEngine(site, what, query, { helpers = false, file = "", portfolio = "", runs = 9 } = {}) {
  if (file) output(CLI, ["data", "--out", "target/bench.parquet", file]);
  const parquet = file && readFileSync("target/bench.parquet", "base64");
  const queries = Array.from({ length: WARM_UP_RUNS + runs }, (_, run) => query(run));
  const all = await inBrowser(async (page) => {
    await page.goto(`${site}#embed=source`);
    await settled(page);
    return page.evaluate(exportEach, parquet, portfolio && readFileSync(portfolio, "utf8"), helpers, what, queries);
  });
  const timed = all.slice(WARM_UP_RUNS);
  return { ms: quantile(timed.map((run) => run.ms)), runs: timed };
}
