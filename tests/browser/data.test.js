import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import writeWorkbook from "write-excel-file/node";
import {
  assertClose,
  assertLoadings,
  commandLine,
  needsShared,
  report,
  shared,
  sharedJson,
} from "./support/expected.js";
import { delimited, newFile, yieldRows, yieldsFile } from "./support/files.js";
import { browserTest } from "./support/harness.js";
import { TABS } from "./support/reader.js";

const cleanTable = async (reader) => (await reader.download("Download the clean table")).text;
const published = (first) => sharedJson("files/expected.json").find(({ files }) => files[0] === first);
const paths = (files) => files.map((file) => shared(`files/${file}`));

for (const first of ["jgbcm.csv", "fred_single/DGS1.csv", "boe_2016_2024.xlsx", "treasury_pandas.parquet"]) {
  browserTest(`${first} reads as its publisher meant it`, needsShared, async (reader) => {
    const expected = published(first);
    await reader.open("tab=data");
    await reader.choose(...paths(expected.files));
    assert.equal(await reader.alerts(), "");
    const [[, ...tenors], ...rows] = parse(await cleanTable(reader));
    const years = tenors.map((tenor) => parseFloat(tenor) / (tenor.endsWith("M") ? 12 : 1));
    assert.deepEqual(
      [rows.length, rows[0][0], rows.at(-1)[0], years],
      [expected.rows, expected.first, expected.last, expected.maturities],
    );
    for (const [date, maturity, value] of expected.spots)
      assertClose(Number(rows.find((row) => row[0] === date)[1 + years.indexOf(maturity)]), value);
    assert.deepEqual((await reader.figure("coverage")).tables.Coverage.Tenor, tenors);
  });
}

browserTest("the two Bank of England workbooks give the reference's gilt factors", needsShared, async (reader) => {
  const { settings, result } = sharedJson("reference/expected/pca_gilts.json");
  await reader.open();
  await reader.choose(...paths(["boe_1970_2015.xlsx", "boe_2016_2024.xlsx"]));
  await reader.navigate(`data=${await reader.setting("data")}&${settings}`);
  const { title, tables } = await reader.figure("loadings");
  assert.match(title, /monthly/);
  // The reference read the same yields from a CSV, to fewer places.
  assert.deepEqual(
    tables["Shares of variance"]["Share, %"],
    result.shares.slice(0, 3).map((share) => (100 * share).toFixed(2)),
  );
  assert.deepEqual(
    tables["Shares of variance"]["Low, %"],
    result.bootstrap.share_low.map((share) => (100 * share).toFixed(2)),
  );
});

browserTest("a file that holds no curve is refused", needsShared, async (reader) => {
  await reader.open();
  await reader.choose(...paths(published("fred_not_a_curve.csv").files));
  assert.match(await reader.alerts(), /maturit/);
  assertLoadings(await reader.figure("loadings"), report("pca"));
});

browserTest("a block from a spreadsheet can be pasted on the page, or in its box", async (reader) => {
  await reader.open();
  await reader.paste(delimited(yieldRows(1), "\t"));
  const [first, second] = [1, 2].map((seed) => report("pca", "", yieldsFile("yields.csv", seed)));
  await reader.showing(first.data);
  assertLoadings(await reader.figure("loadings"), first);

  await reader.tab("data");
  await (await reader.control("table")).focus();
  await reader.paste(delimited(yieldRows(2), "\t"));
  await reader.press("Read the pasted table");
  await reader.showing(second.data);
});

browserTest("a file dropped on the page is read, also during a run", async (reader) => {
  const file = yieldsFile();
  await reader.open("block=1");
  await (await reader.control("resamples")).press("End");
  await reader.waitFor("progress[value]");
  await reader.drop(file);
  const expected = report("pca", "block=1&resamples=100000", file);
  await reader.showing(expected.data);
  assertLoadings(await reader.figure("loadings"), expected);
});

