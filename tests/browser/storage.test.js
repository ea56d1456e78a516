import assert from "node:assert/strict";
import { assertLoadings, report } from "./support/expected.js";
import { yieldsFile } from "./support/files.js";
import { browserTest } from "./support/harness.js";
import { until } from "./support/reader.js";

const file = yieldsFile("swaps.csv");
const expected = report("pca", "", file);

async function assertAsksForFile(reader) {
  assert.match(await reader.alerts(), new RegExp(`${expected.data}.*swaps\\.csv`));
  assert.equal(await reader.has("#figures :is(table, .stats b, .plot svg)"), false);
  assert.doesNotMatch(await reader.text("#figures"), /\d%/);
}

browserTest("loaded data survive a reload, are offered by a plain link, and can be forgotten", async (reader) => {
  await reader.open();
  await reader.choose(file);
  assert.equal(await reader.setting("data"), expected.data);
  await reader.reload();
  assertLoadings(await reader.figure("loadings"), expected);

  await reader.open();
  assertLoadings(await reader.figure("loadings"), report("pca"));
  await reader.press("Open swaps.csv");
  assertLoadings(await reader.figure("loadings"), expected);

  await reader.tab("data");
  await reader.press("Forget my data");
  await reader.press("Delete all");
  await reader.showing(report("pca").data);
  await until("the offer to go", async () => (await reader.text()).includes("Nothing is stored"));
  await reader.untilUnstored(expected.data);
  await reader.open(`data=${expected.data}&file=swaps.csv`);
  await assertAsksForFile(reader);
});

browserTest("a link on absent data names the file, and shows no numbers until it is dropped", async (reader) => {
  await reader.open();
  await reader.allDrawn();
  await reader.navigate(`data=${expected.data}&file=swaps.csv&block=3`);
  await assertAsksForFile(reader);
  await reader.choose(file);
  assert.equal(await reader.alerts(), "");
  assertLoadings(await reader.figure("loadings"), report("pca", "block=3", file));
});

browserTest("other data under the file name that a link asks for are called other data", async (reader) => {
  await reader.open(`data=${expected.data}&file=swaps.csv`);
  await reader.choose(yieldsFile("swaps.csv", 2));
  assert.match(await reader.alerts(), /not the data/);
  assert.notEqual(await reader.setting("data"), expected.data);
});

const WITHOUT_STORAGE = {
  denied: (page) =>
    page.evaluateOnNewDocument(() => {
      const get = () => {
        throw new DOMException("Access is denied.", "SecurityError");
      };
      for (const name of ["indexedDB", "localStorage", "caches"]) Object.defineProperty(window, name, { get });
      Object.defineProperty(navigator, "serviceWorker", { get });
    }),
  async full(page, origin) {
    await (await page.createCDPSession()).send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  },
};

for (const [state, arrange] of Object.entries(WITHOUT_STORAGE)) {
  browserTest(
    `where storage is ${state}, data load and the page says that they will not last`,
    async (reader, { site }) => {
      await arrange(reader.page, new URL(site.url).origin);
      await reader.open();
      assert.equal(await reader.alerts(), "");
      await reader.choose(file);
      assert.match(await reader.alerts(), /gone after a reload/);
      assertLoadings(await reader.figure("loadings"), expected);
      await reader.reload();
      await assertAsksForFile(reader);
    },
  );
}
