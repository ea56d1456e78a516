import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import readWorkbook from "read-excel-file/node";
import { assertClose, report, roundsTo } from "./support/expected.js";
import { browserTest } from "./support/harness.js";
import { TABS, figureSelector, until } from "./support/reader.js";

const SETTINGS = "block=30&seed=7&dv01=2Y:-3,10Y:5,20Y:1";
const expected = report("pca", SETTINGS);

/** The text names the version and the data, and settings that reproduce the result. */
function assertProvenance(text, { hedge } = expected) {
  assert.ok(text.includes(`Eigencurve ${expected.version}`) && text.includes(expected.data), text.slice(0, 300));
  assertClose(report("pca", text.match(/settings: (\S+)/)[1]).hedge, hedge);
}

function isShownAs(cell, shown) {
  if (cell instanceof Date) return cell.toISOString().startsWith(shown);
  if (typeof cell === "number") return roundsTo(cell, shown);
  return cell ? cell === shown : ["", "–"].includes(shown);
}

/** Each of a figure's tables is among these rows, under its name. The page shows only the end of a long one. */
function assertHoldsTables(rows, tables) {
  for (const [name, columns] of Object.entries(tables)) {
    const top = rows.findIndex(
      ([first], at) =>
        [name, `# ${name.replaceAll(",", ";")}`].includes(first) && rows[at + 1][0] === Object.keys(columns)[0],
    );
    assert.notEqual(top, -1, `no table "${name}"`);
    const end = rows.findIndex((row, at) => at > top && row.every((cell) => cell === null || cell === ""));
    const [labels, ...body] = rows.slice(top + 1, end === -1 ? undefined : end);
    for (const [label, shown] of Object.entries(columns)) {
      const cells = body.slice(-shown.length).map((row) => row[labels.indexOf(label)]);
      assert.ok(
        cells.length === shown.length && cells.every((cell, at) => isShownAs(cell, shown[at])),
        `${name}, ${label}: ${cells} is not ${shown}`,
      );
    }
  }
}

browserTest("the workbook and every CSV read back to the page's numbers", async (reader) => {
  const settings = `${SETTINGS}&portfolio=desk`;
  const hedged = report("pca", settings);
  await reader.open(settings);
  const sheets = new Map(
    (await readWorkbook((await reader.download("Every table")).bytes)).map(({ sheet, data }) => [sheet, data]),
  );
  assertProvenance(sheets.get("about").join("\n"), hedged);
  for (const tab of TABS) {
    await reader.tab(tab);
    await reader.allDrawn();
    for (const name of await reader.figureNames("[data-figure], [data-panel]"))
      assertHoldsTables(sheets.get(name), (await reader.glance(name)).tables);
    for (const name of await reader.figureNames()) {
      const { tables } = await reader.glance(name);
      const { text } = await reader.download("CSV", figureSelector(name));
      assert.notDeepEqual(tables, {}, name);
      assertProvenance(text, hedged);
      assertHoldsTables(parse(text, { cast: true, relax_column_count: true }), tables);
    }
  }
});

browserTest("the JSON is what the command line prints", async (reader) => {
  await reader.open(SETTINGS);
  for (const [tab, command] of [
    ["factors", "pca"],
    ["hedge", "risk"],
    ["factors", "scores"],
    ["bayes", "bayes"],
    ["bayes", "validate"],
    ["data", "data"],
  ]) {
    await reader.tab(tab);
    assertClose(JSON.parse((await reader.download(`JSON: ${command}`)).text), report(command, SETTINGS), command);
  }
});

/** Runs in the page: an SVG's words, its points' heights, and the share of its inked pixels that a PNG lacks. */
async function comparePictures(svg, png) {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml");
  const images = [`data:image/svg+xml,${encodeURIComponent(svg)}`, `data:image/png;base64,${png}`].map((src) =>
    Object.assign(new Image(), { src }),
  );
  await Promise.all(images.map((image) => image.decode()));
  const { width, height } = images[1];
  const [vector, raster] = images.map((image) => {
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(image, 0, 0, width, height);
    return canvas.getImageData(0, 0, width, height).data;
  });
  const inked = [...vector.keys()].filter((at) => at % 4 === 1 && vector[at] < 128);
  return {
    lines: [...drawing.querySelectorAll("text:not(:has(tspan)), tspan")].map((line) => line.textContent),
    heights: [...drawing.querySelectorAll(".scatterlayer .point")].map((point) =>
      Number(point.getAttribute("transform").match(/,(.*)\)/)[1]),
    ),
    scale: width / images[0].width,
    missing: inked.filter((at) => raster[at] > 224).length / inked.length,
  };
}

browserTest(
  "the SVG draws the page's numbers and says where they are from, and the PNG is the same picture",
  async (reader) => {
    await reader.open(SETTINGS);
    const { title } = await reader.figure("loadings");
    const svg = await reader.download("SVG", figureSelector("loadings"));
    const png = await reader.download("PNG", figureSelector("loadings"));
    assert.deepEqual(
      [svg.name, png.name],
      ["svg", "png"].map((extension) => `eigencurve-loadings-${expected.data}.${extension}`),
    );
    await reader.page.goto("about:blank");
    const { lines, heights, scale, missing } = await reader.page.evaluate(
      comparePictures,
      svg.text,
      png.bytes.toString("base64"),
    );
    assert.ok(lines.includes(title));
    // The settings come last, and may be wrapped.
    const footer = lines.slice(lines.findIndex((line) => line.includes(`Eigencurve ${expected.version}`))).join("");
    assertProvenance(footer.replace(/settings:\s*/, "settings: "));

    // The three panels share a scale, so two points fix it. Plotly rounds to a hundredth of a pixel.
    const values = expected.loadings.flat();
    const [low, high] = [Math.min(...values), Math.max(...values)].map((value) => values.indexOf(value));
    const pixelsPerUnit = (heights[high] - heights[low]) / (values[high] - values[low]);
    assert.ok(pixelsPerUnit < -50);
    values.forEach((value, at) =>
      assert.ok(Math.abs(heights[low] + (value - values[low]) * pixelsPerUnit - heights[at]) <= 0.02, `point ${at}`),
    );
    assert.ok(scale === 2 && missing < 0.01, `at ${scale} times the size, the PNG lacks ${missing} of the SVG`);
  },
);

browserTest("printing waits for every figure, and leaves out the buttons and sliders", async (reader) => {
  await reader.open(`tab=hedge&${SETTINGS}`);
  // A headless browser has no print dialog.
  await reader.page.evaluate(
    () =>
      (window.print = () => (window.unfinished = [document.querySelectorAll(".waiting, .stale, .plot:empty").length])),
  );
  await (await reader.control("block")).press("ArrowLeft");
  await (await reader.control("block")).press("ArrowRight");
  await reader.press("Print");
  assert.deepEqual(await until("the print dialog", () => reader.page.evaluate(() => window.unfinished)), [0]);

  await reader.page.emulateMediaType("print");
  assert.equal(
    await reader.page.$$eval(
      "input[type=range], button",
      (controls) => controls.filter((control) => control.checkVisibility()).length,
    ),
    0,
  );
  const printed = await reader.text();
  for (const needed of [expected.version, expected.data, expected.settings])
    assert.ok(printed.includes(needed), needed);
  const pdf = Buffer.from(await reader.page.pdf({ format: "A4" })).toString("latin1");
  assert.ok(pdf.match(/\/Type \/Page\b/g).length > 1);
});
