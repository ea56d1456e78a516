// Where expected numbers come from, other than the page, and how they are compared.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const COMMAND = join(resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target"), "debug/eigencurve");

export const shared = (path = "") => join(ROOT, "../shared", path);
export const sharedJson = (path) => JSON.parse(readFileSync(shared(path), "utf8"));
/** Options for a test that reads `../shared`. In CI it runs regardless, and so fails without that folder. */
export const needsShared = { skip: !existsSync(shared()) && !process.env.CI && "../shared is absent" };

export const commandLine = (...args) =>
  execFileSync(COMMAND, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
export const report = (command, settings = "", ...files) =>
  JSON.parse(commandLine(command, "--json", "--settings", settings, ...files));

/** Equal in shape and text, and in numbers up to the rounding that differs between wasm and native code. */
export function assertClose(actual, expected, path = "value") {
  if (typeof expected === "number") {
    const isClose = typeof actual === "number" && Math.abs(actual - expected) <= 1e-8 * Math.max(1, Math.abs(expected));
    assert.ok(isClose, `${path} is ${actual}, not ${expected}`);
  } else if (expected && typeof expected === "object") {
    assert.deepEqual(Object.keys(actual), Object.keys(expected), `${path} has other entries`);
    for (const key of Object.keys(expected)) assertClose(actual[key], expected[key], `${path}.${key}`);
  } else {
    assert.equal(actual, expected, path);
  }
}

const AMOUNT = /([−-]?\d[\d,]*(\.\d+)?)(m\b|bn\b)?/g;
const SMALL_AMOUNT = /\$([\d.]*\d)(?![\d.]*[kmb])/g;
const THOUSANDS = { m: 1e3, bn: 1e6 };
export const parseShown = (text) => Number(text.replace("−", "-").replaceAll(",", ""));

/** Whether `value` rounds to the number as it is printed. */
export function roundsTo(value, printed) {
  const decimals = printed.split(".")[1]?.length ?? 0;
  return Math.abs(parseShown(printed) - value) <= 0.5 * 10 ** -decimals + 1e-9;
}

/** Each cell shows its value, to the last digit printed. */
export function assertCells(cells, values) {
  assert.ok(
    cells.length === values.length && cells.every((cell, row) => roundsTo(values[row], cell)),
    `${cells.join(" ")} does not show ${values.join(" ")}`,
  );
}

/** The sentence gives each of these values somewhere. Those of money are in thousands. */
export function assertMentions(sentence, ...values) {
  for (const value of values)
    assert.ok(
      [...sentence.matchAll(AMOUNT)].some(([, printed, , suffix]) =>
        roundsTo(value / (THOUSANDS[suffix] ?? 1), printed),
      ) || [...sentence.matchAll(SMALL_AMOUNT)].some(([, printed]) => roundsTo(1000 * value, printed)),
      `"${sentence}" does not give ${value}`,
    );
}

export const percent = (fractions) => fractions.map((fraction) => 100 * fraction);

/** The words, the table and the chart of `loadings` all show this `pca` report. */
export function assertLoadings({ title, tables, traces }, { loadings, shares, bootstrap }) {
  const kept = percent(shares.slice(0, loadings.length));
  assertMentions(
    title,
    kept.reduce((sum, share) => sum + share),
  );
  assertCells(tables["Shares of variance"]["Share, %"], kept);
  assertCells(tables["Shares of variance"]["Low, %"], percent(bootstrap.share_low));
  assertCells(tables["Shares of variance"]["High, %"], percent(bootstrap.share_high));
  const bands = traces.filter((trace) => trace.name === "95% band");
  const lines = traces.filter((trace) => trace.name !== "95% band");
  loadings.forEach((loading, k) => {
    assertClose(lines[k].y, loading, `plotted loading ${k + 1}`);
    assertClose(
      bands[k].y,
      [...bootstrap.loading_high[k], ...bootstrap.loading_low[k].toReversed()],
      `plotted band ${k + 1}`,
    );
  });
}

/** The `ticket` shows the hedge of this `pca` report. */
export function assertTicket({ tables }, { hedge }) {
  const trades = tables["What to trade"];
  assert.deepEqual(trades.Leg, hedge.legs);
  assertCells(trades["DV01, thousand"], hedge.positions);
  assertCells(trades.Low, hedge.position_low);
  assertCells(trades.High, hedge.position_high);
}

/** The `stresses` figure shows this `bayes` report. */
export function assertStresses({ tables, traces }, { envelope }) {
  assertCells(tables["Stressed curves, %"]["Envelope up"], envelope.up);
  assertClose(
    traces.find((trace) => trace.name === "Bayesian envelope").y,
    [...envelope.up, ...envelope.down.toReversed()],
    "plotted envelope",
  );
}
