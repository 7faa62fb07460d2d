// The embed on a plain page.
import assert from "node:assert/strict";
import { openHost, pageTest, shows, site } from "./support.js";

pageTest("under a strict CSP a widget is edited, reset and opened in the playground", null, async (page) => {
  await openHost(
    page,
    '<z-scope setup="SET n 40">INCR n</z-scope><pre><code class="language-redis">INCR n</code></pre><z-scope isolated lang="zh" theme="dark">INCR n</z-scope>',
  );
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
  await second.getByRole("heading", { name: "Keys", exact: true }).waitFor();
  await second.getByRole("button", { name: "Leave full screen" }).click();
  const [playground] = await Promise.all([
    page.waitForEvent("popup"),
    second.getByRole("button", { name: "Open in the playground" }).click(),
  ]);
  await shows(playground.getByRole("log"), /INCR n.*42/);
  assert.deepEqual(await page.evaluate(() => [location.hash, document.title]), ["#/their/route", ""]);
});

pageTest("the wasm waits until a widget is near, and a failure leaves the text readable", null, async () => {
  const [page, asked] = [await site.newPage(), []];
  await page.route("**/*.wasm", (route) => (asked.push(route), route.abort()));
  await openHost(page, `${"<p>text</p>".repeat(200)}<z-scope>SET far away</z-scope>`);
  await page.waitForFunction(() => customElements.get("z-scope"));
  assert.equal(asked.length, 0);
  await Promise.all([
    page.waitForEvent("requestfailed"),
    page.getByText("SET far away").scrollIntoViewIfNeeded(),
  ]);
  assert.ok(await page.getByText("SET far away").isVisible());
  await page.close();
});

pageTest(
  "a lab takes its parameters, a loop shows only the picture, and an iframe works",
  null,
  async (page) => {
    await openHost(
      page,
      '<z-scope loop="2-3">SADD s 1 2</z-scope><z-scope lab="window" limit="7"></z-scope><z-scope lab="<b>x</b>"></z-scope><iframe src="embed.html#commands=ECHO+framed"></iframe>',
    );
    const [loop, lab, unknown] = [0, 1, 2].map((nth) => page.locator("z-scope").nth(nth));
    await shows(lab.getByRole("status"), /allow 7 requests/);
    for (const step of [3, 2, 3]) await shows(loop.locator(".counter"), `step ${step}/`);
    assert.equal(await loop.getByRole("button").count(), 0);
    await unknown.scrollIntoViewIfNeeded();
    await shows(unknown.getByRole("alert"), "There is no lab called “<b>x</b>”.");
    await page.locator("iframe").scrollIntoViewIfNeeded();
    await shows(page.frameLocator("iframe").getByRole("log"), /"framed"/);
  },
);

pageTest("an author is told of a scenario, a setting or a loop that cannot be", null, async (page) => {
  const cases = [
    ['lab="window" scenario="nope"', /no scenario called “nope”/],
    ['lab="window" limt="7"', /no setting called “limt”.*limit/],
    ['loop="9-3"', /not a range of steps/],
    ['loop="900-999"', /starts after the last step/],
    ['step="last"', /is not a step/],
  ];
  await openHost(page, cases.map(([attributes]) => `<z-scope ${attributes}>SADD s 1</z-scope>`).join(""));
  for (const [nth, [, message]] of cases.entries()) {
    const widget = page.locator("z-scope").nth(nth);
    await widget.scrollIntoViewIfNeeded();
    await shows(widget.getByRole("alert"), message);
  }
});

pageTest("the host gets its shortcuts, but not what is typed", null, async (page, ui) => {
  await openHost(page, "<z-scope>PING</z-scope>");
  await page.evaluate(() => addEventListener("keydown", (event) => (window.heard ??= []).push(event.key)));
  await ui.command.press("/");
  await ui.command.press("Control+k");
  assert.deepEqual(await page.evaluate(() => window.heard), ["Control", "k"]);
});

pageTest("where full screen is missing, a widget fills the window", null, async (page, ui) => {
  await page.addInitScript(() => delete Element.prototype.requestFullscreen);
  await openHost(page, "<h1>Above</h1><z-scope>PING</z-scope>");
  await ui.button("Full screen").click();
  await ui.button("Leave full screen").waitFor();
  assert.deepEqual(await page.locator(".zscope").boundingBox(), { x: 0, y: 0, ...page.viewportSize() });
  await page.keyboard.press("Escape");
  await ui.button("Full screen").waitFor();
});

pageTest("in an iframe that forbids full screen, a widget fills the frame", null, async (page) => {
  await openHost(
    page,
    `<iframe allow="fullscreen 'none'" width="1000" height="700" src="embed.html#commands=PING"></iframe>`,
  );
  page.removeAllListeners("console");
  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: "Full screen" }).click();
  await frame.getByRole("heading", { name: "Keys", exact: true }).waitFor();
});
