// The main flows, in each browser, on the site and from the single file.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import readWorkbook from "read-excel-file/node";
import { assertClose, assertLoadings, assertStresses, assertTicket, report } from "./support/expected.js";
import { newFile, yieldsFile } from "./support/files.js";
import { DIST, browserTest } from "./support/harness.js";
import { launchChromium, launchFirefox } from "./support/launch.js";

/** Alone in its folder, so that it can lean on no other file. */
const singleFile = (contents = readFileSync(join(DIST, "eigencurve.html"))) =>
  pathToFileURL(newFile("eigencurve.html", contents)).href;

async function mainFlows(reader, url) {
  await reader.open("", url);
  const settings = `resamples=${await reader.drag("resamples", 0.7)}`;
  assertLoadings(await reader.figure("loadings"), report("pca", settings));

  await reader.tab("hedge");
  await reader.press("Barbell");
  await reader.type("dv01-10Y-value", "-2");
  const ticket = await reader.figure("ticket");
  assertTicket(ticket, report("pca", `${settings}&dv01=${await reader.settingOnceItHas("dv01", "10Y:-2")}`));
  await reader.press("Reset the settings");

  await reader.tab("bayes");
  assertStresses(await reader.figure("stresses"), report("bayes"));
  assertClose(JSON.parse((await reader.download("JSON: bayes")).text), report("bayes"));
  assert.match((await reader.download("SVG", "[data-figure=stresses]")).text, /^<svg/);
  assert.equal((await reader.download("PNG", "[data-figure=stresses]")).bytes.toString("latin1", 1, 4), "PNG");

  const file = yieldsFile();
  await reader.tab("data");
  await reader.choose(file);
  assert.equal((await reader.figure("coverage")).tables.Coverage.Values[0], "360");
  const [about] = await readWorkbook((await reader.download("Every table")).bytes);
  assert.match(about.data.join(), /yields\.csv/);

  await reader.tab("factors");
  await reader.reload();
  assertLoadings(await reader.figure("loadings"), report("pca", "", file));
  assert.equal(await reader.alerts(), "");
}

for (const [name, launch] of [
  ["Chromium", launchChromium],
  ["Firefox", launchFirefox],
]) {
  browserTest(`the main flows work in ${name}`, { launch }, (reader, { site }) => mainFlows(reader, site.url));

  browserTest(
    `the main flows work in ${name} from the single file, with no request`,
    { launch },
    (reader, { origins }) => {
      origins.clear();
      return mainFlows(reader, singleFile());
    },
  );
}

browserTest("the single file that the page offers opens from disk", async (reader) => {
  await reader.open();
  await reader.open("", singleFile((await reader.download("Eigencurve in one offline file")).bytes));
  assertLoadings(await reader.figure("loadings"), report("pca"));
  assert.match((await reader.download("Licences")).text, /plotly/);
});

browserTest("index.html opened from disk points to the single file", async (reader) => {
  await reader.open("block=5", pathToFileURL(join(DIST, "index.html")).href);
  await Promise.all([reader.page.waitForNavigation(), reader.press("eigencurve.html", "[role=alert]")]);
  await reader.settled();
  assertLoadings(await reader.figure("loadings"), report("pca", "block=5"));
});
