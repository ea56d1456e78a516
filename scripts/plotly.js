// plotly.js with only the kinds of trace and the components that the figures use.

import { readFile } from "node:fs/promises";
import { build } from "esbuild";

const ENTRY = `
  window.Plotly = require("plotly.js/lib/core");
  // When points move, plotly erases every kind of trace that does not call itself animatable.
  Plotly.register([require("plotly.js/lib/bar"), { ...require("plotly.js/lib/heatmap"), animatable: true }]);
`;

/** Plotly calls these through its registry, which skips what is not registered. */
const UNUSED_COMPONENTS =
  /require\('\.\/components\/(annotations3d|selections|images|updatemenus|sliders|rangeslider|rangeselector|grid)'\),/g;
/** It calls these directly, so each is replaced by functions that do nothing: the toolbar, and drawing by hand. */
const UNUSED_FILES =
  /(modebar.manage|ploticon|selections.(select|draw)|shapes.display_outlines|draw_newshape.newshapes)\.js$/;

/** Each attribute carries its paragraph of plotly's manual, which its own bundles also leave out.
 * @type {import("esbuild").Plugin} */
const trimmed = {
  name: "trimmed",
  setup(builder) {
    builder.onLoad({ filter: /plotly\.js.src.*\.js$/ }, async ({ path }) => {
      if (UNUSED_FILES.test(path))
        return { contents: "module.exports = new Proxy(() => {}, { get: (nothing) => nothing });" };
      const source = (await readFile(path, "utf8")).replace(UNUSED_COMPONENTS, "");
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
    plugins: [trimmed],
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  return { script: outputFiles[0].text, packages: [...new Set(folders)].sort() };
}
