// The keyboard, zoom, paper and pictures.

import assert from "node:assert/strict";
import { yieldsFile } from "./support/files.js";
import { browserTest } from "./support/harness.js";
import { launchFirefox } from "./support/launch.js";
import { until } from "./support/reader.js";

for (const [name, options] of [
  ["Chromium", {}],
  ["Firefox", { launch: launchFirefox }],
]) {
  browserTest(`an arrow moves Resamples by about a tenth in ${name}`, options, async (reader) => {
    await reader.open();
    await (await reader.control("resamples")).press("ArrowRight");
    await reader.settled();
    assert.equal(await reader.value("resamples-value"), "561");
  });
}

browserTest("a block past the slider's usual end can be stepped down and back up", async (reader) => {
  await reader.open("block=400");
  for (const [key, expected] of [
    ["ArrowLeft", "399"],
    ["ArrowLeft", "398"],
    ["ArrowRight", "399"],
    ["ArrowRight", "400"],
  ]) {
    await (await reader.control("block")).press(key);
    await reader.settled();
    assert.equal(await reader.value("block-value"), expected);
  }
});

browserTest("the focus stays near a fix, a Remove button and a reading menu", async (reader) => {
  const focusIsIn = (selector) =>
    until(`the focus in ${selector}`, () =>
      reader.page.evaluate((own) => document.activeElement.matches(`${own}, ${own} *`), selector),
    );
  await reader.open("block=9999");
  await reader.press("Use ", ".alerts");
  await reader.settled();
  await focusIsIn("article");
  await reader.open("tab=bayes&views=10Y:1@250..300bp");
  await reader.press("Remove");
  await reader.settled();
  await focusIsIn(".views");
  await reader.open();
  await reader.choose(yieldsFile());
  await (await reader.control("unit")).focus();
  await reader.select("unit", "bp");
  await until("the new reading", async () => (await reader.text(".source")).includes("basis points"));
  await focusIsIn("article");
});

browserTest("a zoom survives a slider, but not new dates or Reset", async (reader) => {
  const range = async () => (await reader.figure("shocks")).ranges.xaxis;
  const zoom = async () => {
    const whole = await range();
    const { x, y } = await (await reader.page.$("[data-figure=shocks] .plot")).boundingBox();
    await reader.page.mouse.move(x + 200, y + 70);
    await reader.page.mouse.down();
    await reader.page.mouse.move(x + 300, y + 72, { steps: 5 });
    await reader.page.mouse.up();
    return until("the zoom", async () => (await range())[0] !== whole[0] && range());
  };
  await reader.open();
  await reader.allDrawn();
  const whole = await range();
  const zoomed = await zoom();
  await reader.navigate("matrix=covariance");
  assert.deepEqual(await range(), zoomed);
  await reader.navigate("from=2015-01-01");
  assert.match((await range())[0], /^2015/);
  await reader.navigate("");
  await reader.allDrawn();
  await zoom();
  await reader.press("Reset the settings");
  await until("the whole range", async () => String(await range()) === String(whole));
});

browserTest("paper has the sliders' values, the tables that are unfolded, and the diagnostics", async (reader) => {
  await reader.open("tab=hedge&slope=1.5");
  await reader.allDrawn();
  await reader.page.$eval("[data-figure=scenarios] .more details", (details) => (details.open = true));
  await reader.page.emulateMediaType("print");
  const isPrinted = (selector) => reader.page.$eval(selector, (element) => element.checkVisibility());
  for (const selector of [
    "[name=slope-value]",
    "[name=block-value]",
    "[name=dv01-10Y-value]",
    "[data-figure=scenarios] .more table",
  ])
    assert.ok(await isPrinted(selector), selector);
  assert.match(await reader.text("[data-figure=scenarios]"), /Basel parallel up/);
  assert.ok(!(await isPrinted("[data-figure=dv01] .more table")) && !(await isPrinted("[name=slope]")));

  await reader.page.emulateMediaType("screen");
  await reader.open("tab=bayes");
  await reader.allDrawn();
  assert.ok(!(await isPrinted("[data-figure=checks] .plot")));
  await reader.page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.ok(await isPrinted("[data-figure=checks] .plot"));
});

browserTest("a picture's settings are readable, and stay inside it", async (reader) => {
  const ladder = [1, 2, 3, 5, 7, 10, 20, 30].map((years) => `${years}Y:${years}000.0625`).join(",");
  await reader.open(`tab=hedge&dv01=${ladder}&hedge=2Y,5Y,10Y,30Y&method=min-variance&matrix=covariance`);
  const { text } = await reader.download("SVG", "[data-figure=dv01]");
  assert.ok(text.includes("1Y,2Y,3Y") && !/%2C|%3A/.test(text));
  await reader.page.goto("about:blank");
  await reader.page.setContent(text);
  const overhang = await reader.page.$eval("svg", (svg) => {
    const rights = [...svg.querySelectorAll("text")].map((label) => label.getBoundingClientRect().right);
    return Math.max(...rights) - svg.getBoundingClientRect().right;
  });
  assert.ok(overhang <= 0, `${overhang} px`);
});
