// Inputs that could hang a tab, under a cap on its memory: how long each takes, and how it ends.
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { openSite } from "../browser.js";
import { timeFill, timePaste } from "./timing.js";

const WASM_PAGE_BYTES = 1 << 16;
const site = await openSite([`--js-flags=--wasm-max-mem-pages=${(1.5 * 2 ** 30) / WASM_PAGE_BYTES}`]);

/** @param {(page: import("playwright-core").Page) => Promise<void>} use */
async function inPlayground(use) {
  const page = await site.newPage();
  await page.goto(`${site.url}#/play`);
  await page.locator("svg text").first().waitFor();
  await use(page);
  await page.close();
}

/** @param {import("playwright-core").Page} page @param {string} name @param {string} text */
async function tell(page, name, text) {
  const took = await timePaste(page, text);
  await page.getByLabel("Timeline").press("End");
  const [problem] = await page.locator(".problem, .notice").allTextContents();
  const outcome = problem ?? (await page.locator(".entry.current pre").textContent());
  console.log(`${name}: ${took}: ${outcome?.split("\n")[0].slice(0, 100)}`);
}

const INPUTS = {
  "a huge negative count": "SADD s a b\nSRANDMEMBER s -9000000000",
  "the largest negative count": "SADD s a b\nSRANDMEMBER s -1000000",
  "SETRANGE past the limit": "SETRANGE s 500000000 x",
  "SETRANGE up to the limit": "SETRANGE s 134217727 x",
  "SETBIT past the limit": "SETBIT s 4294967295 1",
  "a 50 MB paste": `SET k ${"v".repeat(50 << 20)}`,
  "KEYS with many stars": `SET ${"a".repeat(5000)} 1\nKEYS ${"*a".repeat(500)}b`,
  "KEYS with a megabyte of pattern": `SET ${"a".repeat(2 << 20)} 1\nKEYS *${"a".repeat(1 << 20)}b`,
  "a megabyte member": `ZADD z 1 ${"m".repeat(1 << 20)}\nZRANGE z 0 0`,
  "a reply of 100 GB": `SETRANGE s 999999 x\nMGET${" s".repeat(100_000)}`,
  "ten thousand keys": Array.from({ length: 10_000 }, (_, n) => `SET key:${n} ${n}`).join("\n"),
};
for (const [name, text] of Object.entries(INPUTS)) await inPlayground((page) => tell(page, name, text));

await inPlayground(async (page) => {
  const [link, start] = [
    deflateSync(Buffer.alloc(2 ** 31 - 1, "a")).toString("base64url"),
    performance.now(),
  ];
  await page.evaluate((hash) => void (location.hash = hash), `#/s/${link.slice(0, 2_000_000)}`);
  const notice = await page.locator(".notice").textContent();
  console.log(`a link that inflates to gigabytes: ${Math.round(performance.now() - start)} ms: ${notice}`);
});

await inPlayground(async (page) => {
  await timeFill(page);
  for (const text of [
    "ZRANGE big 0 -1",
    "ZUNIONSTORE all 3 big big big",
    "ZUNIONSTORE copy 1 big",
    "ZREMRANGEBYRANK copy 1 -1",
    "DEL big",
  ]) {
    await tell(page, `on 2,000,000 members, ${text}`, text);
  }
});

/** @type {{ source: string, millis: number }[]} */
const runaways = [];
for (const source of readFileSync(new URL("../../tests/cases/lua/runaway.lua", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .slice(1)) {
  await inPlayground(async (page) => {
    runaways.push({ source, millis: parseInt(await timePaste(page, `EVAL ${JSON.stringify(source)} 0`)) });
    await page.getByRole("log").getByText("(error)").waitFor();
  });
}
for (const { source, millis } of runaways.toSorted((a, b) => b.millis - a.millis).slice(0, 5)) {
  console.log(
    `of ${runaways.length} runaway scripts, among the slowest to be stopped and drawn: ${millis} ms, ${source}`,
  );
}
await site.close();
