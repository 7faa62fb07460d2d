// Makes a wasm file smaller and faster than the compiler leaves it.
import { assemble, disassemble, run } from "./binaryen.js";

/** Nothing prints a panic's message in wasm, so these may as well trap at once. Their arguments then go too. */
const PANIC = /^\(func \$<?(core|alloc|std)\S*::(panicking::(panic|assert)(?!\S*Payload)|\w*_fail(ed)?\b|panic_(?!handler)|handle_error|capacity_overflow|handle_alloc_error)(?!.*\(result)/;

/**
 * The engine uses these only in panics' messages, but they stay reachable through the table of functions.
 * Impls that merely forward are left alone, as the compiler may have merged them with a `Display`.
 */
export const DEBUG_FORMAT = /^\(func \$<(&?(char|[iu]\d+|[iu]size)\\20|core\S*::(Range<|NonZero<|TryFromIntError|LayoutError)|smallvec)\S*fmt::Debug>::fmt|^\(func \S*PadAdapter/;

/**
 * A copy of `size` to twice `size` bytes, as words from the start and as many from the end.
 * All are loaded before one is stored, so source and target may overlap.
 * @param {number} size
 */
function copyEnds(size) {
  const [width, suffix] = size >= 8 ? [8, ""] : [size, String(8 * size)];
  const ends = (/** @type {string} */ base) => [`(local.get ${base})`, `(i32.sub (i32.add (local.get ${base}) (local.get $len)) (i32.const ${size}))`];
  const words = (/** @type {string} */ base) => ends(base).flatMap((end) => Array.from({ length: size / width }, (_, nth) => `offset=${nth * width} align=1 ${end}`));
  const loads = words("$from").map((word, nth) => `(local.set $w${nth} (i64.load${suffix && `${suffix}_u`} ${word}))`);
  const stores = words("$to").map((word, nth) => `(i64.store${suffix} ${word} (local.get $w${nth}))`);
  return `(if (i32.ge_u (local.get $len) (i32.const ${size})) (then ${loads.join("")} ${stores.join("")} (return)))`;
}

/** V8 leaves wasm for each `memory.copy`, which costs more than a short copy itself. */
const COPY = `(func $copy (param $to i32) (param $from i32) (param $len i32)
  ${Array.from({ length: 8 }, (_, nth) => `(local $w${nth} i64)`).join("")}
  (if (i32.gt_u (local.get $len) (i32.const 64)) (then (memory.copy (local.get $to) (local.get $from) (local.get $len)) (return)))
  ${[32, 16, 8, 4, 2, 1].map(copyEnds).join("\n")})`;

/** @type {Record<string, string>} */
const ESCAPES = { n: "\n", r: "\r", t: "\t" };

/** Blanks the file, line and column of each panic, which nothing reads any more. @param {string} head */
function withoutLocations(head) {
  return head.replace(/(?<=^ \(data \$\.rodata \(i32\.const (\d+)\) ").*(?="\)$)/m, (text, base) => {
    const bytes = Buffer.from(text.replace(/\\([\da-f]{2}|.)/g, (_, code) => (code[1] ? String.fromCharCode(parseInt(code, 16)) : (ESCAPES[code] ?? code))), "latin1");
    const blanked = Buffer.from(bytes);
    for (let at = 0; at + 16 <= bytes.length; at += 4) {
      const [start, len] = [bytes.readUInt32LE(at) - Number(base), bytes.readUInt32LE(at + 4)];
      if (start >= 0 && len < 400 && /^[^\0]+\.rs\0$/.test(bytes.toString("latin1", start, start + len + 1))) blanked.fill(0, at, at + 16).fill(0, start, start + len);
    }
    return blanked.toString("hex").replace(/../g, "\\$&");
  });
}

/**
 * In place. The functions keep their names.
 * @param {string} file
 * @param {RegExp} [unused] Matches further functions that may trap.
 */
export function optimise(file, unused) {
  const { head, functions } = disassemble(file);
  const rewritten = functions.map((body) => (PANIC.test(body) || unused?.test(body) ? `${body.split("\n", 1)[0]} (unreachable))\n` : body.replaceAll("(memory.copy", "(call $copy")));
  assemble({ head: withoutLocations(head), functions: [...rewritten, COPY] }, file);
  // Merging or inlining makes the file shorter, but its gzip longer.
  const apart = ["--skip-pass=merge-similar-functions", "--one-caller-inline-max-function-size=0"];
  run("wasm-opt", [file, "-g", "--zero-filled-memory", "--low-memory-unused", ...apart, "--flatten", "--rereloop", "-Oz", "-Oz", "--gufa", "-Oz", "-o", file]);
}
