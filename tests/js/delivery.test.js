// How the built files reach a browser: their sizes, names and licences, and as one file on disk.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { copyFileSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { DIST, engineBytes, enter, firstVisitBytes } from "../../scripts/browser.js";
import { POLICY, download, openHost, pageTest, shows, site } from "./support.js";

const read = (name) => readFileSync(new URL(name, DIST));

for (const route of [
  "#/play",
  "?lang=zh#/",
  "?lang=zh#/lab/race",
  "?lang=zh#/lesson/geo",
  "?lang=zh#/lesson/queues",
]) {
  pageTest(`a first visit to ${route} is under 1,400 KB gzipped`, null, async (page) => {
    const bytes = await firstVisitBytes(page, site.url + route);
    assert.ok(bytes > 100_000 && bytes < 1_400_000, `${bytes} bytes`);
  });
}

test("the engine alone is under 700 KB gzipped", () => {
  assert.ok(engineBytes() < 700_000, `${engineBytes()} bytes`);
});

test("the loader is under 6 KB gzipped, and can be imported with no page", async () => {
  assert.ok(gzipSync(read("embed.js")).length < 6000);
  await import(new URL("embed.js", DIST));
});

test("each file is a documented one, or is named by a hash of its contents", () => {
  const hash = (name) => createHash("sha256").update(read(name)).digest("hex").slice(0, 10);
  const isHashed = (entry) =>
    entry.isDirectory() ? /^labs-[0-9a-f]{10}$/.test(entry.name) : entry.name.includes(hash(entry.name));
  const plain = readdirSync(DIST, { withFileTypes: true })
    .filter((entry) => !isHashed(entry))
    .map((entry) => entry.name);
  const documented = [
    "LICENSE",
    "THIRD-PARTY-LICENSES.txt",
    "cli.js",
    "embed.html",
    "embed.js",
    "engine",
    "index.html",
    "lessons",
    "obsidian",
    "zscope-offline.html",
  ];
  assert.deepEqual(plain.sort(), documented);
});

test("the licences of crates and of npm packages are there", () => {
  const licences = String(read("THIRD-PARTY-LICENSES.txt"));
  for (const name of ["leptos", "libm", "markdown-it", "world-atlas"])
    assert.match(licences, RegExp(`^${name} \\d`, "m"));
  assert.match(licences, /Permission is hereby granted/);
});

test("the style sheet has nothing that the oldest browsers lack", () => {
  const css = String(read(readdirSync(DIST).find((name) => name.endsWith(".css"))));
  for (const tooNew of ["light-dark(", "color-mix(", "&", ":has("]) assert.ok(!css.includes(tooNew), tooNew);
});

pageTest("a PNG is exported under the documented content security policy", null, async (page) => {
  await page.route(site.url, (route) =>
    route.fulfill({
      contentType: "text/html",
      headers: { "content-security-policy": POLICY },
      body: read("index.html"),
    }),
  );
  // The policy forbids the icon too.
  page.removeAllListeners("console");
  await page.goto(site.url);
  const png = await download(page, "Export the picture as PNG");
  assert.ok(png.subarray(1, 4).toString() === "PNG" && png.length > 10_000);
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
    await shows(page.getByRole("region", { name: "Verdict" }), /sorted set/);
    await page.getByRole("link", { name: "Lessons" }).click();
    await page.getByRole("link", { name: /Atomicity/ }).click();
    await shows(page.locator("z-scope .app"), /EVAL/);
    assert.ok(statSync(new URL("zscope-offline.html", DIST)).size < 4_000_000);
  },
  { offline: true },
);

pageTest("the engine module loads in a page and in a worker", null, async (page) => {
  await openHost(page, "", { policy: "" });
  const replies = await page.evaluate(async () => {
    const source = `import init, { Engine } from "${new URL("engine/zscope.js", location.href)}";
      await init();
      export const reply = new Engine().call("SADD", "s", "a", "b");
      if (!globalThis.document) postMessage(reply);`;
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const fromWorker = new Promise(
      (resolve) => (new Worker(url, { type: "module" }).onmessage = (event) => resolve(event.data)),
    );
    return [(await import(url)).reply, await fromWorker];
  });
  assert.deepEqual(replies, [2, 2]);
});