browserTest("a file whose day and month cannot be told apart gets a choice", async (reader) => {
  const [header, ...rows] = yieldRows();
  const dated = rows
    .slice(0, 144)
    .map(([, ...yields], row) => [`${1 + (row % 12)}/${1 + Math.floor(row / 12)}/2020`, ...yields]);
  const file = newFile("unclear.csv", delimited([header, ...dated]));
  await reader.open("tab=data");
  await reader.choose(file);
  assert.match(await reader.alerts(), /day.*month/is);
  assert.equal(await reader.setting("data"), null);
  for (const [order, choose] of [
    ["mdy", () => reader.press("Month first", "[role=alert]")],
    ["dmy", () => reader.select("dates", "dmy")],
  ]) {
    await choose();
    await reader.showing(report("data", `dates=${order}`, file).data);
    assert.equal(await cleanTable(reader), commandLine("data", "--settings", `dates=${order}`, file));
  }
});

browserTest("a file that fails to load leaves the current data in place", async (reader) => {
  const good = yieldsFile();
  const rows = yieldRows(2);
  rows[7][3] = "oops";
  const snapshot = readFileSync(new URL("../../data/snapshot.parquet", import.meta.url));
  const failures = [
    ["typo.csv", delimited(rows), /oops/],
    ["cut.parquet", snapshot.subarray(0, 9000), /cut\.parquet/],
    ["empty.csv", "", /empty/],
  ];
  await reader.open();
  await reader.choose(good);
  for (const [name, contents, cause] of failures) {
    await reader.choose(newFile(name, contents));
    assert.match(await reader.alerts(), cause);
    assertLoadings(await reader.figure("loadings"), report("pca", "", good));
  }
});

browserTest("a workbook from a streaming writer is read, though its zip headers disagree on a flag", async (reader) => {
  await reader.open("tab=data");
  await reader.choose(newFile("streamed.xlsx", await writeWorkbook(yieldRows()).toBuffer()));
  assert.equal(await reader.alerts(), "");
  assert.equal(await cleanTable(reader), commandLine("data", yieldsFile()));
});

browserTest("markup and formulas in a file's name, sheets and labels stay text", async (reader) => {
  const markup = "<img src=x onerror=alert(1)>";
  const formula = "=1+2";
  const sheet = (name, seed) => ({
    sheet: name,
    data: yieldRows(seed).map((row, at) => [...row, ...(at ? [1, 2] : [formula, markup])]),
  });
  // Zipped afresh, to keep this apart from the test above.
  const file = newFile(
    `=${markup}.xlsx`,
    zipSync(unzipSync(await writeWorkbook([sheet(markup, 1), sheet(formula, 2)]).toBuffer())),
  );
  const assertNoImage = async () => assert.equal(await reader.has("img, .plot a"), false);

  await reader.open("tab=data");
  await reader.choose(file);
  assert.ok((await reader.alerts()).includes(markup));
  await assertNoImage();
  await reader.press(markup, "[role=alert]");
  await reader.showing(report("data", "", yieldsFile()).data);
  const source = await reader.figure("source");
  assert.ok(source.title.includes(`=${markup}`), source.title);
  assert.deepEqual(source.tables["Columns left out"].Column.slice(0, 2), [formula, markup]);
  for (const tab of TABS) {
    await reader.tab(tab);
    await reader.allDrawn();
    await assertNoImage();
  }

  const svg = (await reader.download("SVG", "[data-figure=coverage]")).text;
  const words = await reader.page.evaluate(
    (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent,
    svg,
  );
  assert.ok(words.includes(markup) && !svg.includes("<img"));
  const csv = parse((await reader.download("CSV", "[data-figure=coverage]")).text, { relax_column_count: true });
  assert.deepEqual(
    csv.flat().filter((cell) => cell.startsWith("=")),
    [],
  );
  // A formula would read back as its stored result.
  const cells = (await readWorkbook((await reader.download("Every table")).bytes)).flatMap(({ data }) => data.flat());
  for (const text of [formula, markup, source.title]) assert.ok(cells.includes(text), text);
});
