// Prints the figures of docs/performance.md.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { DIST, enter, firstVisitBytes, openSite } from "../browser.js";

const MEMBERS = 500;

/**
 * Runs in the page. Takes every step to the end, each timed from its click
 * until the document is updated, and until that frame is painted.
 * @param {number} seeks If not 0, it seeks to so many scattered steps instead.
 * @returns {Promise<{ updated: number[], painted: number[] }>}
 */
async function timeSteps(seeks) {
  const slider = /** @type {HTMLInputElement} */ (document.querySelector("[type=range]"));
  const forward = /** @type {HTMLElement} */ (document.querySelector('[aria-label="Step forward"]'));
  const stage = /** @type {Element} */ (document.querySelector(".stage"));
  /** @type {{ updated: number[], painted: number[] }} */
  const times = { updated: [], painted: [] };
  let lastChange = 0;
  new MutationObserver(() => (lastChange = performance.now())).observe(stage, { subtree: true, childList: true, attributes: true, characterData: true });
  while (seeks ? times.painted.length < seeks : forward.ariaDisabled !== "true") {
    // As in Play, a step starts from a picture at rest.
    document.getAnimations().forEach((animation) => animation.finish());
    await new Promise(requestAnimationFrame);
    // Clicking at the start of a frame leaves the wait for that frame out of the figure.
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    if (seeks) slider.valueAsNumber = Math.floor(((times.painted.length * 0.618) % 1) * Number(slider.max));
    if (seeks) slider.dispatchEvent(new Event("input"));
    else forward.click();
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    times.painted.push(performance.now() - start);
    times.updated.push(lastChange - start);
  }
  return times;
}

/** @param {string} name @param {number[]} times */
function report(name, times) {
  const at = (/** @type {number} */ share) => times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))].toFixed(1);
  console.log(`${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms (${times.length} steps)`);
}

/** Playwright's own `fill` takes quadratic time. @param {import("playwright-core").Page} page @param {string} text */
const put = (page, text) =>
  page.locator(".prompt textarea").evaluate((/** @type {HTMLTextAreaElement} */ area, value) => Object.assign(area, { value }).dispatchEvent(new Event("input")), text);

/** @param {(n: number) => string} words */
const all = (words) => Array.from({ length: MEMBERS }, (_, n) => words(n)).join(" ");

const CASES = {
  skiplist: [`ZADD k ${all((n) => `${n} user:${n}`)}`, "ZADD k 250.5 new\nZRANK k user:400\nZINCRBY k 300 user:7\nZRANGE k 100 120\nZREM k user:9"],
  hashtable: [`SADD k ${all((n) => `user:${n}`)}`, Array.from({ length: 30 }, (_, n) => `SADD k new:${n}`).join("\n")],
  intset: [`SADD k ${all((n) => `${n * 2}`)}`, "SADD k 301 7 801\nSREM k 400 2 900\nSISMEMBER k 77\nSADD k 100000"],
  listpack: [`RPUSH k ${all((n) => `user:${n}`)}`, "LINSERT k BEFORE user:250 new\nLPUSH k first\nLRANGE k 100 130\nLREM k 1 user:400"],
};

