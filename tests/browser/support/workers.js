// Lets a test stop the page's workers in the middle of a run, so that nothing depends on a run being slow.

/** Runs in each worker, before its own code. A run pauses by a message to itself, which is held back here, and the clock
 * leaps so that its first pause is due at once. */
function inWorker() {
  let held;
  let leaps = 0;
  const now = performance.now.bind(performance);
  performance.now = () => now() + 1000 * (held ? ++leaps : leaps);
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (...message) {
    if (held) held.push(() => post.apply(this, message));
    else post.apply(this, message);
  };
  addEventListener("message", (event) => {
    if (typeof event.data?.holds !== "boolean") return;
    event.stopImmediatePropagation();
    const waiting = held ?? [];
    held = event.data.holds ? waiting : undefined;
    if (!held) waiting.forEach((resume) => resume());
  });
}

/** Runs in the page. Lists its workers in `window.workers`. While `window.doomed` is set, each new one fails. */
function inPage(preamble) {
  window.workers = [];
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super(options?.type === "text/javascript" ? [preamble, ...parts] : parts, options);
    }
  };
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      window.workers.push(this);
      if (window.doomed) this.crash();
    }

    crash() {
      this.terminate();
      setTimeout(() => this.dispatchEvent(new ErrorEvent("error")));
    }
  };
}

/** Call it before the page is opened. It holds only the workers that are running by then. */
export async function controlWorkers({ page }) {
  await page.evaluateOnNewDocument(inPage, `(${inWorker})();`);
  const tell = (holds) => page.evaluate((holds) => window.workers.forEach((one) => one.postMessage({ holds })), holds);
  return { hold: () => tell(true), release: () => tell(false) };
}
