// CSS and JavaScript, bundled and lowered to the oldest browsers that must read them.
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { browserslistToTargets, bundle } from "lightningcss";
import { FLOOR } from "./floor.js";
import { readWords } from "./words.js";

/** The files that have gone into a bundle so far. @type {Set<string>} */
export const bundledFiles = new Set();

/** @param {string} filename */
export function compileCss(filename) {
  const browsers = Object.entries(FLOOR).map(([name, version]) => `${name} ${version}`);
  const { code } = bundle({
    filename,
    minify: true,
    targets: browserslistToTargets(browsers),
  });
  return code.toString();
}

/** The first four letters of each name, without those that start with another, as GETS does with GET. */
function commandStems() {
  const rows = readFileSync("src/engine/commands/table.rs", "utf8").matchAll(
    /^\s+"([A-Z_]+)[A-Z ]*", -?\d/gm,
  );
  const names = [...new Set([...rows].map(([, name]) => name.slice(0, 4).toLowerCase()))].sort();
  return names.filter((name) => !names.some((other) => other !== name && name.startsWith(other))).join("|");
}

/** @param {unknown} value */
export const exporting = (value) => `export default ${JSON.stringify(value)};`;

/**
 * Provides the modules of www/js/built.d.ts.
 * @param {Record<string, string>} sources
 * @returns {import("esbuild").Plugin}
 */
function builtModules(sources) {
  return {
    name: "built",
    setup(builder) {
      builder.onResolve({ filter: /^built:/ }, ({ path }) => ({
        path: path.replace("built:", ""),
        namespace: "built",
      }));
      builder.onLoad({ filter: /^words\//, namespace: "built" }, ({ path }) => {
        const file = path.replace("words/", "");
        return { contents: exporting({ en: readWords("en", file), zh: readWords("zh", file) }) };
      });
      builder.onLoad({ filter: /^commands$/, namespace: "built" }, () => ({
        contents: exporting(commandStems()),
      }));
      builder.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({ contents: sources[path] }));
    },
  };
}

/**
 * @param {string} entry
 * @param {{ modules?: Record<string, string>, floor?: Record<string, string> } & import("esbuild").BuildOptions} [options]
 */
export async function compileScript(entry, { modules = {}, floor = FLOOR, ...options } = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    // wasm-bindgen names the splitter's loader once for each lab.
    logOverride: { "duplicate-object-key": "silent" },
    format: "esm",
    minify: true,
    charset: "utf8",
    target: Object.entries(floor).map(([name, version]) => name + version),
    // Every one of those browsers has it, but esbuild counts some corner cases against the older Safaris.
    supported: { destructuring: true },
    plugins: [builtModules(modules)],
    ...options,
    write: false,
    metafile: true,
  });
  Object.keys(metafile.inputs).forEach((file) => bundledFiles.add(file));
  return outputFiles[0].text;
}
