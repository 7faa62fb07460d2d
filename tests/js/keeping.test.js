// Links, autosave, files, exports, editing, and recovery from a trap.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { chooseLevel, enter } from "../../scripts/browser.js";
import { download, hashOf, pageTest, sharedLink, shows, site } from "./support.js";

const FIXTURE = readFileSync(new URL("../cases/saved/1-journal.zscope", import.meta.url), "utf8");

for (const [address, pattern] of [
  ["#/play", /go right/],
  ["#/lab/delay-queue?scenario=token", /stalls/],
]) {
  pageTest(`a link opens ${address} at the same step in another browser`, address, async (page, ui) => {
    if (address === "#/play") await chooseLevel(page, "Structure");
    await ui.stepTo(pattern);
    const other = await site.newPage();
    await other.goto(await sharedLink(page));
    await shows(other.getByRole("status"), await ui.sentence.textContent());
    assert.equal(await other.locator(".counter").textContent(), await page.locator(".counter").textContent());
    await other.close();
  });
}

pageTest("a bad link says why, and leaves the work alone", hashOf(FIXTURE), async (page, ui) => {
  await shows(ui.log, /ZADD big 15 new/);
  for (const [hash, why] of [
    [hashOf(FIXTURE).slice(0, -9), /cut off/],
    [hashOf(FIXTURE.replace("zscope 1", "zscope 9")), /format 9/],
    [hashOf(Buffer.alloc(500e6, " ")), /more than 8 MB/],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), hash);
    await shows(page.getByRole("alert"), why);
    await page.waitForURL(/#\/play$/);
  }
  await page.goto("about:blank");
  await page.goto(`${site.url}#/s/AAAA`);
  await shows(page.getByRole("alert"), /cut off/);
  await shows(ui.log, /ZADD big 15 new/);
});

pageTest("two tabs each keep their own work over a reload, and a new tab gets the latest", null, async () => {
  const context = await site.browser.newContext({ locale: "en-US" });
  const tabs = [await context.newPage(), await context.newPage()];
  await Promise.all(
    tabs.map((tab) => tab.goto(`${site.url}#/play`).then(() => tab.getByRole("log").waitFor())),
  );
  for (const [nth, tab] of tabs.entries()) await enter(tab, `SET tab ${nth}`);
  for (const [nth, tab] of tabs.entries()) {
    await tab.reload();
    await shows(tab.getByRole("log"), `SET tab ${nth}`);
    assert.doesNotMatch(await tab.getByRole("log").textContent(), RegExp(`SET tab ${1 - nth}`));
  }
  const third = await context.newPage();
  await third.goto(`${site.url}#/play`);
  await shows(third.getByRole("log"), /SET tab \d/);
  await third.getByRole("button", { name: "File" }).click();
  await third.getByRole("dialog").waitFor();
  assert.equal(
    await third
      .getByRole("dialog")
      .getByRole("button", { name: /SET tab/ })
      .count(),
    2,
  );
  await context.close();
});

pageTest("a full store is reported", null, async (page) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.goto(`${site.url}#/play`);
  await enter(page, "SET a 1");
  await shows(page.getByRole("alert"), /full or blocked/);
});

pageTest(
  "work is saved to a file and opened again, and the picture is exported",
  "#/play",
  async (page, ui) => {
    await enter(page, "SADD '<b>k' '<script>'");
    await ui.timeline.press("End");
    const [saved, svg, png, commands] = [
      await download(page, "Save to a file"),
      await download(page, "Export the picture as SVG"),
      await download(page, "Export the picture as PNG"),
      await download(page, "Export commands for redis-cli"),
    ];
    const parsed = await page.evaluate(
      (text) =>
        [
          ...new DOMParser()
            .parseFromString(text, "image/svg+xml")
            .querySelectorAll("parsererror, script, text"),
        ].map((node) => `${node.tagName} ${node.textContent}`),
      String(svg),
    );
    assert.ok(parsed.every((node) => node.startsWith("text ")) && parsed.includes("text <script>"));
    assert.ok(
      png.subarray(1, 4).toString() === "PNG" &&
        png.length > 10_000 &&
        String(commands).includes('SADD "<b>k" "<script>"\n'),
    );
    await ui.button("File").click();
    await ui.button("Start afresh").click();
    await ui.log.getByText("<b>k").waitFor({ state: "detached" });
    await ui.button("File").click();
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "work.zscope", mimeType: "text/plain", buffer: saved });
    await shows(ui.sentence, /<script>.* replies/);
  },
);

pageTest("a repair is one click, and an earlier command can be edited", "#/play", async (page, ui) => {
  await enter(page, "ZADD z mei 10\nZSCORE z mei");
  await ui.log.getByRole("button", { name: /Use this instead.*ZADD z 10 mei/ }).click();
  await shows(ui.log, /"10"/);
  await ui.button("Edit and replay from here").first().click();
  assert.equal(await ui.command.inputValue(), "ZADD z 10 mei");
  await enter(page, "ZADD z 77 mei");
  await shows(ui.log, /"77"/);
});

pageTest("a 50 MB paste is refused, and a fill can be cancelled", "#/play", async (page, ui) => {
  await ui.command.evaluate((area) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "PING\n".repeat(1e7));
    area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await shows(page.getByRole("alert"), /at most 10000 commands and 4 MB/);
  await ui.button("Fill").click();
  await ui.button("Cancel").click();
  await shows(ui.sentence, /big is filled with [\d,]+ members/);
});

pageTest("after a trap the page comes back without the fatal input", null, async () => {
  const page = await site.newPage();
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...args) => {
      const result = await instantiate(...args);
      window.memory = result.instance.exports.memory;
      return result;
    };
  });
  await page.goto(`${site.url}#/play`);
  await enter(page, "SET kept 1");
  // With no room left to grow into, the next large allocation traps.
  await page.evaluate(() => window.memory.grow(65_536 - window.memory.buffer.byteLength / 65_536));
  await enter(page, "SETRANGE fatal 100000000 x");
  await shows(page.getByRole("alert"), /restarted without it/);
  await enter(page, "EXISTS kept fatal");
  await shows(page.getByRole("log"), /EXISTS kept fatal.*\(integer\) 1/);
  await page.close();
});
