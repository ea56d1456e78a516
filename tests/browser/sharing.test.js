import assert from "node:assert/strict";
import { assertClose, assertLoadings, assertTicket, report } from "./support/expected.js";
import { browserTest } from "./support/harness.js";

browserTest("a copied link gives the same numbers in a new tab, and on the command line", async (reader, profile) => {
  await reader.open("tab=hedge");
  await reader.drag("dv01-7Y", 0.25);
  await reader.type("seed", "9");
  const { tables } = await reader.figure("ticket");
  const link = await reader.copy("Copy link");
  const [, shownSettings] = (await reader.text("footer pre")).match(/eigencurve pca --settings '(.*)'/);

  const recipient = await profile.newTab();
  await recipient.page.goto(link);
  await recipient.settled();
  const ticket = await recipient.figure("ticket");
  assert.deepEqual(ticket.tables, tables);
  assertTicket(ticket, report("pca", link));
  assertClose(report("pca", shownSettings).hedge, report("pca", link).hedge);
});

browserTest("the URL is right after a six-second drag, and history steps by gesture", async (reader) => {
  await reader.open();
  const moveTo = await reader.grab("block");
  // Chromium ignores writes to the URL after 200 quick ones.
  for (let move = 0, end = Date.now() + 6000; move < 300 || Date.now() < end; move++)
    await moveTo(0.5 + 0.4 * Math.sin(move));
  await moveTo(0.3);
  await reader.page.mouse.up();
  const block = await reader.value("block-value");
  assert.equal(await reader.setting("block"), block);
  const resamples = await reader.drag("resamples", 0.1);

  for (const [steps, settings] of [
    [-1, `block=${block}`],
    [-1, ""],
    [1, `block=${block}`],
    [1, `block=${block}&resamples=${resamples}`],
  ]) {
    await reader.travel(steps);
    assertLoadings(await reader.figure("loadings"), report("pca", settings));
  }
  assert.deepEqual([await reader.value("block-value"), await reader.value("resamples-value")], [block, resamples]);
});

browserTest("the URL is right after a key is held on a slider", async (reader) => {
  await reader.open("block=1");
  await (await reader.control("block")).focus();
  for (let repeat = 0; repeat < 240; repeat++) await reader.page.keyboard.down("ArrowRight");
  await reader.page.keyboard.up("ArrowRight");
  await reader.settingOnceItHas("block", "241");
});

browserTest("every kind of slider follows the URL, each time that it changes", async (reader) => {
  const cases = [
    ["factors", { resamples: "900", block: "73", factors: "2", scrub: "40" }],
    ["hedge", { "dv01-10Y": "1.1", slope: "1.5" }],
    ["bayes", { months: "6" }],
  ];
  for (const [tab, values] of cases) {
    const shown = async () =>
      Object.fromEntries(
        await Promise.all(Object.keys(values).map(async (name) => [name, await reader.value(`${name}-value`)])),
      );
    await reader.open(`tab=${tab}`);
    const defaults = await shown();
    for (let round = 0; round < 2; round++) {
      await reader.navigate(`tab=${tab}&${new URLSearchParams(values)}`.replace("dv01-10Y=", "dv01=10Y:"));
      assert.deepEqual(await shown(), values);
      await reader.navigate(`tab=${tab}`);
      assert.deepEqual(await shown(), defaults);
    }
  }
});
