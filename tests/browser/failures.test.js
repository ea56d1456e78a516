import assert from "node:assert/strict";
import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { assertLoadings, report } from "./support/expected.js";
import { yieldsFile } from "./support/files.js";
import { browserTest, copyOfSite } from "./support/harness.js";
import { controlWorkers } from "./support/workers.js";

browserTest("workers that die silently in a run are replaced", async (reader) => {
  const workers = await controlWorkers(reader);
  await reader.open();
  await reader.allDrawn();
  await workers.hold();
  await reader.type("block-value", "30");
  await reader.waitFor("progress[value]");
  await reader.page.evaluate(() => window.workers.forEach((worker) => worker.terminate()));
  assertLoadings(await reader.figure("loadings"), report("pca", "block=30"));
});

browserTest("workers that keep failing give a message, and the run can be tried again", async (reader) => {
  await controlWorkers(reader);
  await reader.open();
  await reader.allDrawn();
  await reader.page.evaluate(() => {
    window.doomed = true;
    window.workers.forEach((worker) => worker.crash());
  });
  await (await reader.control("block")).press("ArrowRight");
  assert.match(await reader.alerted(), /failed/);
  await reader.choose(yieldsFile());
  assert.match(await reader.alerts(), /^A worker stopped/m);
  await reader.page.evaluate(() => (window.doomed = false));
  await reader.press("Run again");
  assertLoadings(await reader.figure("loadings"), report("pca", "block=22"));
});

browserTest("a browser without wasm SIMD gets a plain message", async (reader) => {
  // No current browser can turn SIMD off, so this one is made to reject the vector type, 0x7b.
  await reader.page.evaluateOnNewDocument(
    () => (WebAssembly.validate = (bytes) => !new Uint8Array(bytes).includes(0x7b)),
  );
  await reader.open();
  assert.match(await reader.alerts(), /SIMD/);
});

browserTest("a part of the site that cannot be fetched gives a message", async (reader, profile) => {
  const folder = copyOfSite();
  const { url } = await profile.host(folder);
  const app = readdirSync(folder).find((name) => name.startsWith("app-"));
  await reader.page.setCacheEnabled(false);
  for (const part of [`${app}/page.wasm`, `${app}/plotly.js`, "snapshot.parquet"]) {
    renameSync(join(folder, part), join(folder, "hidden"));
    await reader.open("", url);
    assert.match(await reader.alerts(), /reload the page/i, part);
    renameSync(join(folder, "hidden"), join(folder, part));
  }
});
