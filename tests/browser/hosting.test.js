import assert from "node:assert/strict";
import { readFileSync, readdirSync, renameSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "node:test";
import { assertLoadings, assertStresses, commandLine, report } from "./support/expected.js";
import { newFile, newFolder, yieldsFile } from "./support/files.js";
import { DIST, browserTest, copyOfSite } from "./support/harness.js";
import { until } from "./support/reader.js";

const readyForOffline = (reader) =>
  until("the service worker", () =>
    reader.page.evaluate(() => navigator.serviceWorker.controller?.state === "activated"),
  );

async function assertEverythingWorks(reader) {
  const file = yieldsFile();
  assertLoadings(await reader.figure("loadings"), report("pca"));
  await reader.choose(file);
  assertLoadings(await reader.figure("loadings"), report("pca", "", file));
  await reader.tab("bayes");
  assertStresses(await reader.figure("stresses"), report("bayes", "", file));
}

let rewrites = 0;

/** A server dates a file to the second, so a rewritten one is dated later to be sure that it counts as new. */
function postdate(path) {
  const later = new Date(Date.now() + 5000 * ++rewrites);
  utimesSync(path, later, later);
}

/** Replaces the site in `folder` with what a build of changed code would give, and returns its new `app-` folder. */
function publishNextBuild(folder, next = "app-0123456789") {
  const old = readdirSync(folder).find((name) => name.startsWith("app-"));
  renameSync(join(folder, old), join(folder, next));
  writeFileSync(join(folder, next, "page.js"), "\nwindow.isNextBuild = true;", { flag: "a" });
  for (const path of ["index.html", "companion.html", "sw.js"].map((name) => join(folder, name))) {
    writeFileSync(path, readFileSync(path, "utf8").replaceAll(old, next));
    postdate(path);
  }
  return next;
}

browserTest("the site works under a subpath, and then with the server stopped", async (reader, profile) => {
  const root = newFolder();
  copyOfSite(join(root, "books", "chapter 14"));
  const { url, sent, stop } = await profile.host(root);
  await reader.open("", `${url}books/chapter%2014/`);
  await readyForOffline(reader);
  assert.deepEqual(
    sent.filter((path) => !path.startsWith("/books/chapter%2014/")),
    [],
  );

  await stop();
  await (await reader.page.createCDPSession()).send("Network.clearBrowserCache");
  await reader.reload();
  await assertEverythingWorks(reader);
  await reader.page.goto(`${url}books/chapter%2014/companion.html`);
  const embed = await reader.inside(await reader.page.$("iframe[src*=loadings]"));
  await embed.settled();
  assertLoadings(await embed.figure("loadings"), report("pca"));
});

browserTest("an update never mixes two builds, and the new one works offline", async (reader, profile) => {
  const folder = copyOfSite();
  const { url, stop } = await profile.host(folder);
  await reader.open("", url);
  await readyForOffline(reader);
  const next = publishNextBuild(folder);

  const later = await profile.newTab();
  const assertRunsNextBuild = async () => {
    const fetched = await later.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.deepEqual([...new Set(fetched.flatMap((name) => name.match(/app-\w+/) ?? []))], [next]);
    assert.equal(await later.page.evaluate(() => window.isNextBuild), true);
  };
  const takeover = await reader.page.evaluateHandle(() => ({
    done: new Promise((done) => (navigator.serviceWorker.oncontrollerchange = () => done())),
  }));
  await later.open("", url);
  await assertRunsNextBuild();
  await takeover.evaluate(({ done }) => done);
  await readyForOffline(later);

  await stop();
  await (await later.page.createCDPSession()).send("Network.clearBrowserCache");
  await later.reload();
  await assertEverythingWorks(later);
  await assertRunsNextBuild();
  // The first tab has yet to fetch its own build's file reader, which the server no longer has.
  await reader.page.bringToFront();
  await assertEverythingWorks(reader);
  assert.equal(await reader.page.evaluate(() => window.isNextBuild), undefined);
});

browserTest("an update that fails to install does not cost an open tab its build", async (reader, profile) => {
  const folder = copyOfSite();
  const { url } = await profile.host(folder);
  await reader.open("", url);
  await readyForOffline(reader);
  /** Gives the state that the new service worker ends in. */
  const update = () =>
    reader.page.evaluate(async () => {
      const { installing: worker } = await (await navigator.serviceWorker.ready).update();
      while (!["activated", "redundant"].includes(worker.state)) await new Promise((on) => (worker.onstatechange = on));
      return worker.state;
    });

  const part = join(folder, publishNextBuild(folder, "app-0000000001"), "files.wasm");
  renameSync(part, join(folder, "hidden"));
  assert.equal(await update(), "redundant");
  renameSync(join(folder, "hidden"), part);
  publishNextBuild(folder, "app-0000000002");
  assert.equal(await update(), "activated");
  await assertEverythingWorks(reader);
});

browserTest("a cache that is full does not fail a good fetch", async (reader, { site }) => {
  await reader.open();
  await readyForOffline(reader);
  const session = await reader.page.createCDPSession();
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize: 1 });
  await reader.reload();
  assertLoadings(await reader.figure("loadings"), report("pca"));
});

