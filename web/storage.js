// The user's datasets in IndexedDB, by fingerprint. Each is a snapshot or a portfolio, which carries its own format
// version, and the files that it was read from.

/** `StoredData` in `src/controller/event.rs`, and when it was saved.
 * @typedef {{ fingerprint: string, name: string, is_renamed?: boolean, saved: number }} Entry */
/** A file is kept as its bytes, since WebKit's private windows refuse to store a `File`.
 * @typedef {{ name: string, bytes: ArrayBuffer }} Original */
/** @typedef {{ entry: Entry, contents: Uint8Array, originals?: Original[] }} Dataset */

/** @type {(fingerprint: string) => string} */
const originalsKey = (fingerprint) => `${fingerprint}:originals`;
/** Those of the last deletion, until the page closes.
 * @type {Promise<Dataset[]>} */
let deleted = Promise.resolve([]);

/** Runs one transaction. Once it is committed, it gives what the function that `ask` returned then gives.
 * @type {<T>(mode: IDBTransactionMode, ask: (entries: IDBObjectStore, files: IDBObjectStore) => () => T) => Promise<T>} */
function inDatabase(mode, ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("eigencurve", 1);
    opening.onerror = () => reject(opening.error);
    opening.onupgradeneeded = () => ["entries", "files"].forEach((name) => opening.result.createObjectStore(name));
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction(["entries", "files"], mode);
        const result = ask(transaction.objectStore("entries"), transaction.objectStore("files"));
        transaction.oncomplete = () => resolve(result());
        transaction.onerror = transaction.onabort = () => reject(transaction.error);
      } catch (error) {
        reject(error);
      }
      opening.result.close();
    };
  });
}

/** @type {(key: string) => Promise<unknown>} */
const storedFile = (key) =>
  inDatabase("readonly", (_, files) => {
    const request = files.get(key);
    return () => request.result;
  });

/** @type {(entries: IDBObjectStore, files: IDBObjectStore, dataset: Dataset) => void} */
function putDataset(entries, files, { entry, contents, originals }) {
  entries.put(entry, entry.fingerprint);
  files.put(contents, entry.fingerprint);
  if (originals) files.put(originals, originalsKey(entry.fingerprint));
}

/** @type {(entries: IDBObjectStore, files: IDBObjectStore, fingerprint: string) => () => Dataset} */
function takeDataset(entries, files, fingerprint) {
  const entry = entries.get(fingerprint);
  const contents = files.get(fingerprint);
  const originals = files.get(originalsKey(fingerprint));
  entries.delete(fingerprint);
  files.delete(fingerprint);
  files.delete(originalsKey(fingerprint));
  return () => ({ entry: entry.result, contents: contents.result, originals: originals.result });
}

Object.assign(eigencurve, {
  /** A name that the user gave stays with the same data, and passes to those that replace them.
   * @type {(json: string, contents: Uint8Array, sources: File[], replaces?: string) => Promise<void>} */
  async store(json, contents, sources, replaces) {
    const originals = await Promise.all(
      sources.map(async (file) => ({ name: file.name, bytes: await file.arrayBuffer() })),
    );
    /** @type {Entry} */
    const entry = { ...JSON.parse(json), saved: Date.now() };
    await inDatabase("readwrite", (entries, files) => {
      const earlier = entries.get(replaces ?? entry.fingerprint);
      earlier.onsuccess = () => {
        if (earlier.result?.is_renamed) Object.assign(entry, { name: earlier.result.name, is_renamed: true });
        if (replaces) takeDataset(entries, files, replaces);
        putDataset(entries, files, { entry, contents, originals });
      };
      return () => {};
    });
  },

  /** Some browsers ask the user, and answer only when they do.
   * @type {() => Promise<void>} */
  askToKeepStorage: async () => void (await navigator.storage.persist()),
  /** @type {() => Promise<boolean>} */
  keepsStorage: () => navigator.storage.persisted(),

  stored: storedFile,
  /** @type {(fingerprint: string) => Promise<File[] | undefined>} */
  async storedOriginals(fingerprint) {
    const originals = /** @type {Original[] | undefined} */ (await storedFile(originalsKey(fingerprint)));
    return originals?.map(({ name, bytes }) => new File([bytes], name));
  },

  /** @type {() => Promise<string>} */
  storedList: () =>
    inDatabase("readonly", (entries) => {
      const all = entries.getAll();
      return () => JSON.stringify(all.result.sort((a, b) => b.saved - a.saved));
    }),

  /** @type {(fingerprint: string, name: string) => Promise<void>} */
  rename: (fingerprint, name) =>
    inDatabase("readwrite", (entries) => {
      const entry = entries.get(fingerprint);
      entry.onsuccess = () => entry.result && entries.put({ ...entry.result, name, is_renamed: true }, fingerprint);
      return () => {};
    }),

  /** @type {(fingerprints: string[]) => Promise<void>} */
  async remove(fingerprints) {
    deleted = inDatabase("readwrite", (entries, files) => {
      const taken = fingerprints.map((fingerprint) => takeDataset(entries, files, fingerprint));
      return () => taken.map((dataset) => dataset()).filter(({ entry }) => entry);
    });
    await deleted;
  },

  /** It waits for a deletion that is still under way.
   * @type {() => Promise<void>} */
  async restore() {
    const deletion = deleted;
    const datasets = await deletion.catch(() => []);
    await inDatabase("readwrite", (entries, files) => {
      datasets.forEach((dataset) => putDataset(entries, files, dataset));
      return () => {};
    });
    if (deleted === deletion) deleted = Promise.resolve([]);
  },
});
