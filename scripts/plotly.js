// plotly.js with only the kinds of trace and the components that the figures use.

import { readFile } from "node:fs/promises";
import { build } from "esbuild";

const ENTRY = `
  // The browser reads a plain date many times faster than plotly does.
  const dates = require("plotly.js/src/lib/dates");
  const anyDate = dates.dateTime2ms;
  dates.dateTime2ms = (text, calendar) =>
    (text?.length === 10 && text[4] === "-" && Date.parse(text)) || anyDate(text, calendar);
  window.Plotly = require("plotly.js/lib/core");
  Plotly.register([require("plotly.js/lib/bar"), require("plotly.js/lib/heatmap")]);
  Plotly.calculateErrorBars = require("plotly.js/src/components/errorbars/calc");
`;

/** Plotly's colour library, with only the colour spaces that plotly calls for. Ours are all hex. */
const CULORI = `
  import { modeHsl, modeLrgb, modeRgb, useMode } from "culori/fn";
  export { converter, formatHex, formatRgb, wcagContrast, wcagLuminance } from "culori/fn";
  for (const mode of [modeRgb, modeLrgb, modeHsl]) useMode(mode);
`;

/** Files that are replaced by functions that do nothing. */
const UNUSED_FILES = [
  // The toolbar, and drawing, selecting or clicking the legend by hand.
  /modebar.(manage|buttons)|ploticon|selections.(select|draw)|legend.handle_click/,
  /shapes.(display_outlines|display_labels|draw_newshape.(newshapes|helpers))/,
  // Animation, templates, validation, and saving other than by `toImage`.
  /transition_axes|plots.command|template_api|plot_api.validate|snapshot.(index|download)/,
  // Histograms, which heat maps share code with, placing labels automatically, and a stand-in for promises.
  /histogram2d.calc|auto_text_position|npo\.src/,
].map(({ source }) => new RegExp(`(${source})\\.js$`));

/** The lines from the one that starts with `from`, up to the next that starts with `to`.
 * @type {(from: string, to: string) => RegExp} */
const stretch = (from, to) => new RegExp(`^ *${from}\\b[^]*?(?=^ *${to}\\b)`, "m");

/** What is cut from the files that are used. Each cut must match, so a new version of plotly cannot undo one unseen.
 * @type {Record<string, RegExp[]>} */
const CUTS = {
  // Plotly calls components through its registry, which skips those that are not registered.
  "plotly.js/src/core.js": [
    /require\('\.\/components\/(annotations3d|selections|images|updatemenus|sliders|rangeslider|rangeselector|grid)'\),/g,
  ],
  "plotly.js/src/plot_api/plot_api.js": [
    /^exports\.(animate|(add|delete)Frames|(extend|prepend|add|delete|move)Traces) = .*/gm,
  ],
  "plotly.js/src/plots/plots.js": [/^plots\.(transition|transitionFromReact|graphJson|sendDataToCloud) = [^]*?^};/gm],
  // Nothing is uploaded, so the address of plotly's cloud goes, and the styles of the toolbar and its dialog.
  "plotly.js/src/plot_api/plot_config.js": [/https:\/\/cloud\.plotly\.com[^']*/],
  "plotly.js/build/plotcss.js": [/^ {4}"X[^"]*(modebar|data-title|cloud-dialog).*/gm],
  // Placing labels along contours, or clear of each other.
  "plotly.js/src/lib/geometry2d.js": [/^exports\.segmentDistance = [^]*/m],
  // Every marker is a circle.
  "plotly.js/src/components/drawing/symbol_defs.js": [/^ {4}square: {[^]*?(?=^};)/m],
  "@plotly/d3/d3.js": [
    stretch("d3.interpolateZoom", "d3.color"),
    stretch("d3.xhr", "var d3_timer_queueHead"),
    stretch("d3.geom", "d3.interpolateRgb"),
    stretch("d3.layout", "d3.scale"),
    stretch("d3.scale.log", "d3_selectionPrototype.transition"),
    stretch("d3.svg.axis", "if \\(typeof define"),
  ],
};

/** Each attribute carries its paragraph of plotly's manual, which its own bundles also leave out. */
const DESCRIPTION = /description: (\[(\s*('(\\.|[^'\\])*'|"[^"]*"),?)*\s*\]\s*\.join\(' '\)|'(\\.|[^'\\])*'(?=,?\n))/g;

/** @type {import("esbuild").Plugin} */
const trimmed = {
  name: "trimmed",
  setup(builder) {
    builder.onLoad({ filter: /culori\.cjs$/ }, () => ({ contents: CULORI }));
    builder.onLoad({ filter: /\.js$/ }, async ({ path }) => {
      if (UNUSED_FILES.some((unused) => unused.test(path)))
        return { contents: "module.exports = new Proxy(() => {}, { get: (nothing) => nothing });" };
      let source = await readFile(path, "utf8");
      for (const cut of CUTS[path.replaceAll("\\", "/").replace(/.*node_modules\//, "")] ?? []) {
        if (source.search(cut) < 0) throw new Error(`${cut} is not in ${path}`);
        source = source.replace(cut, "");
      }
      return { contents: source.replace(DESCRIPTION, "description: ''") };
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
