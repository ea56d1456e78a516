// scripts/refresh, against a stand-in for the Treasury's site. It needs no browser.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { COMMAND, ROOT, report } from "./support/expected.js";
import { delimited, newFile } from "./support/files.js";

const BUNDLED = join(ROOT, "data/snapshot.parquet");
const bundledBytes = readFileSync(BUNDLED);
const bundled = report("data", "", BUNDLED);
const EARLIER = "an earlier file";

const label = (years) => (years < 1 ? `"${Math.round(12 * years)} Mo"` : `"${years} Yr"`);
const monthFirst = (date) => `${date.slice(5, 7)}/${date.slice(8)}/${date.slice(0, 4)}`;

/** `[date, ...yields]`: the snapshot's own days, then made-up weekdays up to `last`. */
function daysUpTo(last) {
  const days = bundled.dates.map((date, row) => [date, ...bundled.yields[row]]);
  const day = new Date(bundled.dates.at(-1));
  while (day.setUTCDate(day.getUTCDate() + 1) <= Date.parse(last)) {
    const date = day.toJSON().slice(0, 10);
    const yields = bundled.maturities.map((years) => Number((4 + Math.sin(days.length / 40 + years) / 2).toFixed(2)));
    if (day.getUTCDay() % 6 !== 0 && !date.endsWith("-01-01")) days.push([date, ...yields]);
  }
  return days;
}

/** The rows of each year's file from 2024, as the Treasury lays them out: the labels, then the newest day. */
function yearlyFiles(last) {
  const files = {};
  for (const [date, ...yields] of daysUpTo(last).toReversed()) {
    if (date < "2024") break;
    files[date.slice(0, 4)] ??= [["Date", ...bundled.maturities.map(label)]];
    files[date.slice(0, 4)].push([monthFirst(date), ...yields.map((value) => value.toFixed(2))]);
  }
  return files;
}

