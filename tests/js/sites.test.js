// The embed on real sites, built by VitePress, MkDocs Material, docsify and Vite.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { DIST } from "../../scripts/browser.js";
import { serve } from "../../www/cli/serve.js";
import { BASE, copyDist, fence, recipe, scratchFolder, write } from "../recipes/recipe.js";
import { shows, site } from "./support.js";

const MODULES = fileURLToPath(new URL("../sites/node_modules", import.meta.url));
const PAGES = {
  "one.md": `# One\n\n[Go to two](two.md)\n${fence("bash", "# 排行榜\nZADD board 10 mei")}${fence("", "ZINCRBY board 5 mei")}${fence("bash", "npm install")}`,
  "two.md": `# Two\n\n[Go to one](one.md)\n${fence("shell", "redis-cli SADD tags a b c")}`,
  "group.md": `# Group\n\n::: code-group\n${fence("bash [One]", "SET tab first")}${fence("redis [Two]", "SET tab second")}\n:::\n`,
  "many.md": `# Many\n${fence("redis", "INCR n").repeat(30)}`,
};

const scratch = scratchFolder();

/** Opens a block's line, and returns its log. */
async function open(widget) {
  await widget.evaluate((element) => element.scrollIntoView({ behavior: "instant", block: "center" }));
  await widget.getByRole("button", { expanded: false }).dispatchEvent("click");
  return widget.getByRole("log");
}

/** Each builds into `out`, by its recipe in docs/recipes.md. */
const GENERATORS = {
  VitePress: {
    address: (name) => `${name}.html`,
    darken: (page) => page.locator(".VPSwitchAppearance:visible").first().click(),
    build(folder) {
      const [config] = recipe("VitePress");
      write(folder, {
        ...PAGES,
        ".vitepress/recipe.mjs": config,
        // The search brings hotkeys.
        ".vitepress/config.mjs": `import recipe from "./recipe.mjs";
          export default { ...recipe, outDir: "out", themeConfig: { search: { provider: "local" } } };`,
      });
      copyDist(folder, "public/zscope");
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
markdown_extensions: [pymdownx.highlight, pymdownx.superfences]
${recipe("MkDocs Material")[0]}`;
      write(folder, { "mkdocs.yml": config });
      copyDist(folder, "docs/zscope");
      execFileSync("mkdocs", ["build", "--quiet", "--site-dir", "out"], { cwd: folder, stdio: "pipe" });
    },
  },
  docsify: {
    address: (name) => `#/${name}`,
    darken: (page) => page.evaluate(() => document.documentElement.classList.add("dark")),
    build(folder) {
      const scripts = `<script src="docsify.js"></script>${recipe("docsify")[0]}`;
      copyDist(folder, "out/zscope");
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
    await shows(await open(widgets.nth(1)), /mei.*15/);
    assert.equal(await widgets.count(), 2);

    await widgets.nth(1).getByRole("button", { name: /^More/ }).click();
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
      await shows(widgets.first().getByRole("button"), turn % 2 ? /board/ : /tags/);
      await shows(await open(widgets.first()), turn % 2 ? /ZADD board/ : /SADD tags a b c/);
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
      await shows(await open(page.locator("z-scope").nth(nth)), new RegExp(`INCR n\\D*${nth + 1}\\b`));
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
  await shows(await open(shown), /SET tab first/);
  assert.equal(await shown.count(), 1);
  await page.locator(".vp-code-group label", { hasText: "Two" }).click();
  await shown.getByRole("button", { expanded: false }).waitFor();
  await shows(await open(shown), /SET tab second/);
  assert.equal(await shown.count(), 1);
  await page.close();
});

/** A project that has the package installed, and the files of the recipe. */
function viteProject(name) {
  const folder = join(scratch, name);
  const [main, meta, config] = recipe("With a bundler");
  write(folder, {
    "index.html": `${meta}<pre>SADD tags bundled</pre><script type="module" src="main.js"></script>`,
    "main.js": main,
    "package.json": '{ "type": "module" }',
    "vite.config.js": config,
  });
  copyDist(folder, "node_modules/zscope/dist");
  cpSync(new URL("../package.json", DIST), join(folder, "node_modules/zscope/package.json"));
  return folder;
}

async function expectBundledWidget(url) {
  const page = await site.newPage();
  await page.goto(url);
  await shows(await open(page.locator("z-scope")), /SADD tags bundled/);
  await page.close();
}

test('Vite: `import "zscope/embed"` brings the wasm along, and a <meta> turns auto mode on', async (context) => {
  const folder = viteProject("Vite");
  execFileSync(join(MODULES, ".bin/vite"), ["build", "--base", BASE], { cwd: folder, stdio: "pipe" });
  const server = await serve({ root: pathToFileURL(`${folder}/dist/`), base: BASE });
  context.after(server.close);
  await expectBundledWidget(server.url);
});

test("Vite: so does its development server", async (context) => {
  const { createServer } = await import(pathToFileURL(join(MODULES, "vite/dist/node/index.js")));
  const options = { base: BASE, logLevel: "silent", server: { host: "127.0.0.1", port: 0 } };
  const server = await createServer({ root: viteProject("ViteDev"), ...options });
  context.after(() => server.close());
  await server.listen();
  await expectBundledWidget(server.resolvedUrls.local[0]);
});
