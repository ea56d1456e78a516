// Loaded data are the user's to check, correct, name, join and delete.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import writeWorkbook from "write-excel-file/node";
import { COMMAND, ROOT, assertLoadings, commandLine, report } from "./support/expected.js";
import { delimited, newFile, yieldRows, yieldsFile } from "./support/files.js";
import { browserTest } from "./support/harness.js";
import { TABS, until } from "./support/reader.js";

const storedNames = (reader) => reader.page.$$eval(".stored input", (fields) => fields.map(({ value }) => value));
const untilStored = (reader, names) =>
  until(`the stored sets to be ${names}`, async () => String(await storedNames(reader)) === String(names));
const fingerprint = (settings, ...files) => report("data", settings, ...files).data;

/** Runs the command at the foot of the page, in the folder of `file`. */
async function ownCommand(reader, file) {
  const [command] = (await reader.text("footer pre")).split("\n");
  return JSON.parse(
    execSync(`${command.replace("eigencurve", COMMAND)} --json`, { cwd: dirname(file), stdio: "pipe" }),
  );
}

const scaled = (rows, factor) =>
  rows.map(([date, ...yields], row) => [date, ...yields.map((cell) => (row ? (cell * factor).toFixed(3) : cell))]);

/** One sheet whose unit is in doubt, and one that is marked. */
async function workbook() {
  const sheets = [
    { sheet: "Swaps", data: scaled(yieldRows(1), 12) },
    { sheet: "Swaps (%)", data: yieldRows(2) },
  ];
  return newFile("my book.xlsx", await writeWorkbook(sheets).toBuffer());
}

async function openInBasisPoints(reader, file) {
  await reader.open("tab=data");
  await reader.choose(file);
  await reader.press("Swaps", "[role=alert]");
  await reader.press("Basis points", "[role=alert]");
  await reader.showing(fingerprint("sheet=Swaps&unit=bp", file));
}

browserTest("stored sets are opened, renamed and deleted one by one, and deleting can be undone", async (reader) => {
  const files = [1, 2, 3].map((seed) => yieldsFile(`${seed}.csv`, seed));
  const rows = files.map((file) => `[data-set="${fingerprint("", file)}"]`);
  await reader.open("tab=data");
  for (const file of files) await reader.choose(file);
  await untilStored(reader, ["3.csv", "2.csv", "1.csv"]);
  await reader.type(`name of ${fingerprint("", files[0])}`, "Our curve");
  await reader.press("Delete", rows[1]);
  await untilStored(reader, ["3.csv", "Our curve"]);
  await reader.press("Undo");
  await untilStored(reader, ["3.csv", "2.csv", "Our curve"]);

  await reader.reload();
  await reader.press("Open", rows[0]);
  await reader.showing(fingerprint("", files[0]));
  assert.equal(await reader.text(".source b"), "Our curve");
  assert.equal(await reader.page.evaluate(() => scrollY), 0);
  assert.match(await reader.text(".bring"), /has not promised to keep them/);

  await reader.press("Forget my data");
  await reader.press("Keep them");
  assert.equal((await storedNames(reader)).length, 3);
  await reader.press("Forget my data");
  await reader.press("Delete all");
  await reader.showing(report("data").data);
  await untilStored(reader, []);
  await reader.press("Undo");
  await untilStored(reader, ["3.csv", "2.csv", "Our curve"]);

  const undoneAtOnce = async (fingerprint) => {
    await Promise.all([eigencurve.remove([fingerprint]), eigencurve.restore()]);
    return JSON.parse(await eigencurve.storedList()).length;
  };
  assert.equal(await reader.page.evaluate(undoneAtOnce, fingerprint("", files[1])), 3);
});

browserTest("sheets have their own names and answers, and a correction replaces the wrong reading", async (reader) => {
  const file = await workbook();
  await openInBasisPoints(reader, file);
  await reader.select("sheet", "Swaps (%)");
  await reader.showing(fingerprint("sheet=Swaps (%)", file));
  await reader.select("unit", "bp");
  await reader.showing(fingerprint("sheet=Swaps (%)&unit=bp", file));
  await untilStored(reader, ["my book.xlsx: Swaps (%)", "my book.xlsx: Swaps"]);
  for (const tab of TABS) {
    await reader.tab(tab);
    assert.equal(await reader.text(".source b"), "my book.xlsx: Swaps (%)");
  }
});

