// How long a step or a seek takes to show.
import { chooseLevel, enter, openSite } from "../browser.js";
import { report, timeFill, timePaste, timeSteps } from "./timing.js";

const MEMBERS = 500;

/** @param {(n: number) => string} words */
const all = (words) => Array.from({ length: MEMBERS }, (_, n) => words(n)).join(" ");

/** Enough steps for a 95th percentile. @param {(n: number) => string} commands */
const rounds = (commands) => Array.from({ length: 8 }, (_, n) => commands(n)).join("\n");

const CASES = {
  skiplist: [
    `ZADD k ${all((n) => `${n} user:${n}`)}`,
    rounds(
      (n) => `ZADD k ${250.5 + n} new:${n}
        ZRANK k user:${400 + n}
        ZINCRBY k 300 user:${n}
        ZRANGE k ${100 + n} ${120 + n}
        ZREM k user:${20 + n}`,
    ),
  ],
  hashtable: [
    `SADD k ${all((n) => `user:${n}`)}`,
    rounds((n) => `SADD k new:${n}\nSADD k other:${n}\nSISMEMBER k user:${n}\nSREM k user:${100 + n}`),
  ],
  intset: [
    `SADD k ${all((n) => `${n * 2}`)}`,
    rounds(
      (n) => `SADD k ${301 + 2 * n} ${7 + 2 * n}\nSREM k ${400 + 2 * n} ${2 * n}\nSISMEMBER k ${77 + n}`,
    ),
  ],
  listpack: [
    `RPUSH k ${all((n) => `user:${n}`)}`,
    rounds(
      (n) => `LINSERT k BEFORE user:${250 + n} new
        LPUSH k first
        LRANGE k 100 130
        LREM k 1 user:${400 + n}`,
    ),
  ],
};

const ON_BIG_KEY = rounds(
  (n) => `ZADD big ${12345675 + n} new:${n}
    ZRANK big user:${1400000 + n}
    ZRANGE big ${700000 + n} ${700010 + n}
    ZINCRBY big 9000000 user:${n}
    ZREM big user:${20 + n} user:${1999999 - n}`,
);

/** Runs in the page. */
function exposeMemory() {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const result = await instantiateStreaming(source, imports);
    Object.assign(window, { wasmMemory: result.instance.exports.memory });
    return result;
  };
}

/** @param {import("playwright-core").Page} page @param {string} name */
async function timeStepsAndSeeks(page, name) {
  report(`a step, ${name}, until painted`, await page.evaluate(timeSteps, 0));
  report(`a seek, ${name}, until painted`, await page.evaluate(timeSteps, 100));
}

const site = await openSite();
for (const level of ["Data", "Structure"]) {
  for (const [name, [fill, commands]] of Object.entries(CASES)) {
    const page = await site.newPage();
    await page.goto(`${site.url}#/play`);
    await chooseLevel(page, level);
    await enter(page, fill);
    await enter(page, commands);
    await timeStepsAndSeeks(page, `${level}, ${name} of ${MEMBERS}`);
    await page.close();
  }

  const page = await site.newPage();
  await page.goto(`${site.url}#/play`);
  await chooseLevel(page, level);
  console.log(`filling 2,000,000 members: ${await timeFill(page)}`);
  await enter(page, ON_BIG_KEY);
  await timeStepsAndSeeks(page, `${level}, skiplist of 2,000,000`);
  await page.close();
}

for (const count of [1000, 10_000]) {
  const page = await site.newPage();
  await page.addInitScript(exposeMemory);
  await page.goto(`${site.url}#/play`);
  await page.locator("svg text").first().waitFor();
  const wasmBytes = async () => Number(await page.evaluate("wasmMemory.buffer.byteLength"));
  const before = await wasmBytes();
  const commands = Array.from({ length: count }, (_, n) => `ZINCRBY k ${n % 97} user:${(n * 7) % MEMBERS}`);
  console.log(`pasting ${count} commands: ${await timePaste(page, commands.join("\n"))}`);
  report(`a seek in ${count} commands, until painted`, await page.evaluate(timeSteps, 100));
  console.log(
    `${count} commands: wasm memory grew by ${(((await wasmBytes()) - before) / 1e6).toFixed(1)} MB`,
  );
  await page.close();
}

await site.close();
