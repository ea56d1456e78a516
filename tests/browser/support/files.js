// Scratch folders, and made-up yields to put in them.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const scratch = mkdtempSync(join(tmpdir(), "eigencurve-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const newFolder = () => mkdtempSync(join(scratch, "folder-"));

/** Writes a file in a new folder or the given one, and returns its path. */
export function newFile(name, contents, folder = newFolder()) {
  const path = join(folder, name);
  mkdirSync(join(path, ".."), { recursive: true });
  writeFileSync(path, contents);
  return path;
}

/** A header, then thirty years of monthly curves in which three factors and some noise wander. */
export function yieldRows(seed = 1) {
  const maturities = [1, 2, 5, 10, 20, 30];
  let state = seed;
  const step = () => (state = (state * 48271) % 2147483647) / 2147483647 - 0.5;
  let level = 6;
  let slope = 1;
  let bend = 0;
  const rows = Array.from({ length: 360 }, (_, month) => {
    [level, slope, bend] = [level + 0.5 * step(), slope + 0.3 * step(), bend + 0.2 * step()];
    const yields = maturities.map(
      (_, place) => level + slope * (place / 5 - 0.5) + bend * Math.sin((place * Math.PI) / 5) + 0.03 * step(),
    );
    return [new Date(Date.UTC(1990, month, 1)).toISOString().slice(0, 10), ...yields.map((value) => value.toFixed(3))];
  });
  return [["date", ...maturities.map((years) => `${years}Y`)], ...rows];
}

export const delimited = (rows, separator = ",") => rows.map((row) => `${row.join(separator)}\n`).join("");
export const yieldsFile = (name = "yields.csv", seed = 1) => newFile(name, delimited(yieldRows(seed)));
