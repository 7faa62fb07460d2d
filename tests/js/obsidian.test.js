// The built plugin in Chromium, against a stand-in for the few parts of Obsidian that it calls.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DIST } from "../../scripts/browser.js";
import { pageTest, shows, site } from "./support.js";

const NOTE = "# Board\n\n```bash\nZADD b 1 mei\n```\n\n```\nnpm test\n```\n\n```shell\nZCARD b => 2\n```\n";

/** Runs in the page. As in reading view, a section is drawn before it is put in the page. */
function startPlugin([main, source]) {
  const host = (window.host = { source });
  const view = { getViewData: () => host.source, setEphemeralState: (state) => (host.state = state) };
  const obsidian = {
    MarkdownView: class {},
    Plugin: class {
      app = { workspace: { getActiveViewOfType: () => view } };
      registerMarkdownPostProcessor = (process) => (host.process = process);
      addCommand = (command) => (host.command = command);
    },
    Modal: class {
      dialog = document.createElement("dialog");
      titleEl = this.dialog.appendChild(document.createElement("h2"));
      contentEl = this.dialog.appendChild(document.createElement("div"));
      open = () => (document.body.appendChild(this.dialog).showModal(), this.onOpen());
      close = () => this.dialog.remove();
    },
  };
  host.draw = (lineStart) => {
    const [opening, text] = host.source.split("\n").slice(lineStart);
    const section = document.createElement("div");
    section.innerHTML = `<pre><code class="language-${opening.slice(3)}"></code></pre>`;
    section.querySelector("code").textContent = `${text}\n`;
    const place = { text: host.source, lineStart, lineEnd: lineStart + 2 };
    host.process(section, { sourcePath: "a.md", getSectionInfo: () => place });
    return section;
  };
  const module = { exports: {} };
  new Function("module", "require", main)(module, () => obsidian);
  host.plugin = new module.exports.default();
  host.plugin.onload();
}

pageTest(
  "the plugin adds widgets in reading view, follows an edit, and checks the note",
  null,
  async (page) => {
    const manifest = JSON.parse(readFileSync(new URL("obsidian/manifest.json", DIST)));
    assert.match(`${manifest.id} ${manifest.version}`, /^zscope \d+\.\d+\.\d+$/);
    const body = '<!doctype html><html lang="en"><link rel="icon" href="data:,"><body class="theme-dark">';
    await page.route("**/app.html", (route) => route.fulfill({ contentType: "text/html", body }));
    await page.goto(`${site.url}app.html`);
    const asked = [];
    page.on("request", (request) => request.url().startsWith("http") && asked.push(request.url()));
    await page.evaluate(startPlugin, [readFileSync(new URL("obsidian/main.js", DIST), "utf8"), NOTE]);

    // The first block has scrolled out of the page, and still gives its data.
    await page.evaluate(() => document.body.append(window.host.draw(6), window.host.draw(10)));
    const line = page.locator("[aria-expanded]");
    await shows(line, "ZCARD replies (integer) 1, but the note prints 2");
    await line.click();
    await shows(page.locator('[data-theme="dark"]').getByRole("img"), "mei");

    await page.evaluate(() => window.host.command.checkCallback(false));
    await page.getByRole("heading", { name: "2 Redis blocks, 1 fault" }).waitFor();
    await page.getByRole("button", { name: "Fault in line 12" }).click();
    assert.deepEqual(await page.evaluate(() => window.host.state), { line: 11 });

    await page.evaluate(() => {
      window.host.source = window.host.source.replace("1 mei", "1 mei 2 bo");
      document.body.prepend(window.host.draw(2));
    });
    await shows(line.nth(1), "ZCARD → 2");
    await page.evaluate(() => window.host.plugin.onunload());
    assert.equal(await page.locator("z-scope").count(), 0);
    assert.deepEqual(asked, []);
  },
);
