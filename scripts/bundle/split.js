// Splits each lab's code off the release wasm, by the tool that goes with Leptos's lazy loading.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { transformSync } from "esbuild";

const FOLDER = "build/split";
const LOADER = "__wasm_split.js";
/** Functions that are alike compress better left apart but side by side, and their names put them there. */
const OPTIMISE = [
  "-Oz",
  "--skip-pass=inlining-optimizing",
  "--skip-pass=merge-similar-functions",
  // The first kilobyte is the far end of Rust's stack. With no data there, a load can take in a small addition.
  "--low-memory-unused",
  "--enable-bulk-memory",
  "--enable-nontrapping-float-to-int",
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
];

/** Silent unless it fails: wasm-opt warns of every piece's names. @param {string} program @param {string[]} words */
const run = (program, ...words) => execFileSync(program, words, { stdio: "pipe" });

/** @param {string} path */
const optimise = (path) => run("wasm-opt", ...OPTIMISE, path, "-o", path);

/** Puts the main wasm and its glue in build/, in place of Trunk's. */
export function splitWasm() {
  const whole = `${process.env.CARGO_TARGET_DIR ?? "target"}/wasm32-unknown-unknown/release/zscope.wasm`;
  rmSync(FOLDER, { recursive: true, force: true });
  run("wasm-split-cli", whole, FOLDER, "--out-name", "zscope");
  run("wasm-bindgen", "--target", "web", "--keep-lld-exports", "--out-dir", "build", `${FOLDER}/zscope.wasm`);
  rmSync(`${FOLDER}/zscope.wasm`);
  optimise("build/zscope_bg.wasm");
  pieceNames().forEach((name) => optimise(`${FOLDER}/${name}`));

  // The splitter would fetch each piece by itself, and a lab needs dozens.
  const { code } = transformSync(readFileSync(`${FOLDER}/${LOADER}`, "utf8"), {
    banner: 'import { fetchLabCode } from "../www/js/lab-files.js";',
    define: { fetch: "fetchLabCode", "import.meta.url": '"file:///"' },
  });
  writeFileSync(`build/${LOADER}`, code);
}

const pieceNames = () => readdirSync(FOLDER).filter((name) => name.endsWith(".wasm"));

/** @param {string} name */
const readPiece = (name) => ({ name, content: readFileSync(`${FOLDER}/${name}.wasm`) });

/** Each lab's own code, and the pieces of code that it shares with some other labs. */
export function labPieces() {
  const loader = readFileSync(`build/${LOADER}`, "utf8");
  return [...loader.matchAll(/__wasm_split_load_(lab\d+) = [^[]*\[([^\]]*)\]/g)].map(([, name, needed]) => ({
    name,
    own: readPiece(`split_${name}`).content,
    shared: (needed.match(/chunk_\d+/g) ?? []).map(readPiece),
  }));
}
