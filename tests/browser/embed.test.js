import assert from "node:assert/strict";
import { dirname } from "node:path";
import { assertLoadings, assertStresses, report } from "./support/expected.js";
import { newFile, yieldsFile } from "./support/files.js";
import { DIST, browserTest } from "./support/harness.js";
import { launchChromium } from "./support/launch.js";
import { TABS, until } from "./support/reader.js";

// Puppeteer can lose hold of frames that start at once in another process, so these stay in their host's.
const launch = () => launchChromium({ args: ["--disable-site-isolation-trials"] });

const embedCode = (reader, name) => reader.copy("Copy embed code", `[data-figure="${name}"]`);

/** Opens a page of another site that holds this markup, and returns its frames. */
async function openHost(reader, markup) {
  const html = `<!doctype html><link rel="icon" href="data:,"><body style="max-width: 760px">${markup}`;
  await reader.page.goto((await reader.profile.host(dirname(newFile("index.html", html)), "localhost")).url);
  return reader.page.$$("iframe");
}

/** Waits until the frame has a figure and is exactly as tall as its content, and returns the reader of it. */
async function fitted(reader, iframe) {
  const embed = await reader.inside(iframe);
  await embed.allDrawn();
  await until("the frame to fit", async () => {
    const content = await embed.frame.evaluate(() =>
      Math.ceil(document.documentElement.getBoundingClientRect().height),
    );
    return content === (await iframe.evaluate((iframe) => iframe.clientHeight));
  });
  assert.equal(await embed.alerts(), "");
  return embed;
}

const isDark = (reader) =>
  reader.frame.evaluate(() => Number(getComputedStyle(document.body).color.match(/\d+/)[0]) > 128);

browserTest(
  "the copied embed code works on another site, fits its frame and keeps its theme",
  { launch },
  async (reader) => {
    await reader.open("block=40&theme=dark");
    const [iframe] = await openHost(reader, await embedCode(reader, "loadings"));
    const embed = await fitted(reader, iframe);
    assertLoadings(await embed.figure("loadings"), report("pca", "block=40"));
    assert.deepEqual(await embed.frame.$$eval("[type=range]", (sliders) => sliders.map(({ name }) => name)), [
      "resamples",
      "block",
    ]);
    assert.equal(await isDark(embed), true);

    const height = (await iframe.boundingBox()).height;
    const steps = await reader.page.evaluate(() => history.length);
    await embed.frame.$eval("details summary", (summary) => summary.click());
    await fitted(reader, iframe);
    assert.ok((await iframe.boundingBox()).height > height);

    const block = await embed.drag("block", 0.3);
    assertLoadings(await embed.figure("loadings"), report("pca", `block=${block}`));
    await embed.settingOnceItHas("block", block);
    assert.equal(await reader.page.evaluate(() => history.length), steps);
    assert.match((await embed.download("CSV")).text, new RegExp(`block=${block}`));
    assert.equal(await embed.frame.evaluate(() => navigator.serviceWorker.getRegistration()), undefined);

    await embed.navigate("embed=loadings&block=5&theme=light");
    assert.equal(await isDark(embed), false);
    await reader.page.goto(await embed.frame.$eval("a[target=_blank]", (link) => link.href));
    await reader.settled();
    assertLoadings(await reader.figure("loadings"), report("pca", "block=5"));
    assert.ok(await reader.has("[role=tablist]"));
  },
);

browserTest("a stricter sandbox points to the single file, which works in it", { launch }, async (reader, { site }) => {
  const [iframe] = await openHost(
    reader,
    `<iframe sandbox="allow-scripts" width="760" height="800" src="${site.url}#embed=loadings&block=5"></iframe>`,
  );
  const embed = await reader.inside(iframe);
  assert.match(await embed.alerted(), /single file/);
  await embed.press("eigencurve.html", "[role=alert]");
  await until("the single file", () => embed.frame.url().includes("eigencurve.html"));
  await embed.allDrawn();
  assertLoadings(await embed.figure("loadings"), report("pca", "block=5"));
});

