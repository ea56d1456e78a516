import assert from "node:assert/strict";
import {
  assertCells,
  assertClose,
  assertLoadings,
  needsShared,
  percent,
  report,
  shared,
  sharedJson,
} from "./support/expected.js";
import { browserTest } from "./support/harness.js";
import { figureSelector, until } from "./support/reader.js";

browserTest("the page opens on the snapshot's factors", needsShared, async (reader) => {
  const { result } = sharedJson("reference/cases/pca_estimated.json");
  await reader.open();
  assertLoadings(await reader.figure("loadings"), result);
  assertClose((await reader.figure("scree")).traces[0].y, percent(result.shares));
  assert.deepEqual(Object.keys((await reader.figure("curves")).tables["Yields, %"]).slice(1), result.curve_dates);
  assertClose(
    (await reader.figure("shocks")).traces.map((trace) => trace.y.at(-1)),
    result.rolling_shock_last,
  );
  assertCells((await reader.figure("reconstruction")).tables["Error at each tenor"]["RMSE ratio"], result.rmse_ratio);
});

browserTest("the book's file and settings give every printed digit", needsShared, async (reader) => {
  const printed = [
    "6,226",
    "82.32%",
    "12.32%",
    "3.14%",
    "97.79%",
    "81.3–83.3%",
    "11.5–13.1%",
    "2.8–3.5%",
    "1.000, 1.000, 0.999",
  ];
  await reader.open();
  await reader.choose(shared("files/fred_macro.parquet"));
  await reader.figure("book");
  await reader.press("Apply the book's settings");
  assert.deepEqual((await reader.figure("book")).tables["The book and this page"]["This page"], printed);
  assertLoadings(await reader.figure("loadings"), sharedJson("reference/expected/pca_book.json").result);
});

for (const name of ["resamples", "block", "factors"]) {
  browserTest(`the ${name} slider follows the pointer, the keyboard and its field`, async (reader) => {
    await reader.open();
    const seen = new Set([await reader.value(`${name}-value`)]);
    const assertMoved = async () => {
      const figure = await reader.figure("loadings");
      const value = await reader.value(`${name}-value`);
      assert.ok(!seen.has(value), `${name} did not leave ${value}`);
      seen.add(value);
      assertLoadings(figure, report("pca", `${name}=${value}`));
      await until("the URL", async () => (await reader.setting(name)) === value);
    };
    await reader.drag(name, 0.65);
    await assertMoved();
    await (await reader.control(name)).press("ArrowRight");
    await assertMoved();
    await reader.type(`${name}-value`, { resamples: "1234", block: "300", factors: "2" }[name]);
    await assertMoved();
  });
}

browserTest("a slider shows a typed value, and widens to fit it", async (reader) => {
  await reader.open("resamples=1000&block=400");
  assert.deepEqual([await reader.value("resamples"), await reader.value("block")], ["3", "400"]);
});

browserTest("a burst of changes ends on the last, in view and out of it", async (reader) => {
  await reader.open();
  const scree = await reader.figure("scree");
  await reader.figure("loadings");
  for (const name of ["resamples", "block"]) {
    const moveTo = await reader.grab(name);
    for (const fraction of [0.9, 0.1, 0.8, 0.2, 0.4]) await moveTo(fraction, 6);
    await reader.page.mouse.up();
  }
  await reader.settled();
  const expected = report(
    "pca",
    `resamples=${await reader.value("resamples-value")}&block=${await reader.value("block-value")}`,
  );
  assertLoadings(await reader.glance("loadings"), expected);
  const {
    share_low: [low],
    share_high: [high],
  } = expected.bootstrap;
  assertCells(
    (await reader.figure("book")).tables["The book and this page"]["This page"][5].replace("%", "").split("–"),
    percent([low, high]),
  );
  assert.deepEqual((await reader.figure("scree")).traces, scree.traces);
});

