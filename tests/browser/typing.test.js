// Real keys, pastes and touches.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { assertTicket, commandLine, report } from "./support/expected.js";
import { newFolder } from "./support/files.js";
import { browserTest } from "./support/harness.js";
import { launchFirefox } from "./support/launch.js";
import { TABS } from "./support/reader.js";

async function pasteOver(reader, name, text) {
  const field = await reader.control(name);
  await field.focus();
  await field.evaluate((field) => field.select());
  await reader.paste(text);
}

browserTest("a DV01 field reads numbers as people type and paste them", async (reader) => {
  await reader.open("tab=hedge&dv01=5Y:1");
  await reader.type("dv01-1Y-value", "1,500");
  await reader.type("dv01-2Y-value", "1,5");
  await pasteOver(reader, "dv01-3Y-value", "−1.91");
  await pasteOver(reader, "dv01-7Y-value", "(2.5)");
  await reader.type("dv01-10Y-value", "-0.05");
  assert.equal(await reader.settingOnceItHas("dv01", "10Y:-0.05"), "1Y:1500,2Y:1.5,3Y:-1.91,5Y:1,7Y:-2.5,10Y:-0.05");
  assert.equal(await reader.value("dv01-1Y-value"), "1500");

  await reader.type("dv01-20Y-value", "lots");
  assert.match(await reader.alerted(), /"lots" is not a number/);
  await reader.type("dv01-20Y-value", "2");
  await (await reader.control("dv01-20Y-value")).press("ArrowDown");
  await reader.type("resamples-value", "2,000");
  assert.equal(await reader.settingOnceItHas("resamples", "2000"), "2000");
  assert.ok(Number(await reader.value("dv01-20Y-value")) < 2);
  assert.equal(await reader.alerts(), "");
});

browserTest("a ladder pasted in dollars, with bills, is measured where it lies", async (reader) => {
  await reader.open("tab=hedge");
  await pasteOver(reader, "ladder", "Money book\t\t\n3M\t$5,000\t\n6M\t-$10,000\t\n1Y\t$5,000\t\nGrand Total\t$0\t\n");
  await reader.press("Use this ladder");
  await reader.press("They are not in thousands");
  await reader.type("hedge", "2Y/5Y 10Y");
  const tenors = "tenors=3M,6M,1Y,2Y,3Y,5Y,7Y,10Y,20Y,30Y";
  assertTicket(await reader.figure("ticket"), report("pca", `dv01=3M:5,6M:-10,1Y:5&hedge=2Y,5Y,10Y&${tenors}`));
  assert.match(await reader.text(".source"), /Added to the default tenors.*3M and 6M/);
});

for (const [browser, options] of [
  ["Chromium", {}],
  ["Firefox", { launch: launchFirefox }],
]) {
  browserTest(`a date can be typed digit by digit in ${browser}`, options, async (reader) => {
    await reader.open("tab=data");
    await (await reader.control("from")).focus();
    await reader.page.keyboard.type("06012010", { delay: 150 });
    assert.equal(await reader.settingOnceItHas("from", "2010"), "2010-06-01");
    assert.equal(await reader.value("from"), "2010-06-01");
    assert.match((await reader.figure("dropped")).text, /1 Jun 2010 to/);
  });
}

browserTest("on a phone a scroll that starts on a slider leaves it, and a drag or a tap moves it", async (reader) => {
  await reader.page.setViewport({ width: 390, height: 844, hasTouch: true, isMobile: true });
  await reader.open("tab=hedge");
  await reader.press("All settings");
  const swipe = async (name, fraction, across, down) => {
    const { x, y, width, height } = await (await reader.control(name)).boundingBox();
    const start = [x + fraction * width, y + height / 2];
    await reader.page.touchscreen.touchStart(...start);
    for (let step = 1; step <= 8 && (across || down); step++) {
      await reader.page.touchscreen.touchMove(start[0] + (across * step) / 8, start[1] + (down * step) / 8);
    }
    await reader.page.touchscreen.touchEnd();
    await pause(500);
    return Number(await reader.value(`${name}-value`));
  };
  for (const fraction of [0.85, 0.51]) assert.equal(await swipe("dv01-2Y", fraction, 3, -90), 0.25);
  assert.deepEqual([await reader.value("dv01-2Y"), await reader.setting("dv01")], ["0.25", null]);
  assert.ok((await swipe("dv01-2Y", 0.51, -40, 2)) < 0);
  assert.ok((await swipe("dv01-3Y", 0.9, 0, 0)) > 1);
  await reader.settingOnceItHas("dv01", "3Y");
});

browserTest("a bad print is named on every tab, and is one click from being kept", async (reader) => {
  const file = join(newFolder(), "typo.csv");
  writeFileSync(file, commandLine("data").replace(/^(2010-03-31(,[^,]*){10}),[^,]*/m, "$1,38.4"));
  await reader.open();
  await reader.choose(file);
  for (const tab of TABS) {
    await reader.tab(tab);
    assert.match(await reader.text(".source"), /Left out as suspect: 1 bad print \(38\.4 at 10Y on 2010-03-31\)/, tab);
  }
  await reader.tab("hedge");
  assertTicket(await reader.figure("ticket"), report("pca", "", file));
  assert.match((await reader.download("CSV", "[data-figure=ticket]")).text, /^# note: Left out as suspect/m);
  await reader.press("Keep them");
  assertTicket(await reader.figure("ticket"), report("pca", "suspects=keep", file));
});

browserTest("charts over time mark the years that are estimated", async (reader) => {
  await reader.open();
  assert.doesNotMatch(await reader.text(".source"), /gap|estimated/i);
  assert.match((await reader.figure("shocks")).text, /Partly estimated.*30Y is estimated from its neighbours/s);
  const spans = await reader.page.$eval("[data-figure=shocks] .plot", ({ layout }) =>
    layout.shapes.map(({ x0, x1 }) => [x0, x1]),
  );
  assert.deepEqual(spans, Array(3).fill(["2002-02-15", "2006-02-09"]));
});
