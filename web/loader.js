// Starts the page and its workers. `file://` runs only classic scripts and classic blob workers, so a site loads the
// same way as the single file, which holds each asset gzipped in a script element.

const appFolder = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const isSingleFile = !appFolder;

/** @type {(name: string, base?: string) => Promise<Response>} */
async function asset(name, base = appFolder) {
  if (isSingleFile) {
    const gzipped = await fetch(`data:;base64,${document.getElementById(name)?.textContent}`);
    return new Response(gzipped.body?.pipeThrough(new DecompressionStream("gzip")));
  }
  const response = await fetch(new URL(name, base));
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response;
}

/** Remembers a result for each name, but not a failure.
 * @type {<T>(load: (name: string) => Promise<T>) => (name: string) => Promise<T>} */
function once(load) {
  const results = new Map();
  return (name) => {
    if (!results.has(name)) results.set(name, load(name));
    results.get(name).catch(() => results.delete(name));
    return results.get(name);
  };
}

// The type is set here, since not every static host knows it.
const compiled = once(async (name) =>
  WebAssembly.compileStreaming(
    new Response((await asset(`${name}.wasm`)).body, { headers: { "Content-Type": "application/wasm" } }),
  ),
);
const bundledData = once(async (name) => new Uint8Array(await (await asset(name, location.href)).arrayBuffer()));
const workerSource = once(async (name) =>
  URL.createObjectURL(
    new Blob([`onmessage = ({ data }) => (${bindings[name]})().initSync({ module: data });`], {
      type: "text/javascript",
    }),
  ),
);

/** @type {() => Promise<void>} */
async function loadPlotly() {
  const script = document.createElement("script");
  if (isSingleFile) {
    script.text = await (await asset("plotly.js")).text();
    document.head.append(script);
    return;
  }
  await new Promise((onload, reject) => {
    const onerror = () => reject(new Error("plotly.js"));
    document.head.append(Object.assign(script, { onload, onerror, src: new URL("plotly.js", appFolder).href }));
  });
}

/** @type {(message: string) => HTMLElement} */
function fail(message) {
  const alert = Object.assign(document.createElement("p"), { textContent: message, className: "fatal" });
  alert.setAttribute("role", "alert");
  document.body.prepend(alert);
  document.querySelector("main")?.setAttribute("aria-busy", "false");
  return alert;
}

/** @type {() => Promise<void>} */
async function start() {
  // A module whose one function type returns a 128-bit vector.
  const usesSimd = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123);
  if (!globalThis.WebAssembly?.validate(usesSimd)) {
    fail(
      "Eigencurve needs WebAssembly with SIMD, which this browser lacks. Use a current Chrome, Edge, Firefox or Safari.",
    );
  } else if (!isSingleFile && (origin === "null" || location.protocol === "file:")) {
    const link = Object.assign(document.createElement("a"), {
      href: `eigencurve.html${location.hash}`,
      text: "eigencurve.html",
    });
    fail(
      "This page cannot fetch its parts from a folder, or in a frame without allow-same-origin. Use the single file: ",
    ).append(link);
  } else {
    bundledData("snapshot.parquet");
    if (opensPastFirstScreen) compiled("engine");
    const [module] = await Promise.all([compiled("page"), loadPlotly()]);
    await bindings.page()({ module_or_path: module });
  }
}

let askedToWorkOffline = false;

Object.assign(eigencurve, {
  fail,
  isSingleFile: () => isSingleFile,
  /** @type {(name: string) => Promise<void>} */
  saveAsset: async (name) => eigencurve.save(name, await (await asset(name, location.href)).blob()),
  snapshot: () => bundledData("snapshot.parquet"),

  /** @type {(name: string) => Promise<void>} */
  async prefetch(name) {
    // The first figures are painted first.
    await new Promise((resume) => setTimeout(resume, 250));
    await compiled(name);
  },

  /** @type {(name: string) => Promise<Worker>} */
  async spawn(name) {
    const [module, source] = await Promise.all([compiled(name), workerSource(name)]);
    const worker = new Worker(source, { name });
    worker.postMessage(module);
    return worker;
  },

  /** @type {() => void} */
  workOffline() {
    if (isSingleFile || askedToWorkOffline || parent !== window) return;
    askedToWorkOffline = true;
    // After the first figures, so that it takes no bandwidth from them. Where it is refused, the site works online.
    setTimeout(async () => {
      try {
        await navigator.serviceWorker.register("sw.js");
      } catch (error) {
        console.info("Eigencurve will not work offline here.", error);
      }
    }, 1000);
  },
});

const openedWith = new URLSearchParams(location.hash.slice(1));
const opensPastFirstScreen =
  openedWith.has("data") ||
  openedWith.has("portfolio") ||
  !["factors", "loadings", "history"].includes(openedWith.get("embed") ?? openedWith.get("tab") ?? "factors");
const chosenTheme = openedWith.get("theme");
if (chosenTheme) document.documentElement.dataset.theme = chosenTheme;
start().catch((error) => fail(`Eigencurve could not be loaded. Check the connection, and reload the page. (${error})`));
