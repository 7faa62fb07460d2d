// Records the READMEs' animated pictures from the built site: one command at the Data level, and then inside.
import { writeFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import UPNG from "upng-js";
import { openSite } from "./browser.js";

const VIEWPORT = { width: 1180, height: 680 };
const COLOURS = 256;
const DATA_STEP_MILLIS = 2200;
const STRUCTURE_STEP_MILLIS = 1000;
const END_MILLIS = 3000;
/** The seed and the stopped clock make the pictures the same every time. */
const WORK = `zscope 2
journal 7 1782000000000 demo
clock stopped
level data
end 0 0`;

/** @param {import("playwright-core").Page} page @param {number} millis How long each step is shown. */
async function recordToEnd(page, millis) {
  const forward = page.locator(".buttons button").nth(3);
  const frames = [];
  for (;;) {
    const screenshot = Uint8Array.from(await page.screenshot()).buffer;
    const isLast = (await forward.getAttribute("aria-disabled")) === "true";
    frames.push({ pixels: UPNG.toRGBA8(UPNG.decode(screenshot))[0], millis: isLast ? END_MILLIS : millis });
    if (isLast) return frames;
    await forward.dispatchEvent("click");
  }
}

const site = await openSite();
for (const [language, file] of [
  ["en", "recording.png"],
  ["zh", "recording.zh.png"],
]) {
  const page = await site.newPage({ viewport: VIEWPORT, reducedMotion: "reduce" });
  await page.goto(`${site.url}?lang=${language}#/s/${deflateSync(WORK).toString("base64url")}`);
  await page.locator(".picture svg text").first().waitFor();
  const frames = await recordToEnd(page, DATA_STEP_MILLIS);
  await page.locator(".cost button").dispatchEvent("click");
  frames.push(...(await recordToEnd(page, STRUCTURE_STEP_MILLIS)));

  const pixels = frames.map((frame) => frame.pixels);
  const delays = frames.map((frame) => frame.millis);
  const animation = UPNG.encode(pixels, VIEWPORT.width, VIEWPORT.height, COLOURS, delays);
  writeFileSync(new URL(`../docs/${file}`, import.meta.url), Buffer.from(animation));
}
await site.close();