const site = await openSite();
const kilobytes = (/** @type {number} */ bytes) => `${Math.round(bytes / 1000)} KB gzipped`;
const engineFiles = ["engine/zscope.js", "engine/zscope_bg.wasm"].map((name) => gzipSync(readFileSync(new URL(name, DIST))).length);
console.log(`first visit: ${kilobytes(await firstVisitBytes(await site.newPage(), site.url))}`);
console.log(`first visit, to a lab: ${kilobytes(await firstVisitBytes(await site.newPage(), `${site.url}#/lab/window`))}`);
console.log(`engine alone: ${kilobytes(engineFiles[0] + engineFiles[1])}`);

for (const [name, [fill, commands]] of Object.entries(CASES)) {
  const page = await site.newPage();
  await page.goto(`${site.url}#/play`);
  await enter(page, fill);
  await enter(page, commands);
  const { updated, painted } = await page.evaluate(timeSteps, 0);
  report(`a step, ${name} of ${MEMBERS}, until updated`, updated);
  report(`a step, ${name} of ${MEMBERS}, until painted`, painted);
  await page.close();
}
/**
 * Runs in the page. Presses a button, and waits until no long job is under way.
 * @param {HTMLElement} button
 * @returns {Promise<string>}
 */
async function timeJob(button) {
  const start = performance.now();
  let [last, longest] = [start, 0];
  button.click();
  do {
    await new Promise((resolve) => setTimeout(resolve));
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  } while (document.querySelector(".job:not([hidden])"));
  return `${Math.round(last - start)} ms, longest task ${Math.round(longest)} ms`;
}

{
  const page = await site.newPage();
  await page.goto(`${site.url}#/play`);
  await page.getByLabel("Fill a new sorted set").fill("2000000");
  console.log(`filling 2,000,000 members: ${await page.getByRole("button", { name: "Fill" }).evaluate(timeJob)}`);
  await enter(page, "ZADD big 12345675 new\nZRANK big user:1400000\nZRANGE big 700000 700010");
  report("a step, skiplist of 2,000,000, until painted", (await page.evaluate(timeSteps, 0)).painted);
  report("a seek, skiplist of 2,000,000, until painted", (await page.evaluate(timeSteps, 100)).painted);
  await page.close();
}

for (const count of [1000, 10_000]) {
  const page = await site.newPage();
  await page.goto(`${site.url}#/play`);
  await put(page, Array.from({ length: count }, (_, n) => `ZINCRBY k ${n % 97} user:${(n * 7) % MEMBERS}`).join("\n"));
  console.log(`pasting ${count} commands: ${await page.locator(".prompt button").last().evaluate(timeJob)}`);
  report(`a seek in ${count} commands, until painted`, (await page.evaluate(timeSteps, 100)).painted);
  await page.close();
}

const RACES = {
  "reads and writes of one counter": "for _ = 1, 2 do redis.call('SET', 'n', (redis.call('GET', 'n') or 0) + 1) end redis.call('GET', 'n')",
  "pushes, so that no two schedules meet": "for _ = 1, 5 do redis.call('RPUSH', 'l', ARGV[1]) end",
};
for (const [name, program] of Object.entries(RACES)) {
  const page = await site.newPage();
  const fields = { scenario: "own", clients: "3", arguments: "{client}", program, invariant: "redis.call('GET', 'n') ~= '2'" };
  await page.goto(`${site.url}#/lab/race?${new URLSearchParams(fields)}`);
  await page.getByText("3 clients run").waitFor();
  const took = await page.getByRole("button", { name: "Find a race" }).evaluate(timeJob);
  console.log(`race search, 3 clients of 5 ${name}: ${took} (${await page.locator(".badge").last().textContent()})`);
  await page.close();
}

for (const method of ["advance", "live"]) {
  const page = await site.newPage();
  await page.goto(`${site.url}#/lab/red-packet?scenario=statistics&packets=1&method=${method}`);
  await page.getByText("Over 1 packets").waitFor();
  const field = page.getByLabel("Packets", { exact: true });
  await field.evaluate((/** @type {HTMLInputElement} */ input) => {
    input.value = "100000";
    input.onclick = () => input.dispatchEvent(new Event("change"));
  });
  console.log(`100,000 packets of 10, drawn ${method}: ${await field.evaluate(timeJob)}`);
  await page.close();
}

const runaways = [];
for (const source of readFileSync(new URL("../../tests/cases/lua/runaway.lua", import.meta.url), "utf8").trim().split("\n").slice(1)) {
  const page = await site.newPage();
  await page.goto(`${site.url}#/play`);
  await page.locator(".prompt textarea").fill(`EVAL ${JSON.stringify(source)} 0`);
  runaways.push({ source, millis: parseInt(await page.locator(".prompt button").last().evaluate(timeJob)) });
  await page.getByRole("log").getByText("(error)").waitFor();
  await page.close();
}
for (const { source, millis } of runaways.toSorted((a, b) => b.millis - a.millis).slice(0, 5)) {
  console.log(`of ${runaways.length} runaway scripts, among the slowest to be stopped and drawn: ${millis} ms, ${source}`);
}
await site.close();
