// The licences of everything that the site ships, gathered from the packages themselves.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ name: string, version: string, license: string, folder: string }} Package */

/** @type {(...args: string[]) => string} */
const cargo = (...args) =>
  execFileSync("cargo", [...args, "--locked", "--no-default-features", "--features", "page"], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });

/** @returns {Package[]} */
function crates() {
  const target = "wasm32-unknown-unknown";
  const linked = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none").split("\n");
  /** @type {(Package & { manifest_path: string })[]} */
  const all = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", target)).packages;
  return all
    .filter(({ name, version }) => linked.some((line) => `${line} `.startsWith(`${name} v${version} `)))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/** @type {(folders: string[]) => Package[]} */
function nodePackages(folders) {
  return folders.map((folder) => ({ ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder }));
}

/** Each distinct text once, under the packages that it covers.
 * @type {(nodeFolders: string[]) => string} */
export function thirdPartyNotices(nodeFolders) {
  /** @type {Map<string, string[]>} */
  const covered = new Map();
  for (const { name, version, license, folder } of [...nodePackages(nodeFolders), ...crates()]) {
    const files = readdirSync(folder, { withFileTypes: true }).filter(
      (file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name),
    );
    const texts = files.map((file) => readFileSync(join(folder, file.name), "utf8").trim());
    for (const text of texts.length > 0 ? texts : ["The package names its licence, and holds no text of it."]) {
      covered.set(text, [...(covered.get(text) ?? []), `${name} ${version} (${license})`]);
    }
  }
  const sections = [...covered].map(([text, packages]) => `${packages.join("\n")}\n\n${text}`);
  return [readFileSync("THIRD-PARTY.md", "utf8"), ...sections].join(`\n\n${"=".repeat(80)}\n\n`);
}
