// Small browser services: events, saving and copying.

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

// An embed tells its host how tall it is.
if (parent !== window) {
  const tellHeight = () =>
    parent.postMessage(
      { type: "eigencurve:height", height: Math.ceil(document.body.getBoundingClientRect().height) },
      "*",
    );
  new ResizeObserver(tellHeight).observe(document.body);
}

// Diagnostics are folded on the screen, but not on paper.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details.diagnostic:not([open])")];
  for (const details of folded) details.setAttribute("open", "");
  addEventListener("afterprint", () => folded.forEach((details) => details.removeAttribute("open")), { once: true });
});

// A browser moves a slider as soon as a finger lands on it, before it knows that the finger is scrolling the page.
// So the slider's input is held back until the finger moves sideways or lifts, and is undone if the page scrolls.
const SIDEWAYS_PIXELS = 6;
/** @type {{ slider: HTMLInputElement, value: string, x: number, y: number, scrolled: boolean } | undefined} */
let heldTouch;

/** @type {() => void} */
function releaseTouch() {
  const touch = heldTouch;
  heldTouch = undefined;
  if (touch?.scrolled) touch.slider.value = touch.value;
  else if (touch && touch.slider.value !== touch.value)
    touch.slider.dispatchEvent(new Event("input", { bubbles: true }));
}

addEventListener(
  "pointerdown",
  ({ target, pointerType, clientX, clientY }) => {
    const isSlider =
      ["touch", "pen"].includes(pointerType) && target instanceof HTMLInputElement && target.type === "range";
    heldTouch = isSlider ? { slider: target, value: target.value, x: clientX, y: clientY, scrolled: false } : undefined;
  },
  true,
);
addEventListener(
  "pointermove",
  ({ clientX, clientY }) => {
    if (heldTouch && Math.abs(clientX - heldTouch.x) > Math.max(SIDEWAYS_PIXELS, Math.abs(clientY - heldTouch.y)))
      releaseTouch();
  },
  true,
);
addEventListener(
  "pointercancel",
  () => {
    if (!heldTouch) return;
    heldTouch.scrolled = true;
    heldTouch.slider.value = heldTouch.value;
  },
  true,
);
for (const end of ["pointerup", "touchend", "touchcancel"]) addEventListener(end, releaseTouch, true);
addEventListener(
  "input",
  (event) => {
    if (event.target !== heldTouch?.slider) return;
    event.stopPropagation();
    if (heldTouch.scrolled) heldTouch.slider.value = heldTouch.value;
  },
  true,
);

Object.assign(eigencurve, {
  prefersDark: () => darkScheme.matches,
  eventTime: () => window.event?.timeStamp ?? performance.now(),

  /** @type {(changed: () => void) => void} */
  watch(changed) {
    addEventListener("scroll", changed, { passive: true });
    darkScheme.addEventListener("change", changed);
    new ResizeObserver(changed).observe(document.body);
  },

  /** @type {(name: string, contents: BlobPart) => void} */
  save(name, contents) {
    const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  /** @type {(text: string) => Promise<void>} */
  async copy(text) {
    // A frame from another origin is refused the clipboard, but may still answer the older copy command.
    const mayWrite = navigator.clipboard && parent === window;
    if (mayWrite) return navigator.clipboard.writeText(text);
    /** @type {(event: ClipboardEvent) => void} */
    const fill = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    removeEventListener("copy", fill);
    if (!isCopied) await navigator.clipboard.writeText(text);
  },
});
