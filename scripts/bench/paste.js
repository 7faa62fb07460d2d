// How the time of `Engine.run` grows with the length of a paste. Ten times the lines should take ten times as long.
import { readFileSync } from "node:fs";
import init, { Engine } from "../../dist/engine/zscope.js";

const SHORT = 1000;
const LONG = 10_000;
const ROUNDS = 3;

/**
 * Each gives the nth line of a paste.
 * @type {Record<string, (n: number) => string>}
 */
const PASTES = {
  "SET, then GET of a key that was never set": (n) => (n % 2 === 0 ? `SET key${n} v` : `GET nokey${n}`),
  "a transcript of SET with a deadline": (n) => `> SET k${n} v EX 100`,
  "fields with deadlines in one hash": (n) => `HSETEX h EX 100 FIELDS 1 f${n} v`,
  "one long transaction": (n) => (n === 0 ? "MULTI" : `SET k${n} v`),
  WATCH: (n) => `WATCH k${n}`,
  "SCRIPT LOAD": (n) => `SCRIPT LOAD "return ${n}"`,
};

/**
 * The best of a few rounds, each on a new engine.
 * @param {(n: number) => string} line
 * @param {number} count
 */
function millis(line, count) {
  const text = Array.from({ length: count }, (_, n) => line(n)).join("\n");
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const engine = new Engine({ seed: 1 });
    const start = performance.now();
    engine.run(text);
    best = Math.min(best, performance.now() - start);
    engine.free();
  }
  return best;
}

await init({ module_or_path: readFileSync(new URL("../../dist/engine/zscope_bg.wasm", import.meta.url)) });
for (const [name, line] of Object.entries(PASTES)) {
  const short = millis(line, SHORT);
  const long = millis(line, LONG);
  const times = `${short.toFixed(0)} ms for ${SHORT} lines, ${long.toFixed(0)} ms for ${LONG}`;
  console.log(`${name}: ${times}, ${(long / short).toFixed(1)}x`);
}
