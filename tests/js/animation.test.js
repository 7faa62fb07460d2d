// Exporting steps from the page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pageTest, shows } from "./support.js";

async function save(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFileSync(await file.path());
}

/** Runs in the page. */
async function countFrames(bytes) {
  const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type: "image/gif" });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  return decoder.tracks.selectedTrack.frameCount;
}

pageTest("a command, or a range of steps, is exported as an SVG and as a GIF", "", async (page, ui) => {
  await shows(ui.sentence, /Next/);
  await ui.button("File").click();
  await ui.button("Export an animation…").click();
  assert.match(
    String(await save(page, ui.button("As a self-playing SVG"))),
    /@keyframes[^]*Next: ZADD[^]*adds kai/,
  );
  assert.equal(await page.evaluate(countFrames, [...(await save(page, ui.button("As a GIF")))]), 2);

  await page.getByLabel("To step").fill("900");
  await ui.button("As a GIF").click();
  await shows(page.getByRole("alert"), "Give two steps from 1 to 2");
  await page.getByLabel("To step").fill("1");
  assert.doesNotMatch(String(await save(page, ui.button("As a self-playing SVG"))), /adds kai/);
  await ui.button("Close").click();
  await shows(ui.sentence, /Next/);
});
