// The figures that show what PCA does, and those that turn it into signals.

import assert from "node:assert/strict";
import { assertCells, assertClose, commandLine, parseShown, report } from "./support/expected.js";
import { browserTest } from "./support/harness.js";
import { until } from "./support/reader.js";

browserTest("the first screen says what this is, and holds the loadings and their sliders", async (reader) => {
  await reader.open();
  assert.match(await reader.text("#opening"), /How a yield curve moves[^]*principal component/);
  for (const selector of ["[data-figure=loadings] .plot", "[name=resamples]", "[name=block]"])
    assert.ok((await (await reader.page.$(selector)).boundingBox()).y < 700, selector);
  assert.doesNotMatch(await reader.text("[data-figure=loadings]"), /cosine|Band −/);
});

browserTest("the sliders change the refits and the blocks that are drawn", async (reader) => {
  const drawn = async (name) => (await reader.figure("loadings")).traces.find((trace) => trace.name === name).y;
  const blockDays = () =>
    reader.page.$eval("[data-figure=loadings] .plot", ({ data }) => {
      const [from, to] = data.find(({ name }) => name === "Block").x;
      return (new Date(to) - new Date(from)) / 86_400_000;
    });
  await reader.open();
  const before = await drawn("Refits");
  await reader.type("resamples-value", "600");
  assert.notDeepEqual(await drawn("Refits"), before);
  assert.ok(Math.abs((await blockDays()) - 30) < 6);
  await reader.type("block-value", "250");
  await drawn("Block");
  assert.ok(Math.abs((await blockDays()) - 365) < 10);
});

browserTest("the contents lead to a figure, and follow the reader", async (reader) => {
  await reader.open();
  await reader.allDrawn();
  await reader.press("Scores without", ".contents");
  await until("the mark to follow", async () => (await reader.text(".contents [aria-current]")).startsWith("Scores"));
  assert.equal(await reader.page.evaluate(() => document.activeElement.dataset.figure), "scores");
});

browserTest("history goes to an event, plays, and stops", async (reader) => {
  await reader.open();
  await reader.figure("history");
  await reader.press("2022");
  const { title, text, tables } = await reader.figure("history");
  assert.match(title, /30 Dec 2021 to 30 Dec 2022/);
  assert.match(text, /Level\s*Higher[^]*Slope\s*Flatter/);
  assert.ok(await reader.page.$("[data-figure=history] .hm image"), "the heat map is still drawn");
  const { "2021-12-30, %": start, "Their sum, %": sum, ...columns } = tables["The move"];
  const moved = (tenor) =>
    ["Level", "Slope", "Curvature"].reduce((total, name) => total + parseShown(columns[`${name}, bp`][tenor]), 0);
  start.forEach((level, tenor) =>
    assert.ok(Math.abs(parseShown(level) + moved(tenor) / 100 - parseShown(sum[tenor])) < 0.01),
  );

  await reader.press("Play");
  await until("the date to move", async () => (await reader.glance("history")).title !== title);
  await until("the end", async () => (await reader.text(".when > button")) === "Play");
  assert.match((await reader.figure("history")).title, /24 Sep 2024/);
});

browserTest("a reader who asks for less motion gets a slide show", async (reader) => {
  await reader.page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  await reader.open("embed=history&when=0");
  await reader.press("Play");
  await until("a step", async () => (await reader.value("when-value")) !== "0");
  await reader.press("Pause");
  assert.equal(Number(await reader.value("when-value")) % 4, 0);
});

browserTest("a drag in the cloud turns the axis to the first component", async (reader) => {
  const { loadings, shares } = report("pca", "tenors=2Y,10Y&matrix=covariance");
  await reader.open("embed=cloud&tenors=2Y,10Y");
  assert.match((await reader.figure("cloud")).title, /Turn it/);
  const { x, y } = await (await reader.page.$(".plot")).boundingBox();
  const centre = await reader.page.$eval(".plot", ({ layout }) => layout.meta);
  await reader.page.mouse.move(x + centre.x, y + centre.y - 100);
  await reader.page.mouse.down();
  await reader.page.mouse.move(x + centre.x + 100 * loadings[0][0], y + centre.y - 100 * loadings[0][1], { steps: 6 });
  await reader.page.mouse.up();
  const { title } = await reader.figure("cloud");
  assert.match(title, /That is the first component/);
  assert.ok(Math.abs(parseFloat(title.match(/[\d.]+%/)[0]) - 100 * shares[0]) < 0.15, title);
  assert.ok(await reader.settingOnceItHas("angle", "4"));
});

browserTest("the scores that download are the command line's", async (reader) => {
  const rows = (text) =>
    text
      .trim()
      .split("\n")
      .map((row) => row.split(",").map((cell) => (isNaN(cell) ? cell : Number(cell))));
  await reader.open("history=window");
  await reader.figure("scores");
  assertClose(
    rows((await reader.download("Download the scores")).text),
    rows(commandLine("scores", "--settings", "history=window")),
  );
});

browserTest("a ranked butterfly can be chosen, and a cost takes its earnings", async (reader) => {
  const { butterflies } = report("risk");
  await reader.open();
  const [ranking] = Object.values((await reader.figure("rich-cheap")).tables);
  assertCells(
    ranking["Z-score"],
    butterflies.slice(0, 5).map(({ z }) => z),
  );
  await reader.press(`Show ${butterflies[1].tenors.join("/")}`);
  await reader.type("cost-value", "3");
  const { traces, tables } = await reader.figure("rich-cheap");
  assertCells(tables["Factor-neutral butterfly"]["DV01 weight"], butterflies[1].weights);
  const total = (name) => traces.find((trace) => trace.name === name).y.at(-1);
  const trades = Number((await reader.text("[data-figure=rich-cheap] .stats")).match(/of (\d+) trades/)[1]);
  assertClose(total("Before costs") - total("After costs"), 3 * trades);
});