browserTest("a set that is opened again gives a link and a command with the same numbers", async (reader) => {
  const file = await workbook();
  await openInBasisPoints(reader, file);
  await untilStored(reader, ["my book.xlsx: Swaps"]);
  await reader.open();
  await reader.press("Open my book");
  await reader.showing(fingerprint("sheet=Swaps&unit=bp", file));
  assertLoadings(await reader.figure("loadings"), await ownCommand(reader, file));
  assert.equal(fingerprint(await reader.copy("Copy link"), file), await reader.setting("data"));
});

browserTest("the clean table dropped back gives a command that names it", async (reader) => {
  await reader.open("tab=data");
  const file = newFile("it's clean.csv", (await reader.download("Download the clean table")).text);
  await reader.choose(file);
  await reader.tab("factors");
  assertLoadings(await reader.figure("loadings"), await ownCommand(reader, file));
});

browserTest("dates set on other data are set aside, and can be had back", async (reader) => {
  const file = yieldsFile();
  await reader.open("from=2001-01-01&to=2015-12-31");
  await reader.choose(file);
  assertLoadings(await reader.figure("loadings"), report("pca", "", file));
  await reader.press("Use them here too");
  assertLoadings(await reader.figure("loadings"), report("pca", "from=2001-01-01&to=2015-12-31", file));
});

browserTest("an answer on dates is for the file in doubt, and can be changed after a reload", async (reader) => {
  const [header, ...rows] = yieldRows();
  const dated = (name, date, some) =>
    newFile(name, delimited([header, ...some.map(([, ...yields], at) => [date(at), ...yields])]));
  const unclear = dated("unclear.csv", (at) => `${1 + (at % 12)}/1/${2000 + Math.floor(at / 12)}`, rows.slice(0, 96));
  const clear = dated("clear.csv", (at) => `${1 + at}/28/2010`, rows.slice(96, 108));
  await reader.open("tab=data");
  await reader.choose(unclear, clear);
  await reader.press("Day first", "[role=alert]");
  await reader.showing(fingerprint("dates=dmy", unclear, clear));
  await untilStored(reader, ["unclear.csv and clear.csv"]);
  await reader.reload();
  await reader.select("dates", "mdy");
  await reader.showing(fingerprint("dates=mdy", unclear, clear));

  await reader.choose(clear);
  await reader.select("dates", "dmy");
  assert.match(await reader.alerted(), /not a date with the day first/);
  await until("the menu to go back", async () => (await reader.value("dates")) === "mdy");
});

browserTest("a later file can be added to the bundled history", async (reader) => {
  const [header, ...rows] = commandLine("data").trim().split("\n");
  const later = newFile("2025.csv", [header, ...rows.slice(-40).map((row) => row.replace("2024", "2025"))].join("\n"));
  await reader.open();
  await reader.choose(later);
  await reader.press("Add it to US Treasury");
  const expected = report("pca", "", join(ROOT, "data/snapshot.parquet"), later);
  await reader.showing(expected.data);
  assertLoadings(await reader.figure("loadings"), expected);
  await reader.tab("data");
  await untilStored(reader, ["US Treasury par yields and 2025.csv"]);
  const clean = await reader.download("Download the clean table");
  await reader.tab("factors");
  assertLoadings(await reader.figure("loadings"), await ownCommand(reader, newFile(clean.name, clean.text)));
});

browserTest("files of one tenor displace nothing, and can be added to each other", async (reader) => {
  const series = (code, column) =>
    newFile(`${code}.csv`, delimited(yieldRows().map((row, at) => [row[0], at ? row[column] : code])));
  const files = [series("DGS2", 2), series("DGS10", 4)];
  await reader.open("tab=data");
  for (const file of files) await reader.choose(file);
  assert.match(await reader.alerts(), /only the 10Y yield/);
  assert.deepEqual([await reader.setting("data"), await storedNames(reader)], [null, []]);
  await reader.press("Add it to DGS2.csv");
  await reader.showing(fingerprint("", ...files));
});

