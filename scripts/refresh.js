// Extends a snapshot with the US Treasury's yearly files. The command line does all the reading, merging and writing.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";

/** @typedef {{ source: { name: string }, maturities: number[], dates: string[], yields: (number | null)[][] }} Data */

const USAGE = "Usage: scripts/refresh OUT.parquet [--snapshot FILE] [--address URL] [--today YYYY-MM-DD]";
const TREASURY = "https://home.treasury.gov/resource-center/data-chart-center/interest-rates/daily-treasury-rates.csv";
/** In days. Weekends and holidays leave shorter gaps, so a longer one means that rows are missing. */
const LONGEST_GAP = 7;
/** In milliseconds, for one file. */
const PATIENCE = 120_000;
/** Until 13 January, a year's own dates do not show that the month comes first. */
const MONTH_FIRST = ["--settings", "dates=mdy"];

/** @type {(date: string) => number} */
const yearOf = (date) => Number(date.slice(0, 4));
/** @type {(from: string, to: string) => number} */
const daysBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / 86_400_000;

/** Runs `eigencurve data`, and returns what it prints.
 * @type {(...args: string[]) => string} */
function eigencurveData(...args) {
  const { error, status, stdout, stderr } = spawnSync(process.env.EIGENCURVE ?? "eigencurve", ["data", ...args], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (error) throw new Error(`The command line could not be run (${error.message}).`);
  if (status !== 0) throw new Error(stderr.trim().replace(/^error: /, ""));
  return stdout;
}

/** @type {(file: string) => Data} */
const read = (file) => JSON.parse(eigencurveData("--json", ...MONTH_FIRST, file));

/** The maturities, in years, that have a yield on a date.
 * @type {(data: Data, date: string) => number[]} */
function quotedOn({ maturities, dates, yields }, date) {
  const row = yields[dates.indexOf(date)];
  return row ? maturities.filter((_, column) => row[column] !== null) : [];
}

/** A year's file, or nothing if the Treasury has no rows for it.
 * @type {(address: string, year: number) => Promise<string | undefined>} */
async function download(address, year) {
  const url = `${address}/${year}/all?type=daily_treasury_yield_curve&field_tdr_date_value=${year}&page&_format=csv`;
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE) });
    const text = await response.text();
    if (response.status === 404) return undefined;
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    if (/^\s*</.test(text)) throw new Error("the reply is a web page, not a CSV file");
    return /^(Date,.*)?$/.test(text.trim()) ? undefined : text;
  } catch (error) {
    const { message, cause } = /** @type {Error & { cause?: Error }} */ (error);
    const why = cause?.message || message;
    throw new Error(`The yields for ${year} could not be downloaded from ${url} (${why}).`, { cause: error });
  }
}

/** A merge finds yields that differ from the snapshot's, but not those that are absent.
 * @type {(fresh: Data, year: number, snapshot: Data) => void} */
function checkYear(fresh, year, snapshot) {
  const stray = fresh.dates.find((date) => yearOf(date) !== year);
  if (stray) throw new Error(`The file for ${year} holds ${stray}, which is in another year.`);
  const lost = snapshot.dates
    .filter((date) => yearOf(date) === year)
    .find((date) => quotedOn(snapshot, date).some((maturity) => !quotedOn(fresh, date).includes(maturity)));
  if (lost) throw new Error(`The file for ${year} lacks yields that the snapshot has for ${lost}.`);
  const current = quotedOn(snapshot, snapshot.dates[snapshot.dates.length - 1]);
  const absent = current.find((maturity) => !fresh.maturities.includes(maturity));
  if (absent) throw new Error(`The file for ${year} has no column for the ${Math.round(12 * absent)}-month yield.`);
}

/** @type {(dates: string[]) => void} */
function checkUnbroken(dates) {
  const at = dates.findIndex((date, at) => at > 0 && daysBetween(dates[at - 1], date) > LONGEST_GAP);
  if (at > 0) throw new Error(`The files have no yields between ${dates[at - 1]} and ${dates[at]}.`);
}

/** Returns a sentence on what it wrote.
 * @type {(options: { out: string, snapshot: string, address: string, today: string }, scratch: string) => Promise<string>} */
async function refresh({ out, snapshot, address, today }, scratch) {
  const before = read(snapshot);
  const end = before.dates[before.dates.length - 1];
  const files = [snapshot];
  // The snapshot's last year is fetched too: it has later days, and the days in common show that it is the same curve.
  for (let year = yearOf(end); year <= yearOf(today); year++) {
    const text = await download(address, year);
    if (text) {
      const file = join(scratch, `${year}.csv`);
      writeFileSync(file, text);
      checkYear(read(file), year, before);
      files.push(file);
    } else if (year < yearOf(today) || year === yearOf(end)) {
      // Only a year that has just started may have none.
      throw new Error(`There are no yields for ${year} at ${address}.`);
    }
  }

  // The description and the opening settings pass through a merge, but the name does not.
  const merged = join(scratch, basename(snapshot));
  eigencurveData(...MONTH_FIRST, "--name", before.source.name, "--out", merged, ...files);
  const added = read(merged).dates.filter((date) => date > end);
  checkUnbroken([end, ...added, today]);
  // Written anew, so that the page does not list the days in common as rows that were dropped.
  eigencurveData("--out", out, merged);
  return `Wrote ${out}, which ends on ${added.at(-1) ?? end}. New days: ${added.length}.`;
}

const scratch = mkdtempSync(join(tmpdir(), "eigencurve-"));
try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { snapshot: { type: "string" }, address: { type: "string" }, today: { type: "string" } },
  });
  const { snapshot = "data/snapshot.parquet", address = TREASURY, today = new Date().toJSON().slice(0, 10) } = values;
  const [out] = positionals;
  const isDate = new Date(today).toJSON()?.slice(0, 10) === today;
  if (positionals.length !== 1 || !out.endsWith(".parquet") || !isDate) throw new Error(USAGE);
  console.log(await refresh({ out, snapshot, address, today }, scratch));
} catch (error) {
  console.error(`refresh: ${/** @type {Error} */ (error).message}\nNothing was written.`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true });
}
