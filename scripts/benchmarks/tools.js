// What the benchmarks share: inputs, the command line, the Python peers, and a browser.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { launchChromium } from "../../tests/browser/support/launch.js";

export const CLI = ".tools/cli/bin/eigencurve";
export const REFERENCE = "../shared/reference";
/** For a curve of 120 tenors. */
export const EVERY_LEG = `tenors=0.5Y..60Y&step=1&hedge=${Array.from({ length: 120 }, (_, leg) => `${(leg + 1) / 2}Y`)}`;

/** @type {(work: string, measured: string, target?: string, met?: boolean) => void} */
export function row(work, measured, target = "", met = undefined) {
  console.log(`| ${work} | ${measured} | ${target} | ${met === undefined ? "" : met ? "met" : "**missed**"} |`);
}

/** @type {(values: number[], share?: number) => number} */
export const quantile = (values, share = 0.5) =>
  values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];

/** @type {(value: number) => string} */
export const round = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** @type {(program: string, args: string[]) => string} */
export const output = (program, args) =>
  execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 30, stdio: ["ignore", "pipe", "pipe"] });

/** @type {(...args: string[]) => Record<string, any>} */
export const python = (...args) => JSON.parse(output(".tools/python/bin/python", ["-B", ...args]));

/** The whole process, from start to exit: its median milliseconds and its peak megabytes.
 * @type {(args: string[], options?: { oneCore?: boolean, runs?: number }) => { ms: number, mb: number }} */
export function timeCli(args, { oneCore = false, runs = 7 } = {}) {
  const { ms, mb } = python(
    "scripts/benchmarks/timing.py",
    "process",
    String(runs),
    oneCore ? "one" : "all",
    CLI,
    ...args,
  );
  return { ms, mb };
}

/** @type {(state: number) => () => number} */
const seeded = (state) => () => (state = (state * 48271) % 2147483647) / 2147483647;

/** A CSV of seeded daily yields: three mean-reverting shapes, and noise at each tenor.
 * @type {(dates: number, tenors: number, decimals?: number) => string} */
export function synthetic(dates, tenors, decimals = 4) {
  const path = `target/bench/${dates}x${tenors}.csv`;
  if (existsSync(path)) return path;
  const uniform = seeded(dates + tenors);
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const years =
    tenors > 12
      ? Array.from({ length: tenors }, (_, i) => (i + 1) / 2)
      : [2, 10, 30, 5, 1, 3, 7, 20, 15, 4, 25, 6].slice(0, tenors).sort((a, b) => a - b);
  let factors = [0, 0, 0];
  let noise = years.map(() => 0);
  const lines = Array.from({ length: dates }, (_, day) => {
    factors = factors.map((factor) => 0.999 * factor + 0.05 * normal());
    noise = noise.map((error) => 0.98 * error + 0.004 * normal());
    const curve = years.map(
      (t, i) => 6 + factors[0] + (factors[1] + (factors[2] * t) / 3) * Math.exp(-t / 6) + noise[i],
    );
    return `${new Date(Date.UTC(dates > 100_000 ? 2200 : 2024, 11, 31 - dates + day)).toISOString().slice(0, 10)},${curve.map((y) => y.toFixed(decimals))}`;
  });
  mkdirSync("target/bench", { recursive: true });
  writeFileSync(path, `date,${years.map((t) => `${t}Y`)}\n${lines.join("\n")}\n`);
  return path;
}

/** A CSV of seeded bonds that mature within thirty years of the snapshot's end. Every third has a price.
 * @type {(count: number) => string} */
export function bonds(count) {
  const path = `target/bench/${count}-bonds.csv`;
  const uniform = seeded(count);
  const lines = Array.from({ length: count }, (_, line) => {
    const maturity = new Date(Date.UTC(2026, 0, 2 + 10_400 * uniform())).toISOString().slice(0, 10);
    const price = line % 3 ? "" : (97 + 6 * uniform()).toFixed(3);
    return `Bond ${line},${maturity},${Math.ceil(48 * uniform()) / 8},${Math.round(70 * uniform() - 20)}000000,${price}`;
  });
  mkdirSync("target/bench", { recursive: true });
  writeFileSync(path, `Name,Maturity,Coupon,Notional,Price\n${lines.join("\n")}\n`);
  return path;
}

/** @type {(page: import("puppeteer-core").Page) => Promise<unknown>} */
export const settled = (page) => page.waitForSelector('main[aria-busy="false"]', { timeout: 600_000 });

/** Runs `use` on a page of a fresh browser.
 * @type {<T>(use: (page: import("puppeteer-core").Page) => Promise<T>) => Promise<T>} */
export async function inBrowser(use) {
  const browser = await launchChromium({ protocolTimeout: 600_000 });
  try {
    return await use((await browser.pages())[0]);
  } finally {
    await browser.close();
  }
}
