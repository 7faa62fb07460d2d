// A dump.rdb opens in the playground, and loses no work on the way.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { enter } from "../../scripts/browser.js";
import { pageTest, shows } from "./support.js";

const fixture = (version) => readFileSync(new URL(`../cases/rdb/${version}.rdb`, import.meta.url));

/** `padding` is a number of zeros to follow the bytes. */
const drop = (page, name, bytes, padding = 0) =>
  page
    .locator("header")
    .first()
    .evaluate(
      (header, [name, bytes, padding]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes), new Uint8Array(padding)], name));
        header.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, [...bytes], padding],
    );

const key = (page, name) => page.locator(".keys").getByTitle(name, { exact: true });

pageTest("a dropped dump opens, outlasts a reload, and leaves a way back", "#/play", async (page, ui) => {
  await enter(page, "SET mine 1");
  await drop(page, "dump.rdb", fixture("6.2.6"));
  await shows(ui.sentence, "The file gave 30 keys");
  await shows(ui.log, "written by Redis 6.2.6");
  await key(page, "hash").click();
  await shows(ui.picture, "seven");
  assert.equal(await key(page, "mine").count(), 0);

  await ui.button("Back to my work").click();
  await shows(ui.log, "SET mine 1");
  await ui.button("Back to my work").click();
  await enter(page, "HGET hash rice");
  await page.reload();
  await shows(ui.log, /Redis 6\.2\.6.*HGET hash rice.*1\.5/s);
  await key(page, "stream").waitFor();
});

pageTest("a dump under any name can be chosen under File", "#/lab/ziplist", async (page, ui) => {
  await ui.button("File").click();
  const file = { name: "backup-monday", mimeType: "application/octet-stream", buffer: fixture("8.8.0") };
  await page.locator("input[type=file]").setInputFiles(file);
  await shows(ui.log, "1 key of the module type vectorset");
  assert.match(page.url(), /#\/play$/);
});

pageTest("a damaged or large dump names its fault and changes nothing", "#/play", async (page, ui) => {
  await enter(page, "SET mine 1");
  const file = fixture("7.4.7");
  await drop(page, "dump.rdb", file.subarray(0, 3000));
  await shows(page.getByRole("alert"), /It is cut off at byte/);
  await drop(page, "dump.rdb", file, 50 << 20);
  await shows(page.getByRole("alert"), "larger than 3 MB");
  await shows(ui.log, "SET mine 1");
  assert.equal(await ui.button("Back to my work").count(), 0);
});

pageTest("with no room in the browser, it says that the keys will not last", "#/play", async (page, ui) => {
  await ui.log.waitFor();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await drop(page, "dump.rdb", fixture("7.0.12"));
  await shows(ui.sentence, "The file gave 30 keys");
  await shows(page.getByRole("alert"), "may be gone when the page is reloaded");
});
