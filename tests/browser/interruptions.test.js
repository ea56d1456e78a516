// Runs and exports that are cancelled or overtaken.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { assertLoadings, assertStresses, commandLine, report } from "./support/expected.js";
import { yieldsFile } from "./support/files.js";
import { browserTest } from "./support/harness.js";
import { until } from "./support/reader.js";
import { controlWorkers } from "./support/workers.js";

const PROGRESS = "[role=status] progress[value]";

/** Opens the page, and then holds whatever it runs next. */
async function openAndHold(reader, settings) {
  const workers = await controlWorkers(reader);
  await reader.open(settings);
  await reader.allDrawn();
  await workers.hold();
  return workers;
}

async function cancelABayesianRun(reader) {
  const workers = await openAndHold(reader, "tab=bayes");
  const { title } = await reader.figure("headline");
  await reader.type("seed", "7");
  await reader.press("Cancel", "[role=status]");
  assert.match(await reader.alerted(), /cancelled/);
  await reader.waitFor("body:not(:has(progress)) main[aria-busy=false]");
  await workers.release();
  return title;
}

browserTest("a long run shows progress, and is dropped when the slider moves", async (reader) => {
  const workers = await openAndHold(reader, "");
  await reader.figure("loadings");
  const slider = await reader.control("resamples");
  await slider.press("End");
  await reader.waitFor(`main[aria-busy=true] ~ ${PROGRESS}`);
  assert.equal(await reader.value("resamples-value"), "100000");
  assert.ok((await reader.glance("loadings")).isStale);
  await slider.press("Home");
  await workers.release();
  await reader.waitFor("[data-figure=loadings]:not(.stale)");
  assertLoadings(await reader.glance("loadings"), report("pca", "resamples=100"));
  assert.equal(await reader.has("progress"), false);
});

browserTest("a cancelled run keeps the last result, dimmed, and the next one works", async (reader) => {
  const title = await cancelABayesianRun(reader);
  const kept = await reader.glance("headline");
  assert.deepEqual([kept.title, kept.isStale], [title, true]);
  await reader.type("seed", "8");
  assertStresses(await reader.figure("stresses"), report("bayes", "seed=8"));
  assert.equal(await reader.alerts(), "");
});

browserTest("after Cancel, a download is of the page, and another tab does not restart the run", async (reader) => {
  const title = await cancelABayesianRun(reader);
  await reader.tab("data");
  await reader.tab("bayes");
  assert.match(await reader.alerts(), /cancelled/);
  assert.equal((await reader.glance("headline")).title, title);
  const { text } = await reader.download("Download the stressed curves");
  assert.equal(text, commandLine("bayes", "--stresses-out", "-"));
});

browserTest("Print also works after a cancelled run", async (reader) => {
  await cancelABayesianRun(reader);
  await reader.page.evaluate(() => (window.print = () => (window.printed = true)));
  await reader.press("Print");
  await until("the print dialog", () => reader.page.evaluate(() => window.printed));
});

browserTest("a cancelled export saves nothing, and says so", async (reader, { downloads }) => {
  const workers = await openAndHold(reader, "");
  await reader.press("Every table");
  await reader.press("Cancel", "[role=status]");
  assert.match(await reader.alerted(), /export was cancelled/);
  await workers.release();
  assert.match((await reader.download("JSON: pca")).name, /\.json$/);
  assert.deepEqual(readdirSync(downloads), []);
});

browserTest("a file dropped during an export is opened, and the export is saved", async (reader) => {
  const file = yieldsFile();
  const workers = await openAndHold(reader, "");
  await reader.press("JSON: risk");
  await reader.waitFor(PROGRESS);
  await reader.drop(file);
  await reader.settingOnceItHas("data", report("pca", "", file).data);
  await workers.release();
  assert.deepEqual(JSON.parse((await reader.saved()).text), report("risk"));
  assertLoadings(await reader.figure("loadings"), report("pca", "", file));
});

browserTest("an export and a change of settings each get their own results", async (reader) => {
  const views = "views=10Y:1@300..320bp";
  const workers = await openAndHold(reader, `tab=bayes&${views}`);
  await reader.press("Every table");
  await reader.waitFor(PROGRESS);
  await reader.type("seed", "7");
  await workers.release();
  await reader.saved();
  assertStresses(await reader.figure("stresses"), report("bayes", `${views}&seed=7`));
  const { tables } = await reader.figure("headline");
  assert.ok(Object.values(tables)[0]["Without the views"]);
  await reader.page.reload();
  await reader.settled();
  assert.deepEqual(tables, (await reader.figure("headline")).tables);
});

browserTest("the walk-forward test shows progress, and can be cancelled", async (reader) => {
  await openAndHold(reader, "tab=hedge");
  await reader.figure("backtest");
  await reader.select("history", "window");
  await reader.waitFor(PROGRESS);
  await reader.press("Cancel", "[role=status]");
  assert.match(await reader.alerted(), /cancelled/);
});

browserTest("errors go with their cause", async (reader) => {
  await reader.open("tab=hedge");
  const movesOn = [() => reader.press("Bullet"), () => reader.press("Reset"), () => reader.tab("factors")];
  for (const moveOn of [...movesOn, () => reader.choose(yieldsFile())]) {
    await reader.tab("hedge");
    await reader.type("ladder", "nonsense");
    await reader.press("Use this ladder");
    await reader.type("block-value", "many");
    await until("both errors", async () => (await reader.alerts()).split("\n").length === 2);
    await moveOn();
    await until("the errors to go", async () => (await reader.alerts()) === "");
  }
});
