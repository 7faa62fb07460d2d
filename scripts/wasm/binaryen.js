// Binaryen's tools, and a module as text that is cut into its functions.
import { execFileSync } from "node:child_process";

const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue", "mutable-globals"].map((name) => `--enable-${name}`);

/** @param {string} tool @param {string[]} args @param {string} [input] */
export const run = (tool, args, input) => execFileSync(tool, [...args, ...FEATURES], { input, encoding: "utf8", maxBuffer: 1 << 30, stdio: ["pipe", "pipe", "inherit"] });

/** @param {string} file */
export function disassemble(file) {
  const [head, ...functions] = run("wasm-dis", [file]).replace(/\)\s*$/, "").split(/^ (?=\(func )/m);
  return { head, functions };
}

/** @param {ReturnType<typeof disassemble>} module @param {string} file */
export function assemble({ head, functions }, file) {
  run("wasm-as", ["-", "-g", "-o", file], `${head}${functions.join("")})`);
}
