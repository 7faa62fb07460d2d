// The embed on a plain page, and on real sites built by VitePress, MkDocs Material and docsify.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { DIST } from "../../scripts/browser.js";
import { serve } from "../../www/cli/serve.js";
import { pageTest, shows, site } from "./support.js";

const BASE = "/notes/";
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const MODULES = fileURLToPath(new URL("../sites/node_modules", import.meta.url));
const fence = (text, language = "redis") => `\n\`\`\`${language}\n${text}\n\`\`\`\n`;
const PAGES = {
  "one.md": `# One\n\n[Go to two](two.md)\n${fence("# 排行榜\nZADD board 10 mei")}${fence("ZINCRBY board 5 mei")}${fence("npm install", "bash")}`,
  "two.md": `# Two\n\n[Go to one](one.md)\n${fence("redis-cli SADD tags a b c", "bash")}`,
  "many.md": `# Many\n${fence("INCR n").repeat(30)}`,
};

const scratch = mkdtempSync(join(tmpdir(), "zscope-"));
after(() => rmSync(scratch, { recursive: true }));

function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** Each builds into `out`, by the recipe in docs/embedding.md. */
const GENERATORS = {
  VitePress: {
    address: (name) => `${name}.html`,
    darken: (page) => page.locator(".VPSwitchAppearance:visible").first().click(),
    build(folder) {
      const head = [["script", { type: "module", src: `${BASE}zscope/embed.js`, "data-selector": ".language-bash" }], ["link", { rel: "icon", href: "data:," }]];
      write(folder, { ...PAGES, ".vitepress/config.mjs": `export default ${JSON.stringify({ base: BASE, outDir: "out", head, themeConfig: { search: { provider: "local" } } })}` });
      symlinkSync(MODULES, join(folder, "node_modules"));
      execFileSync(join(MODULES, ".bin/vitepress"), ["build"], { cwd: folder, stdio: "pipe" });
    },
  },
  "MkDocs Material": {
    address: (name) => `${name}/`,
    darken: (page) => page.locator('label[title="Dark"]').click(),
    build(folder, url) {
      write(join(folder, "docs"), { ...PAGES, "index.md": "# Home" });
      const config = `site_name: Notes
site_url: ${url}
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - { scheme: default, toggle: { icon: material/brightness-7, name: Dark } }
    - { scheme: slate, toggle: { icon: material/brightness-4, name: Light } }
extra_javascript:
  - { path: "zscope/embed.js?selector=.language-bash", type: module }
markdown_extensions:
  - pymdownx.highlight: { pygments_lang_class: true }
  - pymdownx.superfences:
      custom_fences:
        - { name: redis, class: language-redis }`;
      write(folder, { "mkdocs.yml": config });
      execFileSync("mkdocs", ["build", "--quiet", "--site-dir", "out"], { cwd: folder, stdio: "pipe" });
    },
  },
  docsify: {
    address: (name) => `#/${name}`,
    darken: (page) => page.evaluate(() => document.documentElement.classList.add("dark")),
    build(folder) {
      const scripts = '<script src="docsify.js"></script><script type="module" src="zscope/embed.js" data-selector="[data-lang=bash]"></script>';
      write(join(folder, "out"), { ...PAGES, "index.html": `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><link rel="stylesheet" href="core.css"><div id="app"></div>${scripts}` });
      cpSync(join(MODULES, "docsify/dist/docsify.js"), join(folder, "out/docsify.js"));
      cpSync(join(MODULES, "docsify/dist/themes/core.css"), join(folder, "out/core.css"));
    },
  },
};

for (const [name, { address, darken, build }] of Object.entries(GENERATORS)) {
  test(`${name}: blocks share data, and survive hotkeys, dark mode, 30 to a page and 50 navigations`, async (context) => {
    const folder = join(scratch, name.split(" ")[0]);
    const server = await serve({ root: pathToFileURL(`${folder}/out/`), base: BASE });
    context.after(server.close);
    build(folder, server.url);
    cpSync(DIST, join(folder, "out/zscope"), { recursive: true });
    const [page, errors, fetched] = [await site.newPage(), [], []];
    context.after(() => page.close());
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => /hydration/i.test(message.text()) && errors.push(message.text()));
    page.on("request", (request) => request.url().endsWith(".wasm") && fetched.push(request.url()));
    await page.addInitScript(() => {
      const instantiate = WebAssembly.instantiateStreaming;
      WebAssembly.instantiateStreaming = (...args) => instantiate(...args).then((result) => ((window.memory = result.instance.exports.memory), result));
    });
    await page.goto(server.url + address("one"));
    const [widgets, start] = [page.locator("z-scope:visible"), page.url()];
    await widgets.first().scrollIntoViewIfNeeded();
    await page.locator("z-scope").nth(1).scrollIntoViewIfNeeded();
    await shows(widgets.nth(1).getByRole("log"), /"15"/);

    await widgets.nth(1).getByRole("textbox", { name: "Command" }).pressSequentially("SET f/s n.p,\n");
    await shows(widgets.nth(1).getByRole("log"), /SET f\/s n\.p,.*OK/);
    await widgets.nth(1).getByRole("button", { name: "Step back" }).press("s");
    assert.equal(await page.evaluate(() => document.activeElement.tagName), "Z-SCOPE");
    assert.equal(page.url().replace(/\?id=.*/, ""), start);
    await darken(page);
    await widgets.first().locator('[data-theme="dark"]').waitFor();

    const sizes = [];
    for (let turn = 0; turn < 50; turn++) {
      await page.getByRole("link", { name: /^Go to/ }).dispatchEvent("click");
      await shows(page.locator("z-scope").getByRole("log"), turn % 2 ? /ZADD board/ : /SADD tags a b c/);
      await page.evaluate(() => (window.seen ??= []).push(...[...document.querySelectorAll("z-scope")].map((widget) => new WeakRef(widget.shadowRoot.firstChild))));
      if (turn === 9 || turn === 49) sizes.push(await page.evaluate(() => window.memory.buffer.byteLength));
    }
    for (let round = 0; round < 3; round++) await page.requestGC();
    const alive = await page.evaluate(() => window.seen.filter((root) => root.deref()).length);
    assert.ok(alive < 10 && sizes[1] <= sizes[0] + 1e6, `${alive} widgets alive; memory ${sizes}`);
    assert.equal(fetched.length, 1);

    await page.goto(server.url + address("many"));
    await page.locator("z-scope").nth(29).waitFor({ state: "attached" });
    for (let nth = 0; nth < 30; nth++) {
      await page.locator("z-scope").nth(nth).evaluate((element) => element.scrollIntoView({ behavior: "instant" }));
      await shows(page.locator("z-scope").nth(nth).getByRole("log"), `(integer) ${nth + 1}`);
    }
    assert.deepEqual(errors, []);
  });
}

