// plotly.js with only the kinds of trace that the figures use, which is a quarter smaller than its nearest bundle.

import { readFile } from "node:fs/promises";
import { build } from "esbuild";

const ENTRY = `
  window.Plotly = require("plotly.js/lib/core");
  Plotly.register([require("plotly.js/lib/bar"), require("plotly.js/lib/heatmap")]);
`;

/** Each attribute carries its paragraph of plotly's manual, which its own bundles also leave out.
 * @type {import("esbuild").Plugin} */
const withoutManual = {
  name: "without-manual",
  setup(builder) {
    builder.onLoad({ filter: /plotly\.js.src.*\.js$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      return {
        contents: source.replace(/description: \[(\s*'(\\.|[^'\\])*',?)*\s*\]\.join\(' '\)/g, "description: ''"),
      };
    });
  },
};

/** The script, and the folders of the packages in it.
 * @returns {Promise<{ script: string, packages: string[] }>} */
export async function bundlePlotly() {
  const { outputFiles, metafile } = await build({
    stdin: { contents: ENTRY, resolveDir: "." },
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    define: { global: "window", "define.amd": "false" },
    // The only style sheet is for maps.
    loader: { ".css": "empty" },
    plugins: [withoutManual],
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  return { script: outputFiles[0].text, packages: [...new Set(folders)].sort() };
}
