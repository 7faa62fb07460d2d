// The tag on one origin and dist/ on another, with the headers that docs/recipes.md gives.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { DIST } from "../../scripts/browser.js";
import { listen, sendFile, sendFromFolder } from "../../www/cli/serve.js";
import { recipe } from "../recipes/recipe.js";
import { shows, site } from "./support.js";

const [TAG, POLICY] = recipe("From another origin");
const EXAMPLE_HOST = "https://static.example.com";
const RELEASE = "/releases/1/";
const BLOCK = '<pre><code class="language-bash">ZADD board 10 mei</code></pre>';

/** Serves dist/ under RELEASE, and redirects there from any other folder, without the query. */
async function startHost({ sharesFiles = true, sharesRedirects = true, wasmType }) {
  return listen(0, async (path, response) => {
    const isRedirect = !path.startsWith(RELEASE);
    const name = path.split("/").at(-1);
    if (isRedirect ? sharesRedirects : sharesFiles) response.setHeader("access-control-allow-origin", "*");
    if (isRedirect) {
      response.writeHead(302, { location: RELEASE + name }).end();
    } else if (wasmType && name.endsWith(".wasm")) {
      response.writeHead(200, { "content-type": wasmType }).end(await readFile(new URL(name, DIST)));
    } else {
      await sendFromFolder(response, DIST, name);
    }
  });
}

async function openNote(context, tag, hosting = {}) {
  const host = await startHost(hosting);
  const atHost = (text) => text.trim().replaceAll(EXAMPLE_HOST, host.origin);
  const notes = await listen(0, async (path, response) => {
    response.setHeader("content-security-policy", `default-src 'self'; ${atHost(POLICY)}`);
    const html = `<!doctype html><html lang="en"><meta charset="utf-8">${atHost(tag)}${BLOCK}`;
    sendFile(response, path, path.endsWith(".html") ? html : "");
  });
  const page = await site.newPage();
  context.after(() => Promise.all([page.close(), host.close(), notes.close()]));
  page.setDefaultTimeout(20_000);
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(`${notes.origin}/note.html`);
  return { page, errors };
}

const OPTIONS = 'data-blocks="auto" data-lang="zh" data-theme="dark" data-open="all"';
const tagAt = (path, options = "") =>
  `<script type="module" src="${EXAMPLE_HOST}${path}" ${options}></script>`;
const TAGS = {
  "its data-* options": tagAt("/zscope/embed.js", OPTIONS),
  "them where the address does not name zscope": tagAt("/latest/embed.js", OPTIONS),
  "them after another module's tag": `<script type="module" src="theme.js" data-theme="light"></script>${tagAt("/latest/embed.js", OPTIONS)}`,
  "the options in its query": tagAt("/zscope/embed.js?blocks=auto&lang=zh&theme=dark&open=all"),
};

for (const [what, tag] of Object.entries(TAGS)) {
  test(`across a redirect on another origin, the tag keeps ${what}`, async (context) => {
    const { page, errors } = await openNote(context, tag);
    await shows(page.locator('z-scope button[aria-expanded="true"]'), /条命令.*board/);
    await shows(page.getByRole("log"), /ZADD board 10 mei/);
    await page.locator('z-scope [data-theme="dark"]').first().waitFor();
    assert.deepEqual(errors, []);
  });
}

test("the wasm runs from a host that gives it another type", async (context) => {
  const { page } = await openNote(context, TAG, { wasmType: "application/octet-stream" });
  await shows(page.locator("z-scope button[aria-expanded]"), /1 command.*board/);
});

for (const [what, hosting] of Object.entries({
  files: { sharesFiles: false },
  redirect: { sharesRedirects: false },
})) {
  test(`with no CORS header on the ${what}, the note stays as it is`, async (context) => {
    const { page, errors } = await openNote(context, TAG, hosting);
    assert.equal(await page.evaluate(() => customElements.get("z-scope")), undefined);
    assert.ok(await page.getByText("ZADD board 10 mei").isVisible());
    assert.match(errors.join(), /Access-Control-Allow-Origin/);
  });
}
