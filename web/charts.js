// The binding to plotly.js. Traces and layouts come from Rust as JSON.

/* global movePoints, withoutPoints */

/** @typedef {{ data: string, layout: string, zoomKey: string }} Drawing */

const plotConfig = { displayModeBar: false, showTips: false, doubleClick: false, showAxisDragHandles: false };
/** After this many milliseconds of drawing, the browser gets a turn. */
const DRAWING_TURN = 40;

/** `frame` is everything but the points.
 * @type {WeakMap<HTMLElement, Drawing & { frame: string, zoom: Record<string, unknown[]> }>} */
const onScreen = new WeakMap();
/** @type {Map<HTMLElement, Drawing>} */
const toDraw = new Map();
/** Every chart has been drawn, and shows in the next frame. */
let drawing = Promise.resolve();

/** @type {(element: HTMLElement, drawing: Drawing) => Promise<void>} */
async function drawNow(element, { data, layout, zoomKey }) {
  const last = onScreen.get(element);
  const frame = zoomKey + layout + withoutPoints(data);
  if (last?.frame === frame) {
    last.data = data;
    return movePoints(/** @type {PlotElement} */ (element), JSON.parse(data));
  }
  const zoom = last?.zoomKey === zoomKey ? last.zoom : {};
  const fullLayout = JSON.parse(layout);
  for (const [axis, range] of Object.entries(zoom)) Object.assign(fullLayout[axis] ?? {}, { range });
  // Dragging a chart on a touch screen must scroll the page.
  fullLayout.dragmode = fullLayout.meta?.turns || matchMedia("(pointer: coarse)").matches ? false : "zoom";
  element.style.setProperty("--width", fullLayout.width);
  onScreen.set(element, { data, layout, zoomKey, frame, zoom });
  await Plotly.react(element, JSON.parse(data), fullLayout, plotConfig);
  if (last || !onScreen.has(element)) return;
  keepZoom(/** @type {PlotElement} */ (element));
  if (fullLayout.meta?.turns) turnByHand(element);
}

/** Every layout sets its own ranges, so the reader's zoom is noted and laid over them until a double click.
 * @type {(element: PlotElement) => void} */
function keepZoom(element) {
  element.on("plotly_relayout", (change) => {
    const zoom = onScreen.get(element)?.zoom ?? {};
    for (const axis of Object.keys(change).flatMap((key) => key.match(/^(\w+)\.range\[0\]$/)?.[1] ?? [])) {
      zoom[axis] = [change[`${axis}.range[0]`], change[`${axis}.range[1]`]];
    }
  });
  element.on("plotly_doubleclick", () => {
    const shown = onScreen.get(element);
    if (shown) drawNow(element, Object.assign(shown, { frame: "", zoom: {} }));
  });
}

/** A drag in the pane that the layout's `meta` describes moves the slider of an angle to the pointer's.
 * @type {(element: HTMLElement) => void} */
function turnByHand(element) {
  let isHeld = false;
  /** @type {(event: PointerEvent) => void} */
  const follow = ({ type, clientX, clientY, buttons }) => {
    const { turns, x, y, radius } = JSON.parse(onScreen.get(element)?.layout ?? "{}").meta ?? {};
    const { left, top } = element.getBoundingClientRect();
    const [across, up] = [clientX - left - x, y - (clientY - top)];
    const slider = /** @type {HTMLInputElement | undefined} */ (document.getElementsByName(turns)[0]);
    isHeld = type === "pointerdown" ? Math.max(Math.abs(across), Math.abs(up)) <= radius : isHeld && buttons > 0;
    if (!isHeld || !slider) return;
    if (type === "pointerdown") slider.dispatchEvent(new Event(type, { bubbles: true }));
    slider.valueAsNumber = Math.round((Math.atan2(up, across) * 180) / Math.PI + 180) % 180;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };
  element.addEventListener("pointerdown", follow, true);
  element.addEventListener("pointermove", follow, true);
}

/** @type {() => Promise<void>} */
async function drawWaiting() {
  let turnStarted = performance.now();
  for (const [element, next] of toDraw) {
    toDraw.delete(element);
    await drawNow(element, next).catch(reportError);
    if (toDraw.size > 0 && performance.now() - turnStarted > DRAWING_TURN) {
      await new Promise((resume) => setTimeout(resume));
      turnStarted = performance.now();
    }
  }
}

Object.assign(eigencurve, {
  drawn: () => drawing,

  /** @type {(start: number) => Promise<void>} */
  async measureUpdate(start) {
    await drawing;
    // A message posted from a frame's callback arrives once that frame has been laid out and painted.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      performance.measure("update", { start });
      port1.close();
    };
    requestAnimationFrame(() => port2.postMessage(null));
  },

  /** @type {(element: HTMLElement, data: string, layout: string, zoomKey: string) => void} */
  draw(element, data, layout, zoomKey) {
    toDraw.set(element, { data, layout, zoomKey });
    drawing = drawing.then(drawWaiting);
  },

  /** @type {(element: HTMLElement) => void} */
  erase(element) {
    toDraw.delete(element);
    if (onScreen.delete(element)) Plotly.purge(element);
  },

  /** @type {(name: string, data: string, layout: string) => Promise<void>} */
  async savePicture(name, data, layout) {
    const figure = { data: JSON.parse(data), layout: JSON.parse(layout) };
    const isSvg = name.endsWith(".svg");
    const { width, height } = figure.layout;
    const image = await Plotly.toImage(figure, {
      format: isSvg ? "svg" : "png",
      width,
      height,
      scale: isSvg ? 1 : 2,
      imageDataOnly: true,
    });
    eigencurve.save(name, isSvg ? image : Uint8Array.from(atob(image), (byte) => byte.charCodeAt(0)));
  },
});