/** Runs the script over an earlier file. A year's reply is its rows, its text, or a function of the response. */
async function refresh(replies, today, ...options) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const reply = replies[url.split("/")[1]];
    if (reply === undefined) response.writeHead(404).end("Not found");
    else if (typeof reply === "function") reply(response);
    else response.end(Array.isArray(reply) ? delimited(reply) : reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const out = newFile("snapshot.parquet", EARLIER);
  const address = `http://127.0.0.1:${server.address().port}`;
  const args = [out, "--address", address, ...(today ? ["--today", today] : []), ...options];
  const env = { ...process.env, EIGENCURVE: COMMAND };
  const outcome = await new Promise((ended) =>
    execFile(join(ROOT, "scripts/refresh"), args, { env }, (error, stdout, stderr) =>
      ended({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
  server.close();
  assert.deepEqual(readdirSync(dirname(out)), ["snapshot.parquet"]);
  assert.ok(readFileSync(BUNDLED).equals(bundledBytes), "the bundled snapshot changed");
  return { ...outcome, out, asked };
}

/** The script wrote every day up to `last`, and what the bundled snapshot says of itself. */
function assertWrote({ code, stderr, out }, last) {
  assert.equal(code, 0, stderr);
  const { dates, yields, source } = report("data", "", out);
  assert.deepEqual(
    dates.map((date, row) => [date, ...yields[row]]),
    daysUpTo(last),
  );
  for (const key of ["name", "description", "opening", "quotes", "zero_coupon", "currency"])
    assert.equal(source[key], bundled.source[key], key);
}

test("a refresh adds the later days, and keeps the history, the name and the opening settings", async () => {
  const outcome = await refresh(yearlyFiles("2026-03-13"), "2026-03-15");
  assertWrote(outcome, "2026-03-13");
  assert.match(outcome.stdout, /ends on 2026-03-13\. New days: 381\./);
  assert.deepEqual(
    outcome.asked,
    [2024, 2025, 2026].map(
      (year) => `/${year}/all?type=daily_treasury_yield_curve&field_tdr_date_value=${year}&page&_format=csv`,
    ),
  );
});

test("a refresh runs to the clock's date unless it is given another", async () => {
  const today = new Date().toJSON().slice(0, 10);
  assertWrote(await refresh(yearlyFiles(today)), today);
});

test("a refresh with no new days writes the same yields", async () => {
  const outcome = await refresh(yearlyFiles("2024-09-24"), "2024-09-25");
  assertWrote(outcome, "2024-09-24");
  assert.match(outcome.stdout, /New days: 0\./);
});

test("a refresh reads a year of one day with its month first", async () => {
  assertWrote(await refresh(yearlyFiles("2025-01-02"), "2025-01-03"), "2025-01-02");
});

test("a refresh takes in a tenor that the Treasury adds", async () => {
  const files = yearlyFiles("2025-02-20");
  files[2025].forEach((row, at) => row.splice(2, 0, ['"1.5 Month"', "4.39"][at] ?? ""));
  const { out, stderr } = await refresh(files, "2025-02-20");
  assert.equal(stderr, "");
  const { maturities, yields } = report("data", "", out);
  assert.deepEqual(maturities, bundled.maturities.toSpliced(1, 0, 0.125));
  assert.deepEqual([yields.at(-2)[1], yields.at(-1)[1]], [null, 4.39]);
});

test("a refreshed snapshot can be refreshed, but not from files that end before it does", async () => {
  const { out } = await refresh(yearlyFiles("2025-02-20"), "2025-02-20");
  assertWrote(await refresh(yearlyFiles("2025-03-20"), "2025-03-20", "--snapshot", out), "2025-03-20");
  const { stderr } = await refresh(yearlyFiles("2025-02-19"), "2025-02-20", "--snapshot", out);
  assert.match(stderr, /lacks yields that the snapshot has for 2025-02-20/);
});

for (const [name, reply] of [
  ["a 404", undefined],
  ["an empty file", ""],
  ["labels alone", 'Date,"1 Mo","30 Yr"\n'],
]) {
  test(`a refresh accepts ${name} for a year that has not started`, async () => {
    assertWrote(await refresh({ ...yearlyFiles("2024-12-31"), 2025: reply }, "2025-01-02"), "2024-12-31");
  });
}

const whole = yearlyFiles("2026-03-13");
const hangUp = (response) =>
  response.writeHead(200).write(delimited(whole[2025].slice(0, -1)), () => response.destroy());

for (const [name, replies, message] of [
  [
    "a yield that contradicts the snapshot",
    { 2024: whole[2024].map((row) => (row[0] === "03/15/2024" ? row.with(-1, "9.99") : row)) },
    /two different 30Y yields for 2024-03-15.*9\.99/,
  ],
  ["a file that lacks a day of the snapshot", { 2024: whole[2024].slice(0, -1) }, /lacks yields .* 2024-01-02/],
  ["a file cut after a row", { 2025: whole[2025].slice(0, -10) }, /no yields between 2024-12-31 and 2025-01-16/],
  ["a file cut inside a row", { 2025: delimited(whole[2025]).slice(0, -30) }, /2025\.csv/],
  ["a download that breaks off", { 2025: hangUp }, /yields for 2025 could not be downloaded/],
  ["a web page", { 2025: "<!doctype html>\n<p>Back on 01/02/2025</p>" }, /for 2025 .* web page/],
  ["text that is no table", { 2025: "Access denied" }, /2025\.csv.*No dates/],
  ["a server's error", { 2026: (response) => response.writeHead(503).end() }, /for 2026 .*HTTP 503/],
  ["a 404 for a past year", { 2025: undefined }, /no yields for 2025/],
  ["a 404 for a year well under way", { 2026: undefined }, /no yields between 2025-12-31 and 2026-03-15/],
  ["another year's file", { 2025: whole[2024] }, /for 2025 holds 2024-01-02/],
  ["a file that lacks a tenor", { 2025: whole[2025].map((row) => row.slice(0, -1)) }, /no column for the 360-month/],
]) {
  test(`a refresh refuses ${name}, and writes nothing`, async () => {
    const { code, stderr, out } = await refresh({ ...whole, ...replies }, "2026-03-15");
    assert.equal(code, 1);
    assert.match(stderr, message);
    assert.equal(readFileSync(out, "utf8"), EARLIER);
  });
}

test("a refresh with a date that does not exist shows its usage, and downloads nothing", async () => {
  const { code, stderr, asked } = await refresh(whole, "2026-02-30");
  assert.deepEqual([code, asked], [1, []]);
  assert.match(stderr, /Usage/);
});
