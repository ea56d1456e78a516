// How closely the figures follow a control.

import { setTimeout as sleep } from "node:timers/promises";
import { bonds, inBrowser, quantile, round, row, settled } from "./tools.js";
import { SINGLE_FILE, change, drag, drop, everyFigure } from "./user.js";

/** @type {(site: string) => Promise<void>} */
export async function sliders(site) {
  /** @type {[string, string, string, string, number[]][]} */
  const cases = [
    ["resamples slider, 200 to 1,000", site, "loadings", "resamples", [0.12, 0.34]],
    ["block slider", site, "loadings", "block", [0.06, 0.5]],
    ["block slider, embed", `${site}#embed=loadings`, "loadings", "block", [0.06, 0.5]],
    ["block slider, single file", SINGLE_FILE, "loadings", "block", [0.06, 0.5]],
    ["DV01 slider", `${site}#tab=hedge`, "dv01", "dv01-10Y", [0.3, 0.8]],
    ["DV01 slider, walk-forward test in view", `${site}#tab=hedge`, "backtest", "dv01-10Y", [0.3, 0.8]],
    ["playground slider", `${site}#tab=hedge`, "playground", "slope", [0.1, 0.9]],
    ["history scrubber", site, "history", "when", [0.1, 0.9]],
    ["the cloud's axis", site, "cloud", "angle", [0.1, 0.9]],
    ["what-if slider, 10,000 bonds", `${site}#tab=portfolio`, "what-if", "pin-10Y", [0.1, 0.9]],
  ];
  const lags = [];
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
    const first = quantile(durations.slice(0, 10));
    lags.push(Math.round(10 * (first - quantile(durations.slice(10)))) / 10 || 0);
    const slow = quantile(durations, 0.95);
    row(
      `${work}, to the painted frame`,
      `median ${round(median)} ms, first ten ${round(first)} ms, 95th percentile ${round(slow)} ms; ${inputs - durations.length} of ${inputs} inputs dropped`,
      "median 25 ms",
      median <= 25,
    );
  }
  const lag = `median ${round(quantile(lags))} ms, from ${round(Math.min(...lags))} to ${round(Math.max(...lags))} ms`;
  row("what each slider's first ten moves take over its later ones", lag, "0 ms", quantile(lags) <= 0);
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
