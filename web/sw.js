// Keeps the site working offline. `scripts/assemble.js` fills in the build.
//
// Versions never mix, because each has a folder of its own and `index.html` names one folder. Files outside it can
// change, so they come from the network when there is one, and otherwise from the newest whole version.

/** @type {{ folder: string, files: string[] }} */
const build = JSON.parse("BUILD");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const cacheName = `${scope}${build.folder}`;
/** A version's cache holds this only once it is whole. */
const WHOLE = "index.html";
/** In milliseconds: a network this slow counts as none. */
const PATIENCE = 4000;

/** @type {(file: string) => Promise<Response>} */
async function fetchWhole(file) {
  const response = await fetch(file, { cache: file.startsWith(build.folder) ? "default" : "no-cache" });
  if (!response.ok) throw new Error(`${file}: HTTP ${response.status}`);
  return response;
}

/** @type {() => Promise<void>} */
async function install() {
  const index = await fetchWhole(WHOLE);
  if (!(await index.clone().text()).includes(build.folder)) throw new Error("the site is being updated");
  const cache = await caches.open(cacheName);
  const others = build.files.filter((file) => file !== WHOLE);
  await Promise.all(others.map(async (file) => cache.put(file, await fetchWhole(file))));
  await cache.put(WHOLE, index);
  await worker.skipWaiting();
}

/** @type {() => Promise<void>} */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${scope}app-`) && name !== cacheName);
  const areWhole = await Promise.all(older.map((name) => caches.match(WHOLE, { cacheName: name })));
  // The last whole version stays, for tabs that still run it. One whose install failed never ran.
  const kept = older.findLast((_, at) => areWhole[at]);
  await Promise.all(older.filter((name) => name !== kept).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @type {(request: Request, file: string) => Promise<Response>} */
async function answer(request, file) {
  if (file.startsWith("app-")) return (await caches.match(request)) ?? fetch(request);
  const kept = await caches.match(file, { cacheName });
  if (!kept) return fetch(request);
  const fresh = fetch(request, { cache: "no-cache" }).catch(() => undefined);
  /** @type {Promise<undefined>} */
  const tooLate = new Promise((late) => setTimeout(late, PATIENCE));
  const response = await Promise.race([fresh, tooLate]);
  // A site owner can replace the data without a new build. A cache that is full keeps the earlier data.
  if (response?.ok && file === "snapshot.parquet") {
    await (await caches.open(cacheName)).put(file, response.clone()).catch(() => {});
  }
  // A page may not be opened from a response that was redirected, as some hosts do with `index.html`.
  return response?.ok || response?.type === "opaqueredirect" ? response : new Response(kept.body, kept);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const file = event.request.url.slice(scope.length).split(/[?#]/)[0] || "index.html";
  const isOwn = event.request.url.startsWith(scope) && (file.startsWith("app-") || build.files.includes(file));
  if (isOwn) event.respondWith(answer(event.request, file));
});
