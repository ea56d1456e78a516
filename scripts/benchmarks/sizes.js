// Every feature through every interface, on small and large inputs.

import { bonds, inBrowser, python, quantile, round, row, settled, synthetic, timeCli } from "./tools.js";
import { SINGLE_FILE, change, drop, everyFigure } from "./user.js";

/** @typedef {import("puppeteer-core").Page} Page */

/** `yields` and `portfolio` are files, and `settings` apply throughout. `edits` are made on the Factors tab.
 * `targets` are in milliseconds, for the page.
 * @typedef {{ name: string, yields?: string, portfolio?: string, settings?: string, edits: string[], targets?: [string, number][] }} Input */

const DROP = "drop to figures";
const TABS = ["hedge", "portfolio", "bayes", "data", "factors"];

/** @type {(mostFactors: number) => string[]} */
const editsUpTo = (mostFactors) => ["block=1", "block=21", "factors=1", `factors=${mostFactors}`];

/** @type {() => Input[]} */
const inputs = () => [
  { name: "300 by 4", yields: synthetic(300, 4), settings: "months=1&window=100", edits: editsUpTo(3) },
  { name: "the snapshot", edits: editsUpTo(7) },
  {
    name: "12,000 by 80",
    yields: synthetic(12_000, 80),
    settings: "tenors=0.5Y..40Y",
    edits: editsUpTo(10),
    targets: [
      [DROP, 3000],
      ["block=1", 700],
    ],
  },
  { name: "100,000 by 12", yields: synthetic(100_000, 12), edits: editsUpTo(10) },
  { name: "100 lines", portfolio: bonds(100), edits: [] },
  { name: "100,000 lines", portfolio: bonds(100_000), edits: [], targets: [[DROP, 3000]] },
];

/** @type {(times: [string, number][]) => string} */
const listed = (times) => times.map(([work, ms]) => `${work === DROP ? work : `\`${work}\``} ${round(ms)}`).join(", ");

/** The main thread's tasks of over 50 ms, from the first figure on.
 * @type {number[]} */
const longTasks = [];

/** Opens an input in a fresh browser. `use` is given the milliseconds that its file took, if it has one.
 * @type {<T>(address: string, input: Input, use: (page: Page, dropped?: number) => Promise<T>) => Promise<T>} */
const withInput = (address, { yields, portfolio, settings }, use) =>
  inBrowser(async (page) => {
    await page.exposeFunction("noteTask", (/** @type {number} */ ms) => longTasks.push(ms));
    await page.goto(address);
    await settled(page);
    await page.evaluate(() =>
      new PerformanceObserver((list) =>
        list.getEntries().forEach((task) => /** @type {any} */ (globalThis).noteTask(task.duration)),
      ).observe({ type: "longtask" }),
    );
    const file = yields ?? portfolio;
    const dropped = file ? await drop(page, file) : undefined;
    if (settings) await change(page, settings);
    return use(page, dropped);
  });

/** Makes the edits, and then opens each tab. Also finds the names of the figures.
 * @type {(address: string, input: Input) => Promise<{ times: [string, number][], figures: string[] }>} */
const throughTabs = (address, input) =>
  withInput(address, input, async (page, dropped) => {
    /** @type {[string, number][]} */
    const times = dropped ? [[DROP, dropped]] : [];
    const figures = [];
    await change(page, "tab=factors");
    await everyFigure(page);
    for (const edit of input.edits) times.push([edit, await change(page, edit)]);
    // The tabs are timed with the usual factors, and then drawn with the most, for their long tasks.
    for (const factors of ["factors=", ...input.edits.slice(-1)]) {
      await change(page, factors);
      for (const tab of TABS) {
        const ms = await change(page, `tab=${tab}`);
        await everyFigure(page);
        if (factors !== "factors=") continue;
        times.push([`tab=${tab}`, ms]);
        figures.push(...(await page.$$eval(".figure", (all) => all.map(({ id }) => id.replace("figure-", "")))));
      }
    }
    return { times, figures };
  });

/** Each figure in turn, so one that shares a stage with an earlier one finds it done.
 * @type {(site: string, input: Input, figures: string[]) => Promise<string>} */
const throughEmbeds = (site, input, figures) =>
  withInput(site, input, async (page) => {
    /** @type {[string, number][]} */
    const times = [];
    for (const figure of figures) times.push([figure, await change(page, `embed=${figure}`)]);
    const slowest = times.toSorted(([, a], [, b]) => b - a).slice(0, 3);
    return `median of ${times.length} figures ${round(quantile(times.map(([, ms]) => ms)))}; slowest ${listed(slowest)}`;
  });

/** Each command, with the settings that it is timed on.
 * @type {(input: Input) => [string, string][]} */
const commands = ({ edits, portfolio }) => [
  ...(portfolio ? [] : edits).map((edit) => /** @type {[string, string]} */ (["pca", edit])),
  ["risk", ""],
  ["value", portfolio ? "" : "portfolio=annuities"],
  ["scores", ""],
  ["bayes", ""],
  ["validate", ""],
];

/** @type {(input: Input, time: (command: string, settings: string) => number) => string} */
const throughCommands = (input, time) =>
  listed(
    commands(input)
      .filter(([command]) => !(input.portfolio && command === "scores"))
      .map(([command, edit]) => [
        command === "pca" ? `pca ${edit}` : command,
        time(command, `${input.settings ?? ""}&${edit}`),
      ]),
  );

/** @type {(site: string) => Promise<void>} */
export async function sizes(site) {
  for (const input of inputs()) {
    const { name, yields, portfolio, targets = [] } = input;
    const { times, figures } = await throughTabs(site, input);
    for (const [work, target] of targets) {
      const ms = new Map(times).get(work) ?? NaN;
      row(`${name}, in the page: ${work}`, `${round(ms)} ms`, `${round(target)} ms`, ms <= target);
    }
    row(`${name}: page, ms`, listed(times));
    row(`${name}: single file, ms`, listed((await throughTabs(SINGLE_FILE, input)).times));
    row(`${name}: embeds, ms`, await throughEmbeds(site, input, figures));
    const files = [...(portfolio ? ["--portfolio", portfolio] : []), ...(yields ? [yields] : [])];
    row(
      `${name}: command line, ms`,
      throughCommands(
        input,
        (command, settings) => timeCli([command, "--settings", settings, ...files], { runs: 3 }).ms,
      ),
    );
    const held = portfolio ? `&portfolio=${portfolio}` : "";
    row(
      `${name}: Python, ms`,
      throughCommands(
        input,
        (command, settings) =>
          python("scripts/benchmarks/timing.py", "package", command, settings + held, yields ?? "").ms,
      ),
    );
  }
  const longest = Math.max(0, ...longTasks);
  row(
    "longest main-thread task in all of those",
    longest ? `${round(longest)} ms` : "under 50 ms",
    "200 ms",
    longest <= 200,
  );
}
