// What a reader does with the page, or with one embed, and what they see.

import { readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

/** In milliseconds. Long enough for a loaded machine: no test depends on speed. */
export const PATIENCE = Number(process.env.PATIENCE ?? 60_000);
export const TABS = ["factors", "hedge", "portfolio", "bayes", "data"];

/** Polls until `check` gives something. */
export async function until(what, check) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await pause(25)) {
    const found = await check();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

export const figureSelector = (name) => `:is([data-figure="${name}"], [data-panel="${name}"])`;

/** Runs in the page. A table is its columns by label, and a long one's name loses the note on its length. */
function describeFigure(figure) {
  const texts = (selector) => [...figure.querySelectorAll(selector)].map((element) => element.textContent.trim());
  const columns = ({ rows: [head, ...rows] }) =>
    [...head.cells].map((label, at) => [label.textContent, rows.map((row) => row.cells[at].textContent)]);
  const tables = [...figure.querySelectorAll("table:has(caption)")].map((table) => [
    table.caption.textContent.split(": the last")[0],
    Object.fromEntries(columns(table)),
  ]);
  const { data = [], layout = {} } = figure.querySelector(".plot") ?? {};
  return {
    title: texts("h2")[0],
    text: figure.textContent,
    warnings: texts(".warning"),
    isStale: figure.matches(".stale"),
    tables: Object.fromEntries(tables),
    traces: data.map(({ name, y }) => ({ name, y: Array.from(y ?? []) })),
    ranges: Object.fromEntries(
      Object.entries(layout)
        .filter(([key]) => /^[xy]axis/.test(key))
        .map(([key, axis]) => [key, axis.range]),
    ),
  };
}

export class Reader {
  constructor(page, profile, frame = page) {
    Object.assign(this, { page, profile, frame });
  }

  /** The same reader, looking at a frame of this page once it has scrolled into view and loaded. */
  async inside(iframe) {
    await iframe.scrollIntoView();
    const frame = await until("the frame to load", async () => {
      const frame = await iframe.contentFrame();
      return frame?.url().startsWith("http") && frame;
    });
    return new Reader(this.page, this.profile, frame);
  }

  async open(settings = "", url = this.profile.site.url) {
    await this.page.goto("about:blank");
    await this.page.goto(`${url}#${settings}`);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** The page shows a deletion a moment before storage has it, and leaving in that moment would undo it. */
  untilUnstored(fingerprint) {
    const isGone = async (fingerprint) => !(await eigencurve.stored(fingerprint));
    return until("the deletion to be stored", () => this.frame.evaluate(isGone, fingerprint));
  }

  /** Edits the URL of the open page. */
  async navigate(settings) {
    await this.#afterHashChange((hash) => (location.hash = hash), settings);
  }

  async travel(steps) {
    await this.#afterHashChange((steps) => history.go(steps), steps);
  }

  async #afterHashChange(act, argument) {
    const waiting = await this.frame.evaluateHandle(() => ({
      change: new Promise((changed) => addEventListener("hashchange", () => changed(), { once: true })),
    }));
    await this.frame.evaluate(act, argument);
    await waiting.evaluate(({ change }) => change);
    await this.settled();
  }

  async waitFor(selector) {
    await until(selector, () => this.has(selector));
  }

  has(selector) {
    return this.frame.evaluate((selector) => document.querySelector(selector) !== null, selector);
  }

  settled() {
    return this.waitFor("main[aria-busy=false]");
  }

  /** Waits for the figures out of view too. */
  async allDrawn() {
    await this.waitFor("main[aria-busy=false] #figures:not(:has(.waiting, .stale))");
    await this.frame.evaluate(() => eigencurve.drawn());
  }

  /** Scrolls to a figure and describes it, once it shows the current settings. */
  async figure(name) {
    await this.frame.$eval(figureSelector(name), (figure) =>
      figure.scrollIntoView({ block: "center", behavior: "instant" }),
    );
    await this.waitFor(`main[aria-busy=false] ${figureSelector(name)}:not(.waiting, .stale)`);
    await this.frame.evaluate(() => eigencurve.drawn());
    return this.glance(name);
  }

  /** Describes a figure as it is now. */
  glance(name) {
    return this.frame.$eval(figureSelector(name), describeFigure);
  }

  figureNames(selector = "[data-figure]") {
    return this.frame.$$eval(selector, (figures) => figures.map(({ dataset }) => dataset.figure ?? dataset.panel));
  }

  text(selector = "body") {
    return this.frame.$eval(selector, (element) => element.innerText);
  }

  /** Every alert's text, or "" if there is none. */
  alerts() {
    return this.frame.$$eval("[role=alert]", (alerts) => alerts.map((alert) => alert.textContent).join("\n"));
  }

  alerted() {
    return until("an alert", () => this.alerts());
  }

  async setting(key) {
    return new URLSearchParams(await this.frame.evaluate(() => location.hash.slice(1))).get(key);
  }

  /** The URL is written when a gesture ends, which for typing is a moment after the last key. */
  settingOnceItHas(key, part) {
    return until(
      `${key} in the URL to have ${part}`,
      async () => (await this.setting(key))?.includes(part) && this.setting(key),
    );
  }

  /** Waits until the page shows the data with this fingerprint. */
  async showing(fingerprint) {
    await until(`the data ${fingerprint}`, async () => (await this.text("footer")).includes(fingerprint));
    await this.settled();
  }

  value(name) {
    return this.frame.$eval(`[name="${name}"]`, (control) => control.value);
  }

  /** Unfolds what hides an element, and brings it into view. */
  async #reach(element) {
    await element.evaluate((element) => {
      for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
      element.scrollIntoView({ block: "center", behavior: "instant" });
    });
    return element;
  }

  async control(name) {
    await this.waitFor(`[name="${name}"]`);
    return this.#reach(await this.frame.$(`[name="${name}"]`));
  }

  /** Presses the button or link whose label starts with these words. */
  async press(label, within = "body") {
    const find = (label, within) =>
      [...document.querySelectorAll(`${within} :is(button, a)`)].find((button) => button.textContent.startsWith(label));
    const button = await until(`the button "${label}"`, async () =>
      (await this.frame.evaluateHandle(find, label, within)).asElement(),
    );
    // By keyboard, since figures that arrive meanwhile can move it from under a pointer.
    await (await this.#reach(button)).press("Enter");
  }

  async tab(name) {
    await this.frame.$eval(`#tab-${name}`, (tab) => tab.focus());
    await this.page.keyboard.press("Enter");
    await this.waitFor(`#tab-${name}[aria-selected=true]`);
    await this.settled();
  }

  /** Types over a field's contents, and leaves it. */
  async type(name, text) {
    const field = await this.control(name);
    await field.focus();
    await field.evaluate((field) => field.select());
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Tab");
  }

  async select(name, value) {
    await (await this.control(name)).select(value);
  }

  /** Takes hold of a slider. Returns a function that moves the pointer to a fraction of its length. */
  async grab(name) {
    const { x, y, width, height } = await (await this.control(name)).boundingBox();
    const moveTo = (fraction, steps = 1) => this.page.mouse.move(x + fraction * width, y + height / 2, { steps });
    await moveTo(0.5);
    await this.page.mouse.down();
    return moveTo;
  }

  /** Drags a slider, and returns the value that it was left at. */
  async drag(name, fraction) {
    await (
      await this.grab(name)
    )(fraction, 8);
    await this.page.mouse.up();
    return this.value(`${name}-value`);
  }

  /** Chooses files, and waits until they are shown or refused. */
  async choose(...paths) {
    const input = await this.frame.$("input[type=file]");
    const chosen = await input.evaluateHandle((input) => ({
      change: new Promise((changed) => input.addEventListener("change", () => changed())),
    }));
    await input.uploadFile(...paths);
    await chosen.evaluate(({ change }) => change);
    await this.settled();
  }

  /** Drops files as the operating system would. */
  async drop(...files) {
    const session = await this.page.createCDPSession();
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", {
        type,
        x: 700,
        y: 400,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  /** Presses a button, and returns the file that the browser saves. */
  async download(label, within) {
    await this.press(label, within);
    return this.saved();
  }

  /** The next file that the browser saves. */
  async saved() {
    const { downloads } = this.profile;
    // Browsers write to a temporary name, and Firefox holds the final one with an empty file.
    const name = await until("a download", () => {
      const [name, ...others] = readdirSync(downloads);
      const isFinal = name && others.length === 0 && !/^\.|\.(crdownload|part)$/.test(name);
      return isFinal && statSync(join(downloads, name), { throwIfNoEntry: false })?.size && name;
    });
    const bytes = readFileSync(join(downloads, name));
    rmSync(join(downloads, name));
    return { name, bytes, text: bytes.toString() };
  }

  #allowClipboard() {
    return this.profile.context.overridePermissions(new URL(this.page.url()).origin, [
      "clipboard-read",
      "clipboard-sanitized-write",
    ]);
  }

  /** Presses a button, and returns what it puts on the clipboard. */
  async copy(label, within) {
    await this.#allowClipboard();
    await this.frame.evaluate(() => navigator.clipboard.writeText(""));
    await this.press(label, within);
    return until("the clipboard", () => this.frame.evaluate(() => navigator.clipboard.readText()));
  }

  /** Pastes through the real clipboard, into whatever has the focus. */
  async paste(text) {
    await this.#allowClipboard();
    await this.frame.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("v", { commands: ["Paste"] });
  }
}
