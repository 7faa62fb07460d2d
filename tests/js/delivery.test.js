// How the built files reach a browser: their size, one file on disk.
import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DIST, engineBytes, enter, firstVisitBytes } from "../../scripts/browser.js";
import { pageTest, shows, site } from "./support.js";

/** Someone else's page, at the site's origin. */
async function openHost(page, html) {
  await page.route(`${site.url}host.html`, (route) => route.fulfill({ contentType: "text/html", body: `<link rel="icon" href="data:,">${html}` }));
  await page.goto(`${site.url}host.html#/their/route`);
}

pageTest("a first visit is under 800 KB gzipped", null, async (page) => {
  const bytes = await firstVisitBytes(page, site.url);
  assert.ok(bytes > 100_000 && bytes < 800_000, `${bytes} bytes`);
});

test("the engine alone is under 350 KB gzipped", () => {
  assert.ok(engineBytes() < 350_000, `${engineBytes()} bytes`);
});

pageTest(
  "the offline file works alone, from disk, with no network",
  null,
  async (page, ui) => {
    const folder = mkdtempSync(join(tmpdir(), "zscope-"));
    copyFileSync(new URL("zscope-offline.html", DIST), join(folder, "zscope.html"));
    await page.goto(`${pathToFileURL(join(folder, "zscope.html"))}#/play`);
    rmSync(folder, { recursive: true });
    await enter(page, "ZCARD demo:small");
    await shows(ui.log, /\(integer\) 3/);
    await enter(page, "GEOPOS demo:cities Wuhan");
    await page.locator(".land path").first().waitFor({ state: "attached" });
    await page.getByRole("link", { name: "Labs" }).click();
    await page.getByRole("link", { name: /^Leaderboard/ }).click();
    await shows(ui.picture, /Around me/);
    await page.getByRole("link", { name: "Lessons" }).click();
    await page.getByRole("link", { name: /Atomicity/ }).click();
    await shows(page.getByRole("log"), /EVAL/);
    assert.ok(statSync(new URL("zscope-offline.html", DIST)).size < 4_000_000);
  },
  { offline: true },
);

pageTest("the engine module loads in a page and in a worker", null, async (page) => {
  await openHost(page, "");
  const replies = await page.evaluate(async () => {
    const source = `import init, { Engine } from "${new URL("engine/zscope.js", location.href)}";
      await init();
      export const reply = new Engine().call("SADD", "s", "a", "b");
      if (!globalThis.document) postMessage(reply);`;
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const fromWorker = new Promise((resolve) => (new Worker(url, { type: "module" }).onmessage = (event) => resolve(event.data)));
    return [(await import(url)).reply, await fromWorker];
  });
  assert.deepEqual(replies, [2, 2]);
});
