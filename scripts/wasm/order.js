// gzip looks back only 32 KB, so functions that are alike compress far better side by side.
import { assemble, disassemble, run } from "./binaryen.js";

const SHINGLE_LINES = 3;
/** A run of lines that is in more functions than this says nothing about which are alike. */
const MOST_SHARED = 60;
const WINDOW_LINES = 4000;
/** A call to one of the first 128 functions, imports included, takes a byte less. */
const SHORT_INDICES = 128;

/** @param {string[]} lines */
const shinglesOf = (lines) => new Set(lines.slice(SHINGLE_LINES).map((_, nth) => lines.slice(nth + 1, nth + 1 + SHINGLE_LINES).join()));

/**
 * The most called come first. Each next one is then that which shares the most with those just before it.
 * @param {ReturnType<typeof disassemble>} module
 */
function reordered({ head, functions }) {
  /** @type {Map<string, number>} */
  const calls = new Map();
  for (const [, name] of functions.join("").matchAll(/\(call (\S+?)\)?$/gm)) calls.set(name, (calls.get(name) ?? 0) + 1);
  const all = functions.map((text) => {
    const lines = text.split("\n").map((line) => line.trim()).filter((line) => line !== ")");
    return { text, size: lines.length, shingles: shinglesOf(lines), calls: calls.get(lines[0].split(" ")[1]) ?? 0, shared: 0 };
  });
  /** @typedef {(typeof all)[number]} Func */
  /** @type {Map<string, { holders: Func[], inWindow: number }>} */
  const index = new Map();
  for (const func of all) {
    for (const shingle of func.shingles) (index.get(shingle) ?? index.set(shingle, { holders: [], inWindow: 0 }).get(shingle))?.holders.push(func);
  }
  let [windowStart, windowLines] = [0, 0];
  /** @param {Func} func @param {1 | -1} change */
  function moveWindow(func, change) {
    windowLines += change * func.size;
    for (const entry of [...func.shingles].flatMap((shingle) => index.get(shingle) ?? [])) {
      entry.inWindow += change;
      if (entry.inWindow === Math.max(change, 0) && entry.holders.length < MOST_SHARED) entry.holders.forEach((holder) => (holder.shared += change));
    }
  }

  const byCalls = all.toSorted((a, b) => b.calls - a.calls);
  const first = Math.max(0, SHORT_INDICES - (head.match(/^ \(import .*\(func /gm)?.length ?? 0));
  const likeness = (/** @type {Func} */ func) => func.shared / (func.shingles.size + 10);
  /** @type {Func[]} */
  const ordered = [];
  for (const left of [byCalls.slice(0, first), byCalls.slice(first)]) {
    while (left.length > 0) {
      const [next] = left.splice(left.reduce((best, func, nth) => (likeness(func) > likeness(left[best]) ? nth : best), 0), 1);
      ordered.push(next);
      moveWindow(next, 1);
      while (windowLines > WINDOW_LINES && windowStart + 1 < ordered.length) moveWindow(ordered[windowStart++], -1);
    }
  }
  return { head, functions: ordered.map(({ text }) => text) };
}

/** In place. It is the last step, and drops the functions' names. @param {string} file */
export function orderForGzip(file) {
  assemble(reordered(disassemble(file)), file);
  run("wasm-opt", [file, "--optimize-stack-ir", "--optimize-level=3", "--shrink-level=2", "--strip-producers", "-o", file]);
}
