// The embed on real sites, built by VitePress, MkDocs Material, docsify and Vite.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { DIST } from "../../scripts/browser.js";
import { serve } from "../../www/cli/serve.js";
import { shows, site } from "./support.js";

const BASE = "/notes/";
const MODULES = fileURLToPath(new URL("../sites/node_modules", import.meta.url));
const fence = (text, language = "redis") => `\n\`\`\`${language}\n${text}\n\`\`\`\n`;
const PAGES = {
  "one.md": `# One\n\n[Go to two](two.md)\n${fence("# 排行榜\nZADD board 10 mei")}${fence("ZINCRBY board 5 mei")}${fence("npm install", "bash")}`,
  "two.md": `# Two\n\n[Go to one](one.md)\n${fence("redis-cli SADD tags a b c", "bash")}`,
  "group.md": `# Group\n\n::: code-group\n${fence("ECHO first", "redis [One]")}${fence("ECHO second", "redis [Two]")}\n:::\n`,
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
      const head = [
        ["script", { type: "module", src: `${BASE}zscope/embed.js`, "data-selector": ".language-bash" }],
        ["link", { rel: "icon", href: "data:," }],
      ];
      write(folder, {
        ...PAGES,
        ".vitepress/config.mjs": `export default ${JSON.stringify({ base: BASE, outDir: "out", head, themeConfig: { search: { provider: "local" } } })}`,
      });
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
      const scripts =
        '<script src="docsify.js"></script><script type="module" src="zscope/embed.js" data-selector="[data-lang=bash]"></script>';
      write(join(folder, "out"), {
        ...PAGES,
        "index.html": `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><link rel="stylesheet" href="core.css"><div id="app"></div>${scripts}`,
      });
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
      WebAssembly.instantiateStreaming = (...args) =>
        instantiate(...args).then((result) => ((window.memory = result.instance.exports.memory), result));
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
      await page.evaluate(() =>
        (window.seen ??= []).push(
          ...[...document.querySelectorAll("z-scope")].map(
            (widget) => new WeakRef(widget.shadowRoot.firstChild),
          ),
        ),
      );
      if (turn === 9 || turn === 49) sizes.push(await page.evaluate(() => window.memory.buffer.byteLength));
    }
    for (let round = 0; round < 3; round++) await page.requestGC();
    const alive = await page.evaluate(() => window.seen.filter((root) => root.deref()).length);
    assert.ok(alive < 10 && sizes[1] <= sizes[0] + 1e6, `${alive} widgets alive; memory ${sizes}`);
    assert.equal(fetched.length, 1);

    await page.goto(server.url + address("many"));
    await page.locator("z-scope").nth(29).waitFor({ state: "attached" });
    for (let nth = 0; nth < 30; nth++) {
      await page
        .locator("z-scope")
        .nth(nth)
        .evaluate((element) => element.scrollIntoView({ behavior: "instant" }));
      await shows(page.locator("z-scope").nth(nth).getByRole("log"), `(integer) ${nth + 1}`);
    }
    assert.deepEqual(errors, []);
  });
}

test("VitePress: only the chosen tab of a code group has its widget", async (context) => {
  // The test above has built it.
  const server = await serve({ root: pathToFileURL(`${scratch}/VitePress/out/`), base: BASE });
  context.after(server.close);
  const page = await site.newPage();
  await page.goto(`${server.url}group.html`);
  const shown = page.locator("z-scope:visible");
  await shows(shown.getByRole("log"), /ECHO first/);
  assert.equal(await shown.count(), 1);
  await page.locator(".vp-code-group label", { hasText: "Two" }).click();
  await shows(shown.getByRole("log"), /ECHO second/);
  assert.equal(await shown.count(), 1);
  await page.close();
});

test('Vite: `import "zscope/embed"` brings the wasm along', async (context) => {
  const folder = join(scratch, "Vite");
  write(folder, {
    "index.html":
      '<link rel="icon" href="data:,"><z-scope>ECHO bundled</z-scope><script type="module" src="main.js"></script>',
    "main.js": 'import "zscope/embed";',
  });
  cpSync(DIST, join(folder, "node_modules/zscope/dist"), { recursive: true });
  cpSync(new URL("../package.json", DIST), join(folder, "node_modules/zscope/package.json"));
  execFileSync(join(MODULES, ".bin/vite"), ["build", "--base", BASE], { cwd: folder, stdio: "pipe" });
  const server = await serve({ root: pathToFileURL(`${folder}/dist/`), base: BASE });
  context.after(server.close);
  const page = await site.newPage();
  await page.goto(server.url);
  await shows(page.getByRole("log"), /"bundled"/);
  await page.close();
});