/** Under a strict policy, with no icon to ask for. */
async function openHost(page, html) {
  const body = `<!doctype html><html lang="en"><meta charset="utf-8"><script type="module" src="embed.js"></script>${html}`;
  await page.route("**/favicon.ico", (route) => route.fulfill({ body: "" }));
  await page.route(`${site.url}host.html`, (route) => route.fulfill({ contentType: "text/html", headers: { "content-security-policy": POLICY }, body }));
  await page.goto(`${site.url}host.html#/their/route`);
}

test("the loader is under 6 KB gzipped, and can be imported with no page", async () => {
  assert.ok(gzipSync(readFileSync(new URL("embed.js", DIST))).length < 6000);
  await import(new URL("embed.js", DIST));
});

pageTest("under a strict CSP a widget is edited, reset and opened in the playground", null, async (page) => {
  await openHost(page, '<z-scope setup="SET n 40">INCR n</z-scope><pre><code class="language-redis">INCR n</code></pre><z-scope isolated lang="zh" theme="dark">INCR n</z-scope>');
  const [first, second, third] = [0, 1, 2].map((nth) => page.locator("z-scope").nth(nth));
  await shows(second.getByRole("log"), /42/);
  await first.getByRole("button", { name: "Edit", exact: true }).click();
  await first.getByLabel("The block's commands").fill("INCRBY n 100");
  await first.getByRole("button", { name: "▶ Run" }).click();
  await shows(second.getByRole("log"), /141/);
  await first.getByRole("button", { name: "Reset" }).click();
  await shows(second.getByRole("log"), /42/);
  await third.scrollIntoViewIfNeeded();
  await shows(third.getByRole("log", { name: "控制台" }), /\(integer\) 1/);
  await second.getByRole("button", { name: "Full screen" }).click();
  await second.getByRole("heading", { name: "Keys" }).waitFor();
  await second.getByRole("button", { name: "Full screen" }).click();
  const [playground] = await Promise.all([page.waitForEvent("popup"), second.getByRole("button", { name: "Open in the playground" }).click()]);
  await shows(playground.getByRole("log"), /INCR n.*42/);
  assert.deepEqual(await page.evaluate(() => [location.hash, document.title]), ["#/their/route", ""]);
});

pageTest("the wasm waits until a widget is near, and a failure leaves the text readable", null, async () => {
  const [page, asked] = [await site.newPage(), []];
  await page.route("**/*.wasm", (route) => (asked.push(route), route.abort()));
  await openHost(page, `${"<p>text</p>".repeat(200)}<z-scope>SET far away</z-scope>`);
  await page.waitForFunction(() => customElements.get("z-scope"));
  assert.equal(asked.length, 0);
  await Promise.all([page.waitForEvent("requestfailed"), page.getByText("SET far away").scrollIntoViewIfNeeded()]);
  assert.ok(await page.getByText("SET far away").isVisible());
  await page.close();
});

pageTest("a lab takes its parameters, a loop shows only the picture, and an iframe works", null, async (page) => {
  await openHost(page, '<z-scope loop="2-3">SADD s 1 2</z-scope><z-scope lab="window" limit="7"></z-scope><z-scope lab="<b>x</b>"></z-scope><iframe src="embed.html#commands=ECHO+framed"></iframe>');
  const [loop, lab, unknown] = [0, 1, 2].map((nth) => page.locator("z-scope").nth(nth));
  await shows(lab.getByRole("status"), /allow 7 requests/);
  for (const step of [3, 2, 3]) await shows(loop.locator(".counter"), `step ${step}/`);
  assert.equal(await loop.getByRole("button").count(), 0);
  await unknown.scrollIntoViewIfNeeded();
  await shows(unknown.getByRole("alert"), "There is no lab called “<b>x</b>”.");
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await shows(page.frameLocator("iframe").getByRole("log"), /"framed"/);
});
