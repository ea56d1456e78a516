// The tab's memory, at the limits and over time.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { EVERY_LEG, bonds, inBrowser, round, row, synthetic } from "./tools.js";
import { change, drag, drop, everyFigure } from "./user.js";

/** @typedef {import("puppeteer-core").Page} Page */

/** The tab's process, workers included, in megabytes: `RssAnon` is its own memory now, `VmHWM` its peak in all, and
 * `RssFile` the part that is the browser's code, which every tab shares.
 * @type {(page: Page, field: string) => Promise<number>} */
async function tabMemory(page, field) {
  const { processInfo } = await (await page.browser().target().createCDPSession()).send("SystemInfo.getProcessInfo");
  const [tab] = processInfo.filter(({ type }) => type === "renderer").sort((a, b) => b.cpuTime - a.cpuTime);
  return (Number(readFileSync(`/proc/${tab.id}/status`, "utf8").match(`${field}:\\s*(\\d+)`)?.[1]) * 1024) / 1e6;
}

/** @type {(site: string) => Promise<void>} */
export async function memory(site) {
  /** @type {[string, string, string[]][]} */
  const cases = [
    [
      "100,000 resamples of 120 loadings, then as many draws",
      synthetic(3000, 40),
      ["tenors=0.5Y..20Y&resamples=100000", "tab=hedge", "tab=bayes&draws=25000"],
    ],
    ["the hedge walked forward with 120 legs and `step=1`", synthetic(6000, 120), [`${EVERY_LEG}&embed=backtest`]],
    ["100,000 lines", bonds(100_000), ["pin=2Y:10", "tab=hedge", "tab=bayes"]],
    ["200,000 dates by 25 tenors", synthetic(200_000, 25), ["tab=hedge", "tab=bayes", "tab=data"]],
    ["41,000 dates by 120 tenors", synthetic(41_000, 120), ["tenors=0.5Y..60Y", "tab=hedge", "tab=bayes", "tab=data"]],
  ];
  for (const [name, file, edits] of cases) {
    const [peak, shared] = await inBrowser(async (page) => {
      await page.goto(site);
      await drop(page, file);
      for (const edit of edits) await change(page, edit);
      return [await tabMemory(page, "VmHWM"), await tabMemory(page, "RssFile")];
    });
    row(
      `peak memory of the tab, ${name}`,
      `${round(peak - shared)} MB, and ${round(shared)} MB of Chromium's shared code`,
      "512 MB",
      peak - shared <= 512,
    );
  }
  const [before, after] = await inBrowser(async (page) => {
    const session = await page.createCDPSession();
    /** @type {number[]} */
    const readings = [];
    await page.goto(site);
    // The first thousand let the compilers and the allocators settle.
    for (let thousand = 0; thousand < 2; thousand++) {
      await drag(page, "block", [0.06, 0.5], 1000);
      await everyFigure(page);
      await session.send("HeapProfiler.collectGarbage");
      // Chromium's caches and free lists swing by a tenth from one reading to the next, unless it is asked to empty them.
      await session.send("Memory.simulatePressureNotification", { level: "critical" });
      await sleep(5000);
      readings.push(await tabMemory(page, "RssAnon"));
    }
    return readings;
  });
  row(
    "memory before and after 1,000 slider moves",
    `${round(before)} MB, ${round(after)} MB`,
    "no growth, within 2%",
    after <= 1.02 * before,
  );
}
