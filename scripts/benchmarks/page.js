// The page as a user meets it: loading, dragging, dropping large files, and memory.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { EVERY_LEG, bonds, inBrowser, quantile, round, row, settled, synthetic, timeCli } from "./tools.js";

/** @typedef {import("puppeteer-core").Page} Page */

const SITE_FOLDER = process.env.SITE ?? "dist";
const FRAME = 1000 / 60;

/** @type {(page: Page) => Promise<unknown>} */
const everyFigure = (page) =>
  page.waitForFunction(() => !document.querySelector(".waiting, .stale") || document.querySelector("[role=alert]"), {
    timeout: 600_000,
    polling: 100,
  });

/** The durations of the updates since the last call.
 * @type {(page: Page) => Promise<number[]>} */
async function updates(page) {
  await settled(page);
  return page.evaluate(async () => {
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted, 30)));
    const durations = performance.getEntriesByName("update").map((entry) => entry.duration);
    performance.clearMeasures("update");
    return durations;
  });
}

/** @type {(page: Page, settings: string) => Promise<number>} */
async function change(page, settings) {
  await updates(page);
  await page.evaluate(async (settings) => {
    const query = new URLSearchParams(location.hash.slice(1));
    for (const [key, value] of new URLSearchParams(settings)) query[value ? "set" : "delete"](key, value);
    const before = location.hash;
    location.hash = query.toString();
    if (location.hash !== before)
      await new Promise((changed) => addEventListener("hashchange", changed, { once: true }));
  }, settings);
  const durations = await updates(page);
  const alert = await page.evaluate(() => document.querySelector("[role=alert]")?.textContent);
  if (alert) throw new Error(`${settings}: ${alert}`);
  return Math.max(0, ...durations);
}

/** Milliseconds from choosing a file to its figures.
 * @type {(page: Page, file: string) => Promise<number>} */
async function drop(page, file) {
  await updates(page);
  const input = await page.$("input[type=file]");
  const before = await page.evaluate(() => location.hash);
  const start = performance.now();
  await input?.uploadFile(resolve(file));
  await page.waitForFunction((before) => location.hash !== before, { timeout: 120_000 }, before);
  await settled(page);
  return performance.now() - start;
}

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
    ["single file", `file://${resolve(SITE_FOLDER, "eigencurve.html")}`],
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

/** Drags a slider one way and back with the mouse, a move a frame, between two shares of its length.
 * @type {(page: Page, name: string, span: number[], moves: number) => Promise<{ durations: number[], inputs: number }>} */
async function drag(page, name, [from, to], moves) {
  const slider = await page.waitForSelector(`input[name="${name}"]`);
  const box = await slider?.boundingBox();
  if (!slider || !box) throw new Error(`${name} is not in view`);
  const inputs = await slider.evaluateHandle((input) => {
    const counter = { count: 0 };
    input.addEventListener("input", () => counter.count++);
    return counter;
  });
  const moveTo = (/** @type {number} */ move) =>
    page.mouse.move(
      box.x + box.width * (from + (to - from) * Math.abs(((move / 30.5 + 1) % 2) - 1)),
      box.y + box.height / 2,
    );
  await moveTo(0);
  await page.mouse.down();
  await updates(page);
  const start = performance.now();
  for (let move = 1; move <= moves; move++)
    await Promise.all([moveTo(move), sleep(start + move * FRAME - performance.now())]);
  const durations = await updates(page);
  await page.mouse.up();
  return { durations, inputs: (await inputs.evaluate((counter) => counter.count)) - 1 };
}

