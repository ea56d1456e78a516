// What a user does to the page, and how long each thing takes.

import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { settled } from "./tools.js";

/** @typedef {import("puppeteer-core").Page} Page */

export const SITE_FOLDER = process.env.SITE ?? "dist";
export const SINGLE_FILE = `file://${resolve(SITE_FOLDER, "eigencurve.html")}`;
const FRAME = 1000 / 60;

/** @type {(page: Page) => Promise<unknown>} */
export const everyFigure = (page) =>
  page.waitForFunction(() => !document.querySelector(".waiting, .stale") || document.querySelector("[role=alert]"), {
    timeout: 600_000,
    polling: 100,
  });

/** The durations of the updates since the last call.
 * @type {(page: Page) => Promise<number[]>} */
export async function updates(page) {
  await settled(page);
  return page.evaluate(async () => {
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted, 30)));
    const durations = performance.getEntriesByName("update").map((entry) => entry.duration);
    performance.clearMeasures("update");
    return durations;
  });
}

/** @type {(page: Page, settings: string) => Promise<number>} */
export async function change(page, settings) {
  await updates(page);
  await page.evaluate(async (settings) => {
    const query = new URLSearchParams(location.hash.slice(1));
    for (const [key, value] of new URLSearchParams(settings)) query[value ? "set" : "delete"](key, value);
    const before = location.hash;
    location.hash = query.toString();
    if (location.hash !== before)
      await new Promise((changed) => addEventListener("hashchange", changed, { once: true }));
  }, settings);
  const durations = await updates(page);
  const alert = await page.evaluate(() => document.querySelector("[role=alert]")?.textContent);
  if (alert) throw new Error(`${settings}: ${alert}`);
  return Math.max(0, ...durations);
}

/** Milliseconds from choosing a file to its figures.
 * @type {(page: Page, file: string) => Promise<number>} */
export async function drop(page, file) {
  await updates(page);
  const input = await page.$("input[type=file]");
  const before = await page.evaluate(() => location.hash);
  const start = performance.now();
  await input?.uploadFile(resolve(file));
  await page.waitForFunction((before) => location.hash !== before, { timeout: 120_000 }, before);
  await settled(page);
  return performance.now() - start;
}

/** Drags a slider one way and back with the mouse, a move a frame, between two shares of its length.
 * @type {(page: Page, name: string, span: number[], moves: number) => Promise<{ durations: number[], inputs: number }>} */
export async function drag(page, name, [from, to], moves) {
  const slider = await page.waitForSelector(`input[name="${name}"]`);
  const box = await slider?.boundingBox();
  if (!slider || !box) throw new Error(`${name} is not in view`);
  const inputs = await slider.evaluateHandle((input) => {
    const counter = { count: 0 };
    input.addEventListener("input", () => counter.count++);
    return counter;
  });
  const moveTo = (/** @type {number} */ move) =>
    page.mouse.move(
      box.x + box.width * (from + (to - from) * Math.abs(((move / 30.5 + 1) % 2) - 1)),
      box.y + box.height / 2,
    );
  await moveTo(0);
  await page.mouse.down();
  await updates(page);
  const start = performance.now();
  for (let move = 1; move <= moves; move++)
    await Promise.all([moveTo(move), sleep(Math.max(0, start + move * FRAME - performance.now()))]);
  const durations = await updates(page);
  await page.mouse.up();
  return { durations, inputs: (await inputs.evaluate((counter) => counter.count)) - 1 };
}
