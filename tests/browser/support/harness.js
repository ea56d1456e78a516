// Gives each test a fresh browser profile and the built site on a server of its own.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { serve } from "../../../scripts/server.js";
import { ROOT } from "./expected.js";
import { newFolder } from "./files.js";
import { guard } from "./guard.js";
import { launchChromium } from "./launch.js";
import { PATIENCE, Reader } from "./reader.js";

export const DIST = join(ROOT, "dist");

export function copyOfSite(folder = newFolder()) {
  cpSync(DIST, folder, { recursive: true });
  return folder;
}

const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

class Profile {
  faults = [];
  origins = new Set();
  downloads = newFolder();
  #stops = [];

  async start(launch) {
    if (!browsers.has(launch)) browsers.set(launch, launch());
    this.context = await (
      await browsers.get(launch)
    ).createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: this.downloads } });
    this.site = await this.host(DIST);
  }

  /** Serves a folder until the test ends. `sent` lists the paths that went out in full. */
  async host(folder, hostname = "127.0.0.1") {
    const { server, url: address } = await serve(folder);
    const url = address.replace("127.0.0.1", hostname);
    const sent = [];
    server.on("request", (request, response) =>
      response.on("finish", () => response.statusCode === 200 && sent.push(request.url)),
    );
    const stop = () => new Promise((stopped) => server.close(stopped).closeAllConnections());
    this.origins.add(new URL(url).origin);
    this.#stops.push(stop);
    return { url, sent, stop };
  }

  async newTab() {
    const page = await this.context.newPage();
    page.setDefaultTimeout(PATIENCE);
    await guard(page, this.origins, this.faults);
    return new Reader(page, this);
  }

  async end() {
    await this.context?.close();
    await Promise.all(this.#stops.map((stop) => stop()));
  }
}

/** `browserTest(name, [options], async (reader, profile) => ...)`. The options are `skip` and `launch`. */
export function browserTest(name, ...rest) {
  const [body, { launch = launchChromium, skip } = {}] = rest.toReversed();
  test(name, { skip, timeout: 5 * PATIENCE }, async (context) => {
    const profile = new Profile();
    context.after(() => profile.end());
    await profile.start(launch);
    await body(await profile.newTab(), profile);
    assert.deepEqual(profile.faults, []);
  });
}
