import assert from "node:assert/strict";
import axe from "axe-core";
import { assertLoadings, assertMentions, report } from "./support/expected.js";
import { browserTest } from "./support/harness.js";
import { TABS, figureSelector, until } from "./support/reader.js";

const PHONE = { width: 390, height: 844, hasTouch: true, isMobile: true };

async function assertAccessible({ page }, where) {
  await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => {
    await Promise.allSettled(document.getAnimations().map((fade) => fade.finished));
    // Preloading fetches the style sheet again, for rules that are not run here.
    return (await window.axe.run({ iframes: false, preload: false, resultTypes: ["violations"] })).violations;
  });
  const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    grave.map(
      ({ id, nodes }) =>
        `${where}: ${id}, ${nodes.length} times, first at ${nodes[0].html}: ${nodes[0].failureSummary}`,
    ),
    [],
  );
}

for (const theme of ["light", "dark"]) {
  browserTest(`axe finds nothing serious in the ${theme} theme`, async (reader, { site }) => {
    await reader.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: theme }]);
    for (const settings of [...TABS.map((tab) => `tab=${tab}`), "embed=dv01", "embed=stresses&draws=20&tab=mangled"]) {
      await reader.open(settings);
      await reader.allDrawn();
      assert.equal(await reader.page.evaluate(() => document.documentElement.dataset.theme), theme);
      await reader.page.$$eval("details", (folds) => folds.forEach((fold) => (fold.open = true)));
      await assertAccessible(reader, settings);
    }
    await reader.page.goto(`${site.url}companion.html`);
    await assertAccessible(reader, "companion.html");
  });
}

browserTest("the keyboard reaches tabs and sliders, which speak their values", async (reader) => {
  const { keyboard } = reader.page;
  const tabTo = (selector) =>
    until(selector, async () => (await reader.has(`${selector}:focus`)) || keyboard.press("Tab"));
  await reader.open();
  await tabTo("[role=tab]");
  await keyboard.press("ArrowRight");
  await reader.waitFor("[data-figure=dv01]");
  await keyboard.press("Home");
  await reader.waitFor("[data-figure=loadings]");
  await tabTo("[name=resamples]");
  await keyboard.press("Home");
  const { title } = await reader.figure("loadings");
  const spoken = await reader.page.accessibility.snapshot({ root: await reader.control("resamples") });
  assert.deepEqual([spoken.role, spoken.name], ["slider", "Resamples"]);
  assert.ok(await reader.has("[name=resamples][aria-valuetext='100 resamples']"));
  const alt = await reader.page.$eval(`${figureSelector("loadings")} [role=img]`, (chart) => chart.ariaLabel);
  assert.ok(alt.includes(title));
  assertMentions(alt, Math.max(...report("pca").loadings[0]));
});

browserTest("at 390 px no tab overflows sideways", async (reader) => {
  await reader.page.setViewport(PHONE);
  await reader.open();
  for (const tab of TABS) {
    await reader.page.tap(`#tab-${tab}`);
    await reader.waitFor(`#tab-${tab}[aria-selected=true]`);
    await reader.allDrawn();
    await reader.page.$$eval("details", (folds) => folds.forEach((fold) => (fold.open = true)));
    assert.deepEqual(
      await reader.page.evaluate(() => [innerWidth, document.documentElement.scrollWidth]),
      [390, 390],
      tab,
    );
  }
  await assertAccessible(reader, "a phone");
});

browserTest("a finger moves a slider, and scrolls the page from a chart", async (reader) => {
  const swipe = async (element, across, down) => {
    const { x, y } = await element.clickablePoint();
    const finger = await reader.page.touchscreen.touchStart(x, y);
    for (const part of [0.25, 0.5, 0.75, 1]) await finger.move(x + part * across, y + part * down);
    await finger.end();
  };
  await reader.page.setViewport(PHONE);
  await reader.open("resamples=3000");
  await swipe(await reader.control("resamples"), -50, 0);
  const resamples = await reader.value("resamples-value");
  assert.ok(resamples < 1000);
  assertLoadings(await reader.figure("loadings"), report("pca", `resamples=${resamples}`));

  const scrolled = () => reader.page.evaluate(() => scrollY);
  const before = await scrolled();
  await swipe(await reader.page.$(`${figureSelector("loadings")} .plot`), 0, -150);
  await until("the page to scroll", async () => (await scrolled()) > before + 50);
});
