// Drives WebKitGTK, which Puppeteer cannot, by plain WebDriver calls. It has no headless mode, so it gets a screen of
// its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { newFolder } from "./files.js";
import { PATIENCE, until } from "./reader.js";

const isOnPath = (name) => (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, name)));
const isInstalled = ["WebKitWebDriver", "Xvfb"].every(isOnPath);
/** Options for a test in WebKit. In CI it runs regardless, and so fails without WebKit. */
export const needsWebKit = { skip: !isInstalled && !process.env.CI && "WebKitWebDriver or Xvfb is not installed" };

/** The driver cannot choose a port and tell it. */
async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export class WebKit {
  #processes = [];
  #url;

  async start() {
    if (!isInstalled) throw new Error('WebKitWebDriver or Xvfb is not on PATH. Run "scripts/setup browsers".');
    const screen = this.#spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp"]);
    const [display] = await once(screen.stdout, "data", { signal: AbortSignal.timeout(PATIENCE) });
    const port = await freePort();
    this.#spawn("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], {
      PATH: process.env.PATH,
      HOME: newFolder(),
      DISPLAY: `:${String(display).trim()}`,
      // There is no desktop to ask, and no graphics card.
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      NO_AT_BRIDGE: "1",
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    });
    this.#url = `http://127.0.0.1:${port}`;
    await until("WebKit's driver", () => this.#call("GET", "/status").catch(() => undefined));
    const capabilities = { alwaysMatch: { timeouts: { script: PATIENCE, pageLoad: PATIENCE } } };
    this.#url += `/session/${(await this.#call("POST", "/session", { capabilities })).sessionId}`;
    await this.#call("POST", "/window/rect", { width: 1440, height: 1000 });
  }

  async stop() {
    // This closes the browser. One that does not answer ends with its screen.
    await this.#call("DELETE", "").catch(() => {});
    for (const child of this.#processes.toReversed()) {
      if (child.exitCode !== null || child.signalCode !== null) continue;
      child.kill();
      await once(child, "exit");
    }
  }

  #spawn(command, args, env) {
    const child = spawn(command, args, { env, stdio: ["ignore", "pipe", "ignore"] });
    child.stdout.resume();
    this.#processes.push(child);
    return child;
  }

  async #call(method, path, body) {
    const signal = AbortSignal.timeout(PATIENCE);
    const response = await fetch(this.#url + path, { method, body: JSON.stringify(body), signal });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, ${path}: ${value.error}: ${value.message}`);
    return value;
  }

  async #element(selector) {
    const [id] = Object.values(await this.#call("POST", "/element", { using: "css selector", value: selector }));
    return `/element/${id}`;
  }

  // These five are named as in Puppeteer, so that a `Reader` can look at the page through them.

  goto(url) {
    return this.#call("POST", "/url", { url });
  }

  reload() {
    return this.#call("POST", "/refresh", {});
  }

  evaluate(act, ...args) {
    return this.#call("POST", "/execute/sync", { script: `return (${act})(...arguments)`, args });
  }

  $eval(selector, act) {
    return this.evaluate(`(selector) => (${act})(document.querySelector(selector))`, selector);
  }

  $$eval(selector, act) {
    return this.evaluate(`(selector) => (${act})([...document.querySelectorAll(selector)])`, selector);
  }

  /** Types into an element. A file input takes a path. */
  async sendKeys(selector, text) {
    await this.#call("POST", `${await this.#element(selector)}/value`, { text });
  }

  /** Drags with the mouse from the middle of an element to a fraction of its width. */
  async drag(selector, fraction) {
    const { x, y, width, height } = await this.$eval(selector, (element) => {
      element.scrollIntoView({ block: "center", behavior: "instant" });
      return element.getBoundingClientRect().toJSON();
    });
    const moveTo = (part) => ({ type: "pointerMove", x: Math.round(x + part * width), y: Math.round(y + height / 2) });
    const actions = [
      moveTo(0.5),
      { type: "pointerDown", button: 0 },
      moveTo(fraction),
      { type: "pointerUp", button: 0 },
    ];
    await this.#call("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }
}
