// The page and the widgets start, or say why not.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DIST } from "../../scripts/browser.js";
import { openHost, shows, site } from "./support.js";

/** Failed requests are expected here, so only an uncaught error fails the test. */
function startupTest(name, body, options) {
  test(name, async () => {
    const page = await site.newPage(options);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await body(page, page.getByRole("alert"));
    assert.deepEqual(errors, []);
    await page.close();
  });
}

const notFound = (route) => route.fulfill({ status: 404 });

for (const file of ["*.wasm", "app-*.js*"]) {
  startupTest(`a missing ${file} is reported, and can be tried again`, async (page, alert) => {
    await page.route(`**/${file}`, notFound);
    await page.goto(site.url);
    await shows(alert, /could not download its engine/);
    await page.unrouteAll();
    await page.getByRole("button", { name: "Try again" }).click();
    await page.getByRole("log").waitFor();
  });
}

startupTest("one failed fetch goes unnoticed", async (page) => {
  await page.route("**/*.wasm", (route) => route.abort(), { times: 1 });
  await page.goto(site.url);
  await page.getByRole("log").waitFor();
});

startupTest("a policy that blocks wasm is named", async (page, alert) => {
  const headers = { "content-security-policy": "default-src 'self'" };
  const body = readFileSync(new URL("index.html", DIST));
  await page.route(site.url, (route) => route.fulfill({ contentType: "text/html", headers, body }));
  await page.goto(site.url);
  await shows(alert, /wasm-unsafe-eval/);
});

startupTest(
  "a browser below the floor is told so in its own language",
  async (page, alert) => {
    await page.addInitScript(() => delete window.DecompressionStream);
    await page.goto(site.url);
    await shows(alert, /浏览器.*Chrome 109/);
  },
  { locale: "zh-CN" },
);

startupTest("index.html on disk leads to the offline file", async (page, alert) => {
  await page.goto(new URL("index.html", DIST).href);
  await shows(alert, /from a file on disk/);
  await alert.getByRole("link").click();
  await page.getByRole("log").waitFor();
});

startupTest(
  "in an embed the block stays with a line under it, and one retry starts all",
  async (page, alert) => {
    await page.route("**/*.wasm", notFound);
    await openHost(
      page,
      '<pre><code class="language-redis">ECHO one</code></pre><z-scope>ECHO two</z-scope>',
    );
    await alert.nth(1).waitFor();
    for (const text of ["ECHO one", "ECHO two"]) assert.ok(await page.getByText(text).isVisible());
    await page.unroute("**/*.wasm");
    await page.getByRole("button", { name: "Try again" }).first().click();
    await shows(page.getByRole("log"), /"two"/);
    assert.equal(await alert.count(), 0);
  },
);