browserTest(
  "a site owner's own snapshot replaces the bundled one, also for a returning reader",
  async (reader, profile) => {
    const folder = copyOfSite();
    const file = yieldsFile();
    const { url } = await profile.host(folder);
    await reader.open("", url);
    await readyForOffline(reader);
    commandLine(
      "data",
      "--out",
      join(folder, "snapshot.parquet"),
      "--name",
      "Our swap curve",
      "--settings",
      "from=2000-01-01&block=4",
      file,
    );
    postdate(join(folder, "snapshot.parquet"));
    await reader.reload();
    assertLoadings(await reader.figure("loadings"), report("pca", "from=2000-01-01&block=4", file));
    assert.match(await reader.text(), /Our swap curve/);
  },
);

browserTest("the first load is at most 1.1 MB gzipped", async (reader, { site }) => {
  // The first screen must draw without the whole engine. With no service worker, all else that is sent is its load.
  await reader.page.evaluateOnNewDocument(() => {
    delete Navigator.prototype.serviceWorker;
    const { fetch } = globalThis;
    globalThis.fetch = (address) => (String(address).endsWith("engine.wasm") ? new Promise(() => {}) : fetch(address));
  });
  await reader.open();
  assertLoadings(await reader.glance("loadings"), report("pca"));
  await reader.type("block-value", "5");
  await reader.settled();
  assertLoadings(await reader.glance("loadings"), report("pca", "block=5"));
  assert.ok(site.sent.some((path) => path.endsWith(".wasm")));
  const sizes = site.sent.map((path) => gzipSync(readFileSync(join(DIST, path.replace(/\/$/, "/index.html")))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total <= 1_100_000, `${total} bytes: ${site.sent.map((path, at) => `${path} ${sizes[at]}`).join(", ")}`);
});

test("the single file is at most 5 MB", () => {
  const { size } = statSync(join(DIST, "eigencurve.html"));
  assert.ok(size <= 5_000_000, `${size} bytes`);
});

browserTest(
  "the guided reading alone stores the site, and offline the downloads work or say why",
  async (reader, { site }) => {
    await reader.page.goto(`${site.url}companion.html`);
    await readyForOffline(reader);
    await site.stop();
    await reader.open();
    assert.match((await reader.download("Licences")).text, /plotly/);
    await reader.press("Eigencurve in one offline file");
    assert.match(await reader.alerted(), /could not be downloaded/);
  },
);

browserTest(
  "the page says how old its data are, and a link notices when they have changed",
  async (reader, profile) => {
    const folder = copyOfSite();
    const { url } = await profile.host(folder);
    await reader.open("block=5", url);
    assert.match(await reader.text(".source"), /24 Sep 2024, \d+ years ago/);
    const link = await reader.copy("Copy link");
    await reader.open(link.split("#")[1], url);
    assert.doesNotMatch(await reader.text(".source"), /have changed/);

    const longer = newFile(
      "longer.csv",
      `${commandLine("data")}2024-09-25${commandLine("data").trim().split("\n").at(-2).slice(10)}\n`,
    );
    const opening = "from=2000-01-01&tenors=1Y,2Y,3Y,5Y,7Y,10Y,20Y,30Y";
    commandLine("data", "--settings", opening, "--out", join(folder, "snapshot.parquet"), longer);
    postdate(join(folder, "snapshot.parquet"));
    await reader.reload();
    assert.match(await reader.text(".source"), /have changed since this link was made, when they ended on 24 Sep 2024/);
    await reader.press("End on that date");
    assertLoadings(await reader.figure("loadings"), report("pca", "block=5"));
  },
);

browserTest("the opening text needs no script", async (reader, { site }) => {
  await reader.page.setJavaScriptEnabled(false);
  await reader.page.goto(site.url);
  assert.match(await reader.page.content(), /og:description" content="Interest rates/);
  assert.ok((await (await reader.page.$("#opening h1")).boundingBox()).y < 200);
});

browserTest("the single file copies no path of this computer", async (reader) => {
  await reader.open("block=5", `file://${join(DIST, "eigencurve.html")}`);
  await reader.page.evaluate(() => (navigator.clipboard.writeText = async (text) => (globalThis.copied = text)));
  for (const label of ["Copy link", "Copy embed code"]) {
    await reader.press(label);
    await until("the reason", async () =>
      (await reader.alerts()).includes(label === "Copy link" ? "no address" : "beside"),
    );
    const copied = await reader.page.evaluate(() => globalThis.copied);
    assert.ok(copied.includes("block=5") && !copied.includes("file:") && !copied.includes(DIST), copied);
  }
});
