// The main flows in WebKit, the engine of Safari and of browsers on an iPhone.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../../scripts/server.js";
import { ROOT, report } from "./support/expected.js";
import { yieldsFile } from "./support/files.js";
import { PATIENCE, Reader, TABS, until } from "./support/reader.js";
import { WebKit, needsWebKit } from "./support/webkit.js";

const DIST = join(ROOT, "dist");
const ENTER = "\uE007";

describe("in WebKit", { ...needsWebKit, timeout: 5 * PATIENCE }, () => {
  const browser = new WebKit();
  const reader = new Reader(browser);
  let site;

  before(async () => {
    site = await serve(DIST);
    await browser.start();
  });
  after(async () => {
    await browser.stop();
    site.server.close().closeAllConnections();
  });

  /** The chart of the factors plots every loading of this `pca` report, and both edges of its bands. */
  async function assertPlotted({ loadings, bootstrap }) {
    const plotted = (await reader.figure("loadings")).traces.flatMap(({ y }) => y);
    const expected = [loadings, bootstrap.loading_low, bootstrap.loading_high].flat(2);
    assert.deepEqual(
      expected.filter((value) => !plotted.some((y) => Math.abs(y - value) < 1e-8)),
      [],
    );
    assert.equal(await reader.alerts(), "");
  }

  test("the page opens with the command line's factors, and a slider changes their bands", async () => {
    await reader.open("", site.url);
    await assertPlotted(report("pca"));
    await browser.drag("input[name=resamples]", 0.7);
    const resamples = await until("the slider's value in the URL", () => reader.setting("resamples"));
    await assertPlotted(report("pca", `resamples=${resamples}`));
  });

  test("every tab draws its charts", async () => {
    await reader.open("portfolio=desk", site.url);
    for (const tab of TABS) {
      await browser.sendKeys(`#tab-${tab}`, ENTER);
      await reader.waitFor(`#tab-${tab}[aria-selected=true]`);
      await reader.allDrawn();
      assert.ok(await reader.has("figure[data-figure] svg .trace path"), `${tab} has no chart`);
      assert.doesNotMatch(await reader.text("main"), /\b(NaN|undefined|Infinity)\b/, tab);
      assert.equal(await reader.alerts(), "", tab);
    }
  });

  test("a file of yields is read, and is still there after a reload", async () => {
    const file = yieldsFile();
    const expected = report("pca", "", file);
    await reader.open("", site.url);
    await browser.sendKeys("input[type=file]", file);
    await reader.settingOnceItHas("data", expected.data);
    await assertPlotted(expected);
    await until("the file to be stored", () => browser.evaluate(async () => (await eigencurve.storedList()) !== "[]"));
    await reader.reload();
    await assertPlotted(expected);
  });

  test("each theme has its own background", async () => {
    const channels = async (theme) => {
      await reader.open(`theme=${theme}`, site.url);
      const colour = await browser.$eval("body", (body) => getComputedStyle(body).backgroundColor);
      assert.match(colour, /^rgb\(/);
      return colour.match(/\d+/g).map(Number);
    };
    assert.ok(Math.max(...(await channels("dark"))) < 64);
    assert.ok(Math.min(...(await channels("light"))) > 192);
  });

  test("the single file opens from disk", async () => {
    await reader.open("", pathToFileURL(join(DIST, "eigencurve.html")).href);
    await assertPlotted(report("pca"));
  });
});
