// Auto mode on a plain page.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { openHost, pageTest, shows } from "./support.js";

const AUTO = 'data-blocks="auto"';
const escaped = (text) => text.replaceAll("<", "&lt;");
const pre = (text, language = "bash") =>
  `<pre><code class="language-${language}">${escaped(text)}</code></pre>`;
const lines = (page) => page.locator("z-scope [aria-expanded]");
const BOARD = "ZADD board 35 mei 42 bo 38 ana\nZADD board 21 kai\nZRANGE board 30 40 BYSCORE";

pageTest(
  "each Redis block gets one line, whatever its language, and no other block does",
  null,
  async (page) => {
    const blocks = [
      pre(BOARD, "SHELL"),
      pre("ZADD key score member [score member ...]", "redis"),
      pre("set -e\nnpm test"),
      "<pre>ZINCRBY board 10 mei</pre>",
      `<div data-zscope="off">${pre("DEL board")}</div>`,
      pre("ZADD board tao 1", "c"),
    ];
    await openHost(page, blocks.join(""), { tag: AUTO });
    await lines(page).nth(2).waitFor();
    assert.deepEqual(await lines(page).allTextContents(), [
      "3 commands ZRANGE → mei, ana · board: 4 members, bo scores highest Show",
      "1 command board: 4 members, mei scores highest Show",
      "Line 1 fails: The score comes before the member, and tao is not a number. Show the repair",
    ]);
    for (const widget of await page.locator("z-scope:visible").all())
      assert.ok((await widget.boundingBox()).height <= 48);
  },
);

pageTest("a line opens to its commands and the picture, and then to the prompt", null, async (page, ui) => {
  await openHost(page, pre(BOARD) + pre("ZCARD board"), { tag: AUTO });
  await lines(page).first().press("Enter");
  await shows(ui.sentence, /returns 2 members/);
  assert.equal(await lines(page).first().getAttribute("aria-expanded"), "true");
  const { height } = await page.locator("z-scope").first().boundingBox();
  assert.ok(height < 450, `${height} px`);
  await page.getByRole("button", { name: /^ZADD board 21 kai/ }).click();
  await shows(ui.sentence, /adds kai/);

  await page.getByRole("button", { name: /^More/ }).click();
  await ui.command.waitFor();
  await ui.button("Edit").click();
  await page.getByLabel("The block's commands").fill("ZADD board 1 solo");
  await ui.button("▶ Run").click();
  await shows(lines(page).nth(1), /ZCARD → 1/);
  await ui.button("Reset").click();
  await shows(lines(page).nth(1), /ZCARD → 4/);
  await lines(page).first().click();
  await ui.picture.waitFor({ state: "detached" });
});

for (const [open, expected] of [
  ["all", "true,true,true"],
  ["first", "true,false,true"],
  ["none", "false,false,true"],
]) {
  pageTest(`data-open="${open}" and a block's own choice`, null, async (page) => {
    const html = pre("SET a 1") + pre("SET b 1") + pre("# zscope: open\nSET c 1");
    await openHost(page, html, { tag: `${AUTO} data-open="${open}"` });
    await page.locator("z-scope").last().scrollIntoViewIfNeeded();
    await lines(page).nth(2).waitFor();
    assert.equal(
      String(await lines(page).evaluateAll((all) => all.map((line) => line.ariaExpanded))),
      expected,
    );
  });
}

pageTest("a heading starts a section, and a block that arrives later is read too", null, async (page) => {
  await openHost(page, `${pre("SADD s a")}<h2>Next</h2>${pre("SADD s b")}`, { tag: AUTO });
  await shows(lines(page).nth(1), /s: set of 1/);
  await page.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), pre("SADD s c"));
  await shows(lines(page).nth(2), /s: set of 2/);
});

pageTest(
  "what the reader looks at holds still when the wasm arrives, on a page of 100 blocks",
  null,
  async (page) => {
    // The first look takes the second kind for Redis and the third for a template, and is wrong about both.
    const kinds = ["> INCR n\n(integer) 1", "Get the lock", "SET key 5", "ZADD z 1 a"];
    const section = (nth) => `<h2 id="h${nth}">Part</h2>${"<p>Words.</p>".repeat(6)}${pre(kinds[nth % 4])}`;
    const held = [];
    await page.route("**/*.wasm", (route) => held.push(route));
    await openHost(page, Array.from({ length: 100 }, (_, nth) => section(nth)).join(""), {
      tag: AUTO,
      policy: "",
    });
    await page.addStyleTag({ content: "* { overflow-anchor: none } z-scope { display: none }" });
    const height = () => page.evaluate(() => document.documentElement.scrollHeight);
    const plainHeight = await height();
    await page.evaluate(() => (document.styleSheets[0].cssRules[1].style.display = ""));
    await page.locator("z-scope").nth(99).waitFor({ state: "attached" });
    await page.locator("#h60").evaluate((heading) => scrollBy(0, heading.getBoundingClientRect().top - 50));
    while (held.length === 0) await pause(20);
    await held[0].continue();
    await lines(page).nth(74).waitFor();
    assert.ok(Math.abs((await page.locator("#h60").boundingBox()).y - 50) <= 1);
    assert.ok((await height()) < 1.2 * plainHeight);
  },
);

pageTest("a page with no Redis fetches no wasm", null, async (page) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await openHost(page, pre("npm install") + pre("const a = 1;", "js"), { tag: AUTO });
  await pause(500);
  assert.equal(await page.locator("z-scope").count(), 0);
  assert.deepEqual(
    asked.filter((url) => url.endsWith(".wasm")),
    [],
  );
});