/** @type {(site: string) => Promise<void>} */
export async function sliders(site) {
  const single = `file://${resolve(SITE_FOLDER, "eigencurve.html")}`;
  /** @type {[string, string, string, string, number[]][]} */
  const cases = [
    ["resamples slider, 200 to 1,000", site, "loadings", "resamples", [0.12, 0.34]],
    ["block slider", site, "loadings", "block", [0.06, 0.5]],
    ["block slider, embed", `${site}#embed=loadings`, "loadings", "block", [0.06, 0.5]],
    ["block slider, single file", single, "loadings", "block", [0.06, 0.5]],
    ["DV01 slider", `${site}#tab=hedge`, "dv01", "dv01-10Y", [0.3, 0.8]],
    ["DV01 slider, walk-forward test in view", `${site}#tab=hedge`, "backtest", "dv01-10Y", [0.3, 0.8]],
    ["playground slider", `${site}#tab=hedge`, "playground", "slope", [0.1, 0.9]],
    ["history scrubber", site, "history", "when", [0.1, 0.9]],
    ["the cloud's axis", site, "cloud", "angle", [0.1, 0.9]],
    ["what-if slider, 10,000 bonds", `${site}#tab=portfolio`, "what-if", "pin-10Y", [0.1, 0.9]],
  ];
  for (const [work, address, figure, name, span] of cases) {
    const { durations, inputs } = await inBrowser(async (page) => {
      await page.goto(address);
      await settled(page);
      if (figure === "what-if") await drop(page, bonds(10_000));
      await everyFigure(page);
      await page.$eval(
        `[data-figure="${figure}"]`,
        (element) => element.previousElementSibling && element.scrollIntoView(),
      );
      await sleep(1500);
      return drag(page, name, span, 180);
    });
    const median = quantile(durations);
    const slow = quantile(durations, 0.95);
    row(
      `${work}, to the painted frame`,
      `median ${round(median)} ms, first ten ${round(quantile(durations.slice(0, 10)))} ms, 95th percentile ${round(slow)} ms; ${inputs - durations.length} of ${inputs} inputs dropped`,
      "median 25 ms",
      median <= 25,
    );
  }
  const edits = [
    "months=9",
    "months=18",
    "months=",
    "factors=4",
    "factors=",
    "prior=normal",
    "prior=",
    "overlap=ignore",
    "overlap=",
    "transform=shifted-log",
    "transform=",
    "seed=1",
    "views=10Y:1@2..3",
  ];
  const dates = ["from=2008-01-01", "from=1995-01-01", "from=2002-01-01", "to=2021-12-31", "from=&to="];
  /** @type {[string, string[], number][]} */
  const controls = [
    ["a Bayesian control", [...edits, "views=&volatility=today"], 150],
    ["a change of dates", dates, 300],
  ];
  for (const [work, edits, target] of controls) {
    const times = await inBrowser(async (page) => {
      await page.goto(`${site}#tab=bayes`);
      const times = [];
      for (const edit of edits) times.push(await change(page, edit));
      return times;
    });
    const measured = `median ${round(quantile(times))} ms, worst ${round(Math.max(...times))} ms`;
    row(`${work} to the painted posterior and its record`, measured, `${target} ms`, quantile(times) <= target);
  }
}

/** @type {(site: string) => Promise<void>} */
export async function sizes(site) {
  let longestTask = 0;
  for (const [dates, tenors] of [
    [300, 4],
    [0, 8],
    [12_000, 80],
    [100_000, 12],
  ]) {
    const [file, name] = dates ? [synthetic(dates, tenors), `${round(dates)} by ${tenors}`] : ["", "snapshot"];
    const base = `${tenors > 40 ? "tenors=0.5Y..40Y&" : ""}${dates === 300 ? "months=1&window=100&" : ""}`;
    const edits = [
      "block=1",
      ...(dates === 300 ? [] : ["block=252"]),
      "block=21",
      "factors=1",
      `factors=${Math.min(10, tenors - 1)}`,
    ];
    await inBrowser(async (page) => {
      await page.exposeFunction("noteTask", (/** @type {number} */ ms) => (longestTask = Math.max(longestTask, ms)));
      await page.goto(`${site}#${base}`);
      await settled(page);
      await page.evaluate(() =>
        new PerformanceObserver((list) =>
          list.getEntries().forEach((task) => /** @type {any} */ (globalThis).noteTask(task.duration)),
        ).observe({ type: "longtask" }),
      );
      if (file) {
        const ms = await drop(page, file);
        row(
          `${name}: drop to figures`,
          `${round(ms)} ms`,
          tenors === 80 ? "3,000 ms" : "",
          tenors === 80 ? ms <= 3000 : undefined,
        );
      }
      // A new file opens with its own tenors.
      if (base) await change(page, base);
      await everyFigure(page);
      const times = [];
      for (const edit of [
        ...edits,
        "factors=&tab=hedge",
        "dv01=5Y:1,20Y:2",
        "tab=bayes",
        "tab=data",
        ...["factors", "hedge", "bayes"].map((tab) => `tab=${tab}&factors=${Math.min(10, tenors - 1)}`),
      ]) {
        const ms = await change(page, edit);
        times.push(`\`${edit}\` ${round(ms)}`);
        if (tenors === 80 && edit === "block=1")
          row(`${name}: \`block=1\` in the page`, `${round(ms)} ms`, "700 ms", ms <= 700);
        if (edit.includes("tab=")) await everyFigure(page);
      }
      row(`${name}: page, ms`, times.slice(0, -3).join(", "));
    });
    const commands = [
      ["data", ""],
      ...edits.map((edit) => ["pca", edit]),
      ["risk", ""],
      ["scores", ""],
      ["bayes", ""],
      ["validate", ""],
    ];
    const times = commands.map(
      ([command, edit]) =>
        `\`${`${command} ${edit}`.trim()}\` ${round(timeCli([command, "--settings", base + edit, ...(file ? [file] : [])], { runs: 3 }).ms)}`,
    );
    row(`${name}: command line, ms`, times.join(", "));
  }
  const lines = await inBrowser(async (page) => {
    await page.goto(site);
    return drop(page, bonds(100_000));
  });
  row("100,000 lines: drop to figures", `${round(lines)} ms`, "3,000 ms", lines <= 3000);
  row(
    "longest main-thread task in all of those",
    longestTask ? `${round(longestTask)} ms` : "under 50 ms",
    "200 ms",
    longestTask <= 200,
  );
}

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
