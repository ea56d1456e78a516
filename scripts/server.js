// A plain static host with no special headers, for `scripts/serve`, the tests and the benchmarks.

import { readFile, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { gzipSync } from "node:zlib";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves a folder on the loopback address. Port 0 takes any free one. With `gzips`, it compresses as a real host does.
 * @type {(folder: string, port?: number, gzips?: boolean) => Promise<{ server: import("node:http").Server, url: string }>} */
export async function serve(folder, port = 0, gzips = false) {
  /** @type {Map<string, Buffer>} */
  const compressed = new Map();
  const server = createServer(async (request, response) => {
    try {
      const path = normalize(decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname));
      const file = join(folder, path, path.endsWith("/") ? "index.html" : "");
      const modified = (await stat(file)).mtime.toUTCString();
      const body = request.headers["if-modified-since"] === modified ? undefined : await readFile(file);
      if (gzips && body && !compressed.has(file + modified)) compressed.set(file + modified, gzipSync(body));
      response
        .writeHead(body ? 200 : 304, {
          "Content-Type": TYPES[extname(file)] ?? "application/octet-stream",
          "Last-Modified": modified,
          ...(gzips && { "Content-Encoding": "gzip" }),
        })
        .end(gzips && body ? compressed.get(file + modified) : body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await new Promise((listening, failed) =>
    server.once("error", failed).listen(port, "127.0.0.1", () => listening(undefined)),
  );
  return { server, url: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/` };
}

if (import.meta.main) {
  console.log(`Eigencurve is at ${(await serve(process.argv[2], Number(process.argv[3]))).url}`);
}
