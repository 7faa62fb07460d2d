// Times `zscope grade` on 300 hand-ins, of which one in ten is wrong and one in fifty never ends.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DIST } from "../browser.js";

const HAND_INS = 300;
const NOTE = fileURLToPath(new URL("../../tests/cases/homework/week.md", import.meta.url));
const RIGHT =
  "if (tonumber(redis.call('GET', KEYS[1])) or 0) < 1 then return 0 end redis.call('DECR', KEYS[1]) return 1";

/** @param {number} nth */
function handIn(nth) {
  const isWrong = nth % 10 === 0;
  const script = nth % 50 === 0 ? "while true do end" : isWrong ? "return 1" : RIGHT;
  const program = isWrong
    ? "redis.call('SET', KEYS[1], (redis.call('GET', KEYS[1]) or 0) + 1)"
    : "redis.call('INCR', KEYS[1])";
  const tasks = ["SADD s a\nSADD s b", script, program];
  return JSON.stringify({
    "zscope-hand-in": 1,
    name: `Student ${nth}`,
    lesson: "Week 3",
    tasks,
    questions: [[0, 2]],
  });
}

const folder = mkdtempSync(join(tmpdir(), "zscope-"));
for (let nth = 0; nth < HAND_INS; nth++) writeFileSync(join(folder, `${nth}.json`), handIn(nth));
const start = performance.now();
const table = execFileSync(process.execPath, [fileURLToPath(new URL("cli.js", DIST)), "grade", NOTE, folder]);
const seconds = (performance.now() - start) / 1000;
rmSync(folder, { recursive: true });
console.log(`Marking ${String(table).trim().split("\n").length - 1} hand-ins: ${seconds.toFixed(1)} s`);