browserTest("the reading is shown after a drop, and each column can be corrected", async (reader) => {
  const [, ...rows] = yieldRows();
  const file = newFile("odd.csv", delimited([["date", "1Y", "2Y", "5Y", "BAA10Y", "20Y", "30Y"], ...rows]));
  await reader.open();
  await reader.choose(file);
  assert.match(await reader.text(".reading"), /5 columns read, and 1 left out[^]*"baa"/);
  assert.deepEqual([await reader.value("tenor of 5Y"), await reader.value("unit of 5Y")], ["5Y", "percent"]);
  await reader.type("tenor of BAA10Y", "10 years");
  await reader.showing(fingerprint("", yieldsFile()));
  await reader.select("unit of 30Y", "bp");
  await reader.showing(fingerprint("columns=BAA10Y:10Y;30Y:bp", file));
  await reader.type("tenor of 30Y", " ");
  await reader.showing(fingerprint("columns=BAA10Y:10Y;30Y:skip", file));
  assertLoadings(await reader.figure("loadings"), await ownCommand(reader, file));
  await reader.press("Undo the corrections");
  await reader.showing(fingerprint("", file));
});

browserTest("a file with no tenors in its labels is read once they are given", async (reader) => {
  const [, ...rows] = yieldRows();
  const file = newFile("bare.csv", delimited([["date", "short", "long"], ...rows.map((row) => row.slice(0, 3))]));
  await reader.open();
  await reader.choose(file);
  await reader.type("tenor of short", "soon");
  await until("the slip to be named", async () => (await reader.alerts()).includes("not a tenor"));
  await reader.type("tenor of short", "2Y");
  await until("one tenor", async () => (await reader.alerts()).includes("only the 2Y"));
  await reader.type("tenor of long", "10Y");
  await reader.showing(fingerprint("columns=short:2Y;long:10Y", file));
});

browserTest("a drag shows where to drop, and a paste works after a slider was touched", async (reader) => {
  await reader.open();
  const session = await reader.page.createCDPSession();
  const data = { items: [], files: [yieldsFile()], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver"])
    await session.send("Input.dispatchDragEvent", { type, x: 700, y: 400, data });
  await reader.waitFor(".drop-target:not([hidden])");
  await session.send("Input.dispatchDragEvent", { type: "drop", x: 700, y: 400, data });
  await reader.waitFor(".drop-target[hidden]");
  await reader.showing(fingerprint("", yieldsFile()));

  await reader.figure("rolling");
  await (await reader.control("block")).focus();
  await reader.paste(delimited(yieldRows(2), "\t"));
  await reader.showing(fingerprint("", yieldsFile("yields.csv", 2)));
  assert.equal(await reader.page.evaluate(() => scrollY), 0);
});

browserTest("data stored in format version 1 open whole", async (reader) => {
  const fixture = (name) => readFileSync(join(ROOT, "tests/fixtures/stored_v1", name));
  const entry = JSON.parse(fixture("entry.json"));
  await reader.open("tab=data");
  await reader.page.evaluate(
    async (entry, bytes) => {
      const opening = indexedDB.open("eigencurve", 1);
      await new Promise((opened) => (opening.onsuccess = opened));
      const transaction = opening.result.transaction(["entries", "files"], "readwrite");
      transaction.objectStore("entries").put(entry, entry.fingerprint);
      transaction.objectStore("files").put(Uint8Array.from(bytes), entry.fingerprint);
      await new Promise((done) => (transaction.oncomplete = done));
    },
    entry,
    [...fixture("data.parquet")],
  );
  await reader.reload();
  await reader.press("Open", ".stored");
  await reader.showing(entry.fingerprint);
  // It was read in basis points, from the first ten years of these yields.
  const original = newFile("swaps.csv", delimited(yieldRows(3).slice(0, 121)));
  const clean = await reader.download("Download the clean table");
  assert.equal(clean.text, commandLine("data", "--settings", "unit=bp", original));
  assert.equal(fingerprint(await reader.copy("Copy link"), original), entry.fingerprint);
});
