// Starts a browser that is already on this machine, for the tests and the benchmarks.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";

/** @type {(variable: string, names: string[]) => string} */
function executable(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found =
    process.env[variable] || names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH. Run "scripts/setup browsers", or name it in ${variable}.`);
  return found;
}

/** @typedef {(options?: import("puppeteer-core").LaunchOptions) => Promise<import("puppeteer-core").Browser>} Launcher */

const defaultViewport = { width: 1440, height: 900 };

/** @type {Launcher} */
export function launchChromium({ args = [], ...options } = {}) {
  // Chromium will not start its sandbox as root.
  const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return puppeteer.launch({
    executablePath: executable("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    defaultViewport,
    // Users have flood protection on, and it drops quick writes to the URL.
    ignoreDefaultArgs: ["--disable-ipc-flooding-protection"],
    args: ["--disable-gpu", "--disable-quic", "--disable-component-update", ...sandbox, ...args],
    ...options,
  });
}

/** @type {Launcher} */
export function launchFirefox(options = {}) {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: executable("FIREFOX", ["firefox", "firefox-esr"]),
    defaultViewport,
    // The downloads panel would take the keyboard from the page.
    extraPrefsFirefox: { "browser.download.alwaysOpenPanel": false },
    ...options,
  });
}
