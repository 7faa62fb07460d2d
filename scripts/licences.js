// Writes the licences of all that is compiled or bundled into dist/.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ name: string, version: string, licence: string, folder: string }} Dependency */

const LICENCE_FILE = /^(licen[cs]e|copying|notice|unlicense)/i;
const RULE = "-".repeat(80);
const INTRODUCTION = `zscope is under the MIT licence; see LICENSE. Its files also hold the software below, the Rust
standard library (MIT OR Apache-2.0), and a coastline from Natural Earth (public domain).`;

/** @param {string[]} words */
const cargo = (...words) =>
  execFileSync("cargo", [...words, "--locked", "--all-features"], { encoding: "utf8", maxBuffer: Infinity });

/** Macros and build scripts leave none of their own code in the wasm. @returns {Dependency[]} */
function crates() {
  const tree = cargo(
    "tree",
    "--target=wasm32-unknown-unknown",
    "--edges=normal,no-proc-macro",
    "--prefix=none",
  );
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ packages: { name: string, version: string, license: string, manifest_path: string }[] }} */
  const { packages } = JSON.parse(
    cargo("metadata", "--format-version=1", "--filter-platform=wasm32-unknown-unknown"),
  );
  return packages
    .filter(({ name, version }) => name !== "zscope" && linked.has(`${name} v${version}`))
    .map(({ name, version, license, manifest_path }) => ({
      name,
      version,
      licence: license,
      folder: dirname(manifest_path),
    }));
}

/** @returns {Dependency[]} */
function npmPackages() {
  /** @type {string[]} */
  const bundled = JSON.parse(readFileSync("build/bundled-files.json", "utf8"));
  const folders = bundled.flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  // The coastline is made from this one's data.
  return [...new Set([...folders, "node_modules/world-atlas"])].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return { name, version, licence: license, folder };
  });
}

/** @param {Dependency} dependency */
function licenceTexts({ folder }) {
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (file) => file.isFile() && LICENCE_FILE.test(file.name),
  );
  return files.map((file) => readFileSync(join(folder, file.name), "utf8").trim());
}

const dependencies = [...crates(), ...npmPackages()];

/** Each text stands once, under the names of all that carry it. @type {Map<string, string[]>} */
const carriers = new Map();
for (const dependency of dependencies) {
  for (const text of licenceTexts(dependency))
    carriers.set(text, [...(carriers.get(text) ?? []), dependency.name]);
}

const list = dependencies.map(({ name, version, licence }) => `${name} ${version}: ${licence}`).join("\n");
const texts = [...carriers].map(([text, names]) => `${RULE}\n${names.join(", ")}\n${RULE}\n\n${text}`);
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", `${[INTRODUCTION, list, ...texts].join("\n\n")}\n`);
