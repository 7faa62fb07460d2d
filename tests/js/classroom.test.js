// Lessons, own notes, predicting, presenting, and access.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import puppeteer from "puppeteer-core";
import { findProgram } from "../../scripts/browser.js";
import { pageTest, shows, site } from "./support.js";

const LESSONS = readdirSync(new URL("../../www/lessons/en", import.meta.url)).map((name) => `#/lesson/${name.slice(3, -3)}`);

pageTest("a task is checked from the data, and progress outlasts a reload", "#/lesson/sets", async (page, ui) => {
  const task = page.locator("z-scope[task]");
  await task.getByRole("textbox", { name: "Command" }).fill("sadd tags 4.5");
  await shows(task, /Not there yet/);
  await page.keyboard.press("Enter");
  await shows(task.locator(".task"), /as the task asks/);
  await ui.button("It is an intset again").click();
  await shows(page.locator("blockquote:visible"), /Not that one.*does not convert/s);
  await ui.button("It stays a listpack").click();
  assert.deepEqual(await page.evaluate(() => JSON.parse(localStorage["zscope.progress"])), { version: 1, done: { sets: ["task", "q1"] } });
  await page.getByRole("link", { name: "Lessons" }).first().click();
  await page.reload();
  await shows(page.getByRole("link", { name: /three encodings/ }), /2 of 3 done/);
});

pageTest("an Obsidian note becomes a lesson, and nothing in it runs or is fetched", "#/lesson", async (page, ui) => {
  const note = `\uFEFF---\ntags: [secret]\n---\n# 我的笔记\n> [!WARNING] Careful\n> See [[Other note|that]].\n\n<img src=x onerror="window.ran=1"> [go](javascript:window.ran=1) ![chart](https://example.com/a.png)\n\n\`\`\`bash\nSADD s a b\n\`\`\``;
  await page.getByLabel("Choose a Markdown file").setInputFiles({ name: "a.md", mimeType: "text/markdown", buffer: Buffer.from(note.replaceAll("\n", "\r\n")) });
  await shows(ui.log, /\(integer\) 2/);
  await ui.button("Load the image from example.com").waitFor();
  assert.match(await page.locator(".callout").innerText(), /^Careful\s+See that\.$/);
  assert.match(await page.locator("article").innerText(), /^我的笔记[^]*<img src=x .*\[go\]\(javascript:/);
  assert.equal(await page.locator("article :is(img, a[href^=javascript])").count(), 0);
});

pageTest("a lesson prints with its pictures", "#/lesson/geo", async (page) => {
  await page.locator("z-scope svg text").last().waitFor();
  await page.emulateMedia({ media: "print" });
  for (const widget of await page.locator("z-scope").all()) assert.ok((await widget.getByRole("img").boundingBox()).height > 200);
  assert.equal(await page.getByRole("button", { name: "Play" }).count(), 0);
  assert.ok((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length > 2);
});

pageTest("Play stops to ask, by keyboard alone", "#/play", async (page, ui) => {
  await ui.button("Predict").press("Enter");
  await page.getByLabel("Speed").selectOption("8");
  await ui.button("No").press("Enter");
  await shows(page.locator(".quiz"), /Correct \(1 of 1\)/);
  await ui.button("Play").press("Enter");
  await ui.button("Down").press("Enter");
  await shows(page.locator(".quiz"), /It was “Right”/);
  await ui.button("As text").press("Enter");
  await shows(page.getByRole("table"), /chen.*bo.*ana.*wei/);
});

pageTest(
  "presenting has type of 24 px at 1080p, takes a clicker, and shows a QR code",
  "#/play",
  async (page, ui) => {
    for (const route of ["#/play", "#/lab/skiplist", "#/lab/window", "#/lab/delay-queue"]) {
      await page.goto(site.url + route);
      await page.locator(`nav a[href="${route}"][aria-current]`).waitFor();
      await ui.button("Present").click();
      await ui.log.waitFor({ state: "hidden" });
      const first = await ui.sentence.textContent();
      await page.keyboard.press("PageDown");
      await ui.sentence.filter({ hasNotText: first }).waitFor();
      await page.waitForFunction(() => [...document.querySelectorAll("svg text")].every((text) => text.getAttribute("font-size") * text.getScreenCTM().a >= 23.5));
      await page.keyboard.press("PageUp");
      await shows(ui.sentence, first);
      await page.keyboard.press("q");
      await page.getByRole("img", { name: "QR code" }).waitFor();
      await page.keyboard.press("Escape");
      await ui.log.waitFor();
    }
  },
  { viewport: { width: 1920, height: 1080 } },
);

for (const [name, options] of [["a laptop", {}], ["a dark touch screen of 375 px, in Chinese", { viewport: { width: 375, height: 740 }, hasTouch: true, colorScheme: "dark", locale: "zh-CN" }]]) {
  pageTest(
    `axe finds nothing serious on any route, on ${name}`,
    "#/",
    async (page, ui) => {
      await page.locator(".gallery li:last-child svg text").first().waitFor();
      await page.evaluate(axe.source);
      const labs = await page.locator(".gallery a").evaluateAll((links) => links.map((link) => link.hash));
      const faults = [];
      for (const route of ["#/", ...labs, "#/lesson", ...LESSONS]) {
        await page.evaluate((hash) => (location.hash = hash), route);
        await page.locator(route.includes("lesson/") ? "z-scope[task] svg text" : `nav a[href="${route}"][aria-current]`).first().waitFor();
        await ui.idle();
        if (options.hasTouch && labs.includes(route)) await page.locator(".buttons button").nth(3).tap({ force: true });
        const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
        faults.push(...violations.filter(({ impact }) => ["serious", "critical"].includes(impact)).map(({ id, nodes }) => `${route} ${id} ${nodes[0].target}`));
        if (await page.locator(".zscope").first().evaluate((root) => root.scrollWidth > root.clientWidth)) faults.push(`${route} is too wide`);
      }
      assert.deepEqual(faults, []);
    },
    { ...options, reducedMotion: "reduce" },
  );
}

test("Firefox runs the playground, a lab and a lesson", async (context) => {
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: findProgram(["firefox-esr", "firefox"]) });
  context.after(() => firefox.close());
  const [page, errors] = [await firefox.newPage(), []];
  page.on("pageerror", (error) => errors.push(error.message));
  const waitFor = (text) => page.waitForFunction((text) => [document, ...[...document.querySelectorAll("z-scope")].map((widget) => widget.shadowRoot)].some((root) => root.querySelector(".workspace")?.textContent.includes(text)), {}, text);
  await page.goto(`${site.url}?lang=en#/play`);
  await (await page.waitForSelector(".prompt textarea")).type("EVAL 'return 6 * 7' 0\n");
  await waitFor("(integer) 42");
  await page.evaluate(() => (location.hash = "#/lab/red-packet?scenario=statistics"));
  await waitFor("Over 10,000 packets");
  await page.evaluate(() => (location.hash = "#/lesson/sets"));
  await waitFor("intset");
  assert.deepEqual(errors, []);
});
