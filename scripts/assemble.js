// Trunk's last step: turns its output into the versioned site, the service worker and the single file.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { transformSync } from "esbuild";
import { thirdPartyNotices } from "./notices.js";
import { bundlePlotly } from "./plotly.js";

const site = /** @type {string} */ (process.env.TRUNK_STAGING_DIR);
const FONT_PACKAGE = "node_modules/@fontsource-variable/source-serif-4";
const FONT = `${FONT_PACKAGE}/files/source-serif-4-latin-wght-normal.woff2`;

/** @type {(path: string) => string} */
const text = (path) => readFileSync(path, "utf8");

/** Removes one of Trunk's files from the site, and returns it.
 * @type {(name: string) => Buffer} */
function take(name) {
  const contents = readFileSync(join(site, name));
  rmSync(join(site, name));
  return contents;
}

/** @type {(name: string, contents: string | Buffer) => void} */
function put(name, contents) {
  mkdirSync(dirname(join(site, name)), { recursive: true });
  writeFileSync(join(site, name), contents);
}

/** @type {(source: string, pattern: string | RegExp, replacement: string) => string} */
function replaced(source, pattern, replacement) {
  const result = source.replace(pattern, () => replacement);
  if (result === source) throw new Error(`${pattern} was not found`);
  return result;
}

const bindings = ["page", "engine", "files"].map(
  (name) => `${name}: function () {\n${take(`${name}.js`)}\nreturn wasm_bindgen;\n}`,
);
const glue = ["browser", "focus", "points", "charts", "storage", "loader"].map((name) => text(`web/${name}.js`));
const plotly = await bundlePlotly();
const script = `"use strict";\nvar eigencurve = {};\n{\nconst bindings = {\n${bindings.join(",\n")}\n};\n${glue.join("\n")}}\n`;
const styles = ["base", "page", "figure", "controls", "data", "print"].map((name) => text(`style/${name}.css`));
const app = {
  "page.js": transformSync(script, { minify: true }).code,
  "page.css": transformSync(styles.join("\n"), { minify: true, loader: "css" }).code,
  "page.wasm": take("page_bg.wasm"),
  "engine.wasm": take("engine_bg.wasm"),
  "files.wasm": take("files_bg.wasm"),
  "plotly.js": plotly.script,
  "font.woff2": readFileSync(FONT),
  "companion.js": text("web/companion.js"),
};
const pages = { "index.html": take("index.html").toString(), "companion.html": text("web/companion.html") };
const snapshot = readFileSync(join(site, "snapshot.parquet"));
const notices = thirdPartyNotices([FONT_PACKAGE, ...plotly.packages]);

const version = createHash("sha256");
for (const contents of [...Object.values(app), ...Object.values(pages), snapshot]) version.update(contents);
const folder = `app-${version.digest("hex").slice(0, 10)}/`;

for (const [name, contents] of Object.entries(app)) put(folder + name, contents);
for (const [name, html] of Object.entries(pages)) put(name, html.replaceAll('"app/', `"${folder}`));
put("THIRD-PARTY.txt", notices);
const files = [
  ...Object.keys(app).map((name) => folder + name),
  ...Object.keys(pages),
  "snapshot.parquet",
  "icon.svg",
  "manifest.webmanifest",
  "THIRD-PARTY.txt",
];
put("sw.js", replaced(text("web/sw.js"), '"BUILD"', JSON.stringify(JSON.stringify({ folder, files }))));
put("eigencurve.html", singleFile());

/** The whole page with no file beside it. Its policy names its two scripts by hash, and allows no request at all.
 * @returns {string} */
function singleFile() {
  const hashes = [app["page.js"], app["plotly.js"]].map(
    (script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`,
  );
  const policy = `default-src 'none'; script-src ${hashes.join(" ")} 'wasm-unsafe-eval'; worker-src blob:; connect-src data:; style-src 'unsafe-inline'; font-src data:; img-src data: blob:; base-uri 'none'; form-action 'none'`;
  const packed = {
    "page.wasm": app["page.wasm"],
    "engine.wasm": app["engine.wasm"],
    "files.wasm": app["files.wasm"],
    "plotly.js": app["plotly.js"],
    "snapshot.parquet": snapshot,
    "THIRD-PARTY.txt": notices,
  };
  const assets = Object.entries(packed).map(
    ([name, contents]) =>
      `<script type="application/gzip" id="${name}">${gzipSync(contents, { level: 9 }).toString("base64")}</script>`,
  );
  const css = replaced(app["page.css"], "font.woff2", `data:font/woff2;base64,${app["font.woff2"].toString("base64")}`);
  /** @type {[string | RegExp, string][]} */
  const edits = [
    [/default-src [^"]*/, policy],
    ['"icon.svg"', `"data:image/svg+xml;base64,${readFileSync("web/icon.svg", "base64")}"`],
    [/<link rel="manifest"[^>]*>/, ""],
    [/<link rel="preload"[^>]*>/, ""],
    [/<script defer[^>]*><\/script>/, ""],
    [/<link rel="stylesheet"[^>]*>/, `<style>${css}</style>`],
    ["</body>", `${assets.join("\n")}\n<script>${app["page.js"]}</script>\n</body>`],
  ];
  return edits.reduce((html, [pattern, replacement]) => replaced(html, pattern, replacement), pages["index.html"]);
}
