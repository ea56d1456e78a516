// The first visit.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { inBrowser, quantile, round, row } from "./tools.js";
import { SINGLE_FILE, SITE_FOLDER, updates } from "./user.js";

/** @type {(site: string) => Promise<void>} */
export async function load(site) {
  /** @type {Set<string>} */
  const fetched = new Set(["index.html"]);
  const firstFigure = (/** @type {string} */ address) =>
    inBrowser(async (page) => {
      await page.goto(address);
      const [duration] = await updates(page);
      const names = await page.evaluate((shown) => {
        const before = performance.getEntriesByType("resource").filter(({ startTime }) => startTime <= shown);
        return before.map(({ name }) => name);
      }, duration);
      for (const name of names) if (name.startsWith(site)) fetched.add(name.slice(site.length));
      return duration;
    });
  for (const [name, address] of [
    ["page", site],
    ["embed", `${site}#embed=loadings`],
    ["single file", SINGLE_FILE],
  ]) {
    const times = [];
    for (let run = 0; run < 5; run++) times.push(await firstFigure(address));
    row(`first figure, cold cache, ${name}`, `${round(quantile(times))} ms`, "1,500 ms", quantile(times) <= 1500);
  }
  const gzipped =
    [...fetched].reduce((sum, file) => sum + gzipSync(readFileSync(`${SITE_FOLDER}/${file}`)).length, 0) / 1e6;
  const single = readFileSync(`${SITE_FOLDER}/eigencurve.html`).length / 1e6;
  row("first load, gzipped", `${round(gzipped)} MB`, "1.1 MB", gzipped <= 1.1);
  row("single file", `${round(single)} MB`, "5 MB", single <= 5);
}

/** A processor four times slower, and 9 Mbit/s with 60 ms of latency.
 * @type {(site: string) => Promise<void>} */
export async function phone(site) {
  const open = (/** @type {string} */ settings) =>
    inBrowser(async (page) => {
      await page.setViewport({ width: 390, height: 844, isMobile: true, hasTouch: true });
      await page.emulateCPUThrottling(4);
      await page.emulateNetworkConditions({ download: 9e6 / 8, upload: 9e6 / 8, latency: 60 });
      await page.goto(`${site}#${settings}`);
      const [figure] = await updates(page);
      return {
        figure,
        text: await page.evaluate(() => performance.getEntriesByName("first-contentful-paint")[0].startTime),
      };
    });
  for (const settings of ["", "tab=hedge"]) {
    const runs = [];
    for (let run = 0; run < 5; run++) runs.push(await open(settings));
    const [figure, text] = [runs.map((run) => run.figure), runs.map((run) => run.text)].map((times) => quantile(times));
    const measured = `${round(figure)} ms, and the opening text in ${round(text)} ms`;
    if (settings) row("the same, from a link to the Hedge tab", measured);
    else row("first live figure on a phone", measured, "2,500 ms, 500 ms", figure <= 2500 && text <= 500);
  }
}