browserTest("every figure embeds alone, as it is on the page", { launch }, async (reader) => {
  const titles = new Map();
  await reader.open("portfolio=desk");
  for (const tab of TABS) {
    await reader.tab(tab);
    await reader.allDrawn();
    for (const name of await reader.figureNames()) titles.set(name, (await reader.glance(name)).title);
  }
  const promised =
    `curves loadings scree shocks reconstruction rolling block-length rich-cheap dv01 exposure backtest scenarios playground
    posterior-loadings posterior-variances stresses checks traces coverage
    portfolio period what-if volatility validation capital scores history cloud`.split(/\s+/);
  assert.deepEqual(
    promised.filter((name) => !titles.has(name)),
    [],
  );
  for (const [name, title] of titles) {
    await reader.open(`embed=${name}&portfolio=desk`);
    const figure = await reader.figure(name);
    assert.deepEqual(
      [await reader.figureNames(), figure.title, await reader.has("[role=tablist]")],
      [[name], title, false],
    );
    assert.ok(figure.traces.length > 0, name);
  }
});

browserTest("a page with six embeds gets each file in full once", { launch }, async (reader, profile) => {
  await reader.open();
  const code = await embedCode(reader, "loadings");
  // A server that this browser has not met, so that nothing is cached.
  const { url, sent } = await profile.host(DIST);
  const six = ["curves", "loadings", "scree", "dv01", "backtest", "stresses"].map((name) =>
    code.replace(profile.site.url, url).replace("=loadings", `=${name}`),
  );
  for (const iframe of await openHost(reader, six.join(""))) await fitted(reader, iframe);
  assert.ok(sent.some((path) => path.endsWith(".wasm")));
  assert.deepEqual(sent.toSorted(), [...new Set(sent)].sort());
});

browserTest("each figure of the guided reading loads and fits its frame", { launch }, async (reader, { site }) => {
  await reader.page.goto(`${site.url}companion.html`);
  const frames = await reader.page.$$("iframe");
  assert.ok(frames.length >= 6);
  for (const iframe of frames) {
    const embed = await fitted(reader, iframe);
    assert.deepEqual(await embed.figureNames(), [await embed.setting("embed")]);
  }
});

browserTest("a view can be added in an embed, and its code copied, in the sandbox", { launch }, async (reader) => {
  await reader.open("tab=bayes");
  const [iframe] = await openHost(reader, await embedCode(reader, "stresses"));
  const embed = await fitted(reader, iframe);
  await embed.type("view-low", "300");
  await embed.type("view-high", "340");
  await embed.press("Add the view");
  assertStresses(await embed.figure("stresses"), report("bayes", "views=10Y:1@300..340bp"));

  await embed.press("Copy embed code");
  await until("word that it was copied", async () => (await embed.text(".status")).includes("copied"));
  await reader.profile.context.overridePermissions(new URL(reader.page.url()).origin, ["clipboard-read"]);
  await reader.page.evaluate(() => focus());
  assert.match(await reader.page.evaluate(() => navigator.clipboard.readText()), /<iframe src=.*views=10Y/);
});

browserTest(
  "embed code on loaded data warns its author, and its reader gets the whole error",
  { launch },
  async (reader) => {
    await reader.open();
    await reader.choose(yieldsFile());
    const code = await embedCode(reader, "loadings");
    assert.match(await reader.alerted(), /only this browser has/);

    const [iframe] = await openHost(reader, code.replace(/data=\w+/, "data=0123456789ab"));
    const embed = await reader.inside(iframe);
    await embed.alerted();
    await until("the frame to show the whole error", () =>
      embed.frame.$eval(
        ".alerts",
        (own) => own.scrollHeight <= own.clientHeight && own.getBoundingClientRect().bottom <= innerHeight,
      ),
    );
  },
);

browserTest("the guided reading's butterfly reaches the playground", { launch }, async (reader, { site }) => {
  await reader.open();
  await reader.press("Take the guided reading");
  await until("the guided reading", () => reader.page.url() === `${site.url}companion.html`);
  const embed = await fitted(reader, await reader.page.waitForSelector('iframe[src*="playground"]'));
  assert.equal(await embed.value("dv01-5Y-value"), "5");
  assert.match((await embed.figure("playground")).title, /fully hedged it makes \$0$/);
  await embed.type("fourth-value", "2");
  assert.match((await embed.figure("playground")).title, /fully hedged it (loses|gains)/);
});
