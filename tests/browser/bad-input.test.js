import assert from "node:assert/strict";
import { assertLoadings, report } from "./support/expected.js";
import { browserTest } from "./support/harness.js";
import { controlWorkers } from "./support/workers.js";

/** Settings, and what the message must name. */
const MISTAKES = {
  factors: [
    ["resamples=0", /resamples/i],
    ["resamples=lots", /lots/],
    ["resamples=100001", /100,?000/],
    ["block=5000", /618/],
    ["blok=5", /blok/],
    ["tenors=10Y", /tenors/],
    ["tenors=2Y,9Y,10Y", /9Y/],
    ["from=2024-09-23", /changes|dates/],
    ["from=2020-01-01&to=2010-01-01", /between from and to/],
    ["from=2020-13-45", /2020-13-45/],
    ["factors=9", /factors/i],
    ["matrix=%E0%A4%A", /matrix/i],
    ["matrix=<img src=x>", /<img src=x>/],
    ["%%%&&==", /setting/i],
  ],
  hedge: [
    ["dv01=10Y:much", /much/],
    ["dv01=3M:10,1Y:-10&tenors=1Y..30Y", /3M/],
    ["hedge=4Y,10Y", /4Y/],
    ["hedge=10Y,10Y,30Y", /10Y/],
  ],
  bayes: [
    ["months=240", /effective|months/],
    ["views=10Y:1@3..2", /view/i],
    ["views=nonsense", /nonsense/],
    ["transform=log&tenors=1M,3M,1Y,10Y", /Shift them first/],
  ],
};

for (const [tab, mistakes] of Object.entries(MISTAKES)) {
  browserTest(`on the ${tab} tab, a bad setting is named and the last good result stays`, async (reader) => {
    await reader.open(`tab=${tab}`);
    const [name] = await reader.figureNames();
    const good = await reader.figure(name);
    for (const [settings, cause] of mistakes) {
      await reader.navigate(`tab=${tab}&${settings}`);
      assert.match(await reader.alerts(), cause, settings);
      const { title, traces, isStale } = await reader.glance(name);
      assert.deepEqual({ title, traces, isStale }, { title: good.title, traces: good.traces, isStale: true }, settings);
      await reader.navigate(`tab=${tab}`);
      assert.equal(await reader.alerts(), "", `after ${settings}`);
    }
  });
}

browserTest("a typed mistake is explained beside its field, and is never clamped", async (reader) => {
  await reader.open();
  await reader.type("block-value", "9999");
  await reader.settled();
  assert.match(await reader.alerts(), /618/);
  assert.match(await reader.text(".control:has([name=block]) .error"), /618/);
  assert.equal(await reader.value("block-value"), "9999");
  await reader.type("block-value", "10");
  assertLoadings(await reader.figure("loadings"), report("pca", "block=10"));
  assert.equal(await reader.alerts(), "");
});

browserTest("a window longer than the sample is named", async (reader) => {
  await reader.open("window=9000");
  assert.match(await reader.alerted(), /window.*6,?181|6,?181.*window/is);
  assertLoadings(await reader.figure("loadings"), report("pca"));
});

browserTest("a link that is mangled from the start says why, and can be reset", async (reader) => {
  for (const [settings, cause] of [
    ["tab=nowhere", /nowhere/],
    ["theme=pink", /pink/],
    ["embed=pie", /pie/],
    ["resamples=5%2", /resamples/i],
  ]) {
    await reader.open(settings);
    assert.match(await reader.alerts(), cause);
  }
  await reader.press("Reset the settings");
  assertLoadings(await reader.figure("loadings"), report("pca"));
});

browserTest("an export that a bad setting stops adds no second alert", async (reader) => {
  await controlWorkers(reader);
  await reader.open();
  await reader.allDrawn();
  await reader.navigate("block=9999");
  await reader.alerted();
  await reader.settled();
  // Nothing on the page shows when the export is refused. A refusal that came after the next setting would be news.
  const refusal = await reader.page.evaluateHandle(() => ({
    heard: new Promise((heard) => {
      for (const worker of window.workers) worker.addEventListener("message", () => heard());
    }),
  }));
  await reader.press("CSV", "[data-figure=loadings]");
  await refusal.evaluate(({ heard }) => heard);
  await reader.navigate("block=10");
  assert.equal(await reader.alerts(), "");
});

browserTest("a decimal comma in a DV01 is read, and not dropped", async (reader) => {
  await reader.open("tab=hedge");
  await reader.type("dv01-10Y-value", "1,5");
  assert.equal((await reader.figure("dv01")).traces[0].y[5], 1500);
});
