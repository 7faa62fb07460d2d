// Records the READMEs' animated pictures from the built site. A lab's seed makes them the same every time.
import { writeFileSync } from "node:fs";
import UPNG from "upng-js";
import { openSite } from "./browser.js";

const VIEWPORT = { width: 1180, height: 680 };
const [STEP_MILLIS, END_MILLIS, COLOURS] = [1100, 3000, 256];

const site = await openSite();
for (const [language, file] of [
  ["en", "recording.png"],
  ["zh", "recording.zh.png"],
]) {
  const page = await site.newPage({ viewport: VIEWPORT, reducedMotion: "reduce" });
  await page.goto(`${site.url}?lang=${language}#/lab/skiplist`);
  const [forward, frames] = [page.locator(".buttons button").nth(3), /** @type {ArrayBuffer[]} */ ([])];
  while ((await forward.getAttribute("aria-disabled")) !== "true") {
    await forward.dispatchEvent("click");
    frames.push(UPNG.toRGBA8(UPNG.decode(Uint8Array.from(await page.screenshot()).buffer))[0]);
  }
  const delays = frames.map((_, nth) => (nth + 1 < frames.length ? STEP_MILLIS : END_MILLIS));
  writeFileSync(
    new URL(`../docs/${file}`, import.meta.url),
    Buffer.from(UPNG.encode(frames, VIEWPORT.width, VIEWPORT.height, COLOURS, delays)),
  );
}
await site.close();