browserTest("the folded settings reach the fit, and a reset undoes them", async (reader) => {
  await reader.open();
  await reader.select("matrix", "covariance");
  await reader.select("freq", "weekly");
  await reader.type("tenors", "2Y,5Y,7Y,10Y,30Y");
  await reader.type("seed", "7");
  assertLoadings(
    await reader.figure("loadings"),
    report("pca", "matrix=covariance&freq=weekly&tenors=2Y,5Y,7Y,10Y,30Y&seed=7"),
  );
  await reader.press("Reset the settings");
  assertLoadings(await reader.figure("loadings"), report("pca"));
});

browserTest("the scrubber shows the loadings of the window that it is on", async (reader) => {
  await reader.open();
  await reader.figure("rolling");
  await (await reader.control("scrub")).press("Home");
  const { tables, traces } = await reader.figure("rolling");
  const [name, shown] = Object.entries(tables).find(([name]) => name.startsWith("Loadings"));
  const lastDay = new Date(`${name.split(" to ")[1]} UTC`).toISOString().slice(0, 10);
  const first = report("pca", `to=${lastDay}`);
  assert.equal(first.sample.changes, 504);
  assertCells(shown.Level, first.loadings[0]);
  // A narrow pane draws only the points that shape the line, and those include its extremes.
  const shares = percent(report("risk").rolling_shares.map(([level]) => level));
  const drawn = traces[0].y.filter((share) => share !== null);
  assert.ok(drawn.every((share) => shares.some((known) => Math.abs(known - share) < 1e-4)));
  assertClose([Math.min(...drawn), Math.max(...drawn)], [Math.min(...shares), Math.max(...shares)]);
});

browserTest("axes hold still in a drag, and fit again when it ends", async (reader) => {
  // From wide bands to narrow ones, since an axis does give way to data that would leave it.
  await reader.open("block=252");
  // By then another engine has taken over from the one that drew this figure.
  await reader.allDrawn();
  const before = await reader.figure("loadings");
  await (
    await reader.grab("block")
  )(0, 5);
  const during = await reader.figure("loadings");
  assert.notDeepEqual(during.traces, before.traces);
  assert.deepEqual(during.ranges, before.ranges);
  await reader.page.mouse.up();
  await until(
    "the axes to fit",
    async () => JSON.stringify((await reader.figure("loadings")).ranges) !== JSON.stringify(before.ranges),
  );
});

browserTest("zoom survives an update, until a double click", async (reader) => {
  await reader.open();
  await reader.allDrawn();
  const whole = await reader.figure("shocks");
  const across = async () => String((await reader.glance("shocks")).ranges.xaxis);
  const middle = async () => (await reader.page.$(`${figureSelector("shocks")} .nsewdrag`)).clickablePoint();
  const { x, y } = await middle();
  await reader.page.mouse.move(x, y);
  await reader.page.mouse.down();
  await reader.page.mouse.move(x + 150, y, { steps: 5 });
  await reader.page.mouse.up();
  await until("the zoom", async () => (await across()) !== String(whole.ranges.xaxis));
  const zoomed = await across();

  await reader.select("matrix", "covariance");
  await reader.allDrawn();
  assert.notDeepEqual((await reader.figure("shocks")).traces, whole.traces);
  assert.equal(await across(), zoomed);
  // Two clicks count as one only if they are close in time, which a loaded machine can spoil.
  await until("the zoom to end", async () => {
    const { x, y } = await middle();
    await reader.page.mouse.click(x, y, { count: 2 });
    return (await across()) === String(whole.ranges.xaxis);
  });
});

browserTest("100,000 resamples on the page's workers equal the command line's", async (reader) => {
  await reader.open("resamples=100000");
  assertLoadings(await reader.figure("loadings"), report("pca", "resamples=100000"));
});

browserTest("each update is measured from its input", async (reader) => {
  await reader.open();
  const slider = await reader.control("block");
  for (let presses = 0; presses < 3; presses++) {
    const pressed = await slider.evaluateHandle((slider) => ({
      at: new Promise((seen) => slider.addEventListener("input", (event) => seen(event.timeStamp))),
    }));
    await slider.press("ArrowRight");
    const at = await pressed.evaluate(({ at }) => at);
    await until("a measure", () =>
      reader.page.evaluate(
        (at) => performance.getEntriesByName("update", "measure").some(({ startTime }) => startTime === at),
        at,
      ),
    );
  }
});
