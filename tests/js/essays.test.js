// What makes a lesson an essay: words that are tied to figures, questions, static pages, and presenting.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { DIST, enter } from "../../scripts/browser.js";
import { openHost, pageTest, shows } from "./support.js";

const NOTE = fileURLToPath(new URL("../cases/homework/week.md", import.meta.url));
const FIGURE = '<z-scope figure setup="ZADD board 10 ana 20 bo">ZINCRBY board 15 ana</z-scope>';

const read = (name) => readFileSync(new URL(name, DIST));
const openNote = (page) => page.getByLabel("Choose a Markdown file").setInputFiles(NOTE);

async function checkTies(page) {
  const figure = page.locator("z-scope").first();
  const [word, address] = [page.getByRole("link", { name: "Ana", exact: true }), page.url()];
  const label = figure.locator("svg text", { hasText: /^ana$/ });
  await label.waitFor();
  await word.hover();
  const [ring, shape] = [await figure.locator(".ring").boundingBox(), await label.boundingBox()];
  assert.ok(
    ring.x < shape.x && ring.x + ring.width > shape.x + shape.width && Math.abs(ring.y - shape.y) < 15,
  );
  await page.mouse.move(0, 0);
  await figure.locator(".ring").waitFor({ state: "detached" });

  const colour = await word.evaluate((link) => getComputedStyle(link).backgroundColor);
  const fills = await figure
    .locator("svg rect")
    .evaluateAll((all) => all.map((box) => getComputedStyle(box).fill));
  assert.ok(fills.includes(colour), colour);
  await page.getByRole("link", { name: "the start" }).press("Enter");
  await shows(figure.getByRole("status"), /^Next: ZINCRBY/);
  await page.waitForFunction(
    ([link, old]) => getComputedStyle(link).backgroundColor !== old,
    [await word.elementHandle(), colour],
  );
  assert.equal(page.url(), address);
}

pageTest(
  "in a note, a word has its shape's colour, rings it, and a link goes to a step",
  "#/lesson",
  async (page) => {
    await openNote(page);
    await page.getByRole("heading", { name: "Week 3" }).waitFor();
    await checkTies(page);
  },
  { reducedMotion: "reduce" },
);

pageTest(
  "the same holds on a docs site",
  null,
  async (page) => {
    await openHost(
      page,
      `<p><a href="#zscope:shape=ana&figure=next">Ana</a></p>${FIGURE}<a href="#user-content-zscope:step=1">the start</a>`,
    );
    await checkTies(page);
  },
  { reducedMotion: "reduce" },
);

pageTest(
  "a docs site's questions can be answered, and its checklists are left alone",
  null,
  async (page, ui) => {
    const box = (isTicked) => `<input type="checkbox" disabled${isTicked ? " checked" : ""}>`;
    await openHost(
      page,
      `<h3>Which are in order? <a href="#which">#</a></h3>
    <ul><li>${box(true)} A <code>list</code></li><li>${box(false)} A set</li><li><p>${box(true)} A sorted set</p></li></ul>
    <blockquote><p>A set has none.</p></blockquote>
    <p>有序吗？</p><ul><li>[ ] 是</li><li>[x] 否</li></ul><blockquote>没有顺序。</blockquote>
    <p>To do</p><ul><li>${box(true)} Milk</li><li>${box(false)} Tea</li></ul><blockquote>By Friday.</blockquote>`,
    );
    await ui.button("A list").click();
    assert.equal(await page.getByText("A set has none.").filter({ visible: true }).count(), 0);
    await ui.button("Check").click();
    assert.equal(await page.locator("z-scope .explanation:visible").count(), 1);
    await page.evaluate(() => addEventListener("solved", () => (window.solved = (window.solved ?? 0) + 1)));
    await ui.button("A sorted set").click();
    await ui.button("Check").click();
    await ui.button("否").click();
    await page.waitForFunction(() => window.solved === 2);
    assert.ok((await page.getByText("Milk").isVisible()) && (await page.getByText("By Friday.").isVisible()));
  },
);

test("each lesson is a static page with its title, text and first picture, within 150 KB", () => {
  for (const language of ["en", "zh"]) {
    for (const file of readdirSync(new URL(`../../www/lessons/${language}`, import.meta.url))) {
      const source = readFileSync(new URL(`../../www/lessons/${language}/${file}`, import.meta.url), "utf8");
      const path = `lessons/${language}/${file.replace(/^\d+-|\.md$/g, "")}.html`;
      const html = String(read(path));
      assert.ok(html.includes(`<title>${source.match(/^# (.*)/)[1].replaceAll('"', "&quot;")} ·`), path);
      assert.match(html.split("<z-scope")[0], /<svg [^]*<text/, path);
      const needed = [...html.matchAll(/(?:href|src)="\.\.\/\.\.\/([^"]+\.(?:css|js))"/g)].map(
        ([, name]) => name,
      );
      const bytes = [path, ...needed].reduce((sum, name) => sum + gzipSync(read(name)).length, 0);
      assert.ok(needed.length === 2 && bytes < 150_000, `${path}: ${bytes} bytes`);
    }
  }
});

pageTest(
  "a static page reads without scripts",
  "lessons/zh/skiplist.html",
  async (page) => {
    assert.equal(await page.locator(".stills").first().locator("svg:visible").count(), 1);
    assert.equal(await page.locator("details p:visible").count(), 0);
    await page.locator("summary").first().click();
    assert.ok((await page.locator("details p:visible").count()) > 1);
  },
  { javaScriptEnabled: false },
);

pageTest(
  "a static page comes alive in place, and counts towards progress",
  "lessons/en/sets.html",
  async (page) => {
    const first = page.locator(".figure").first();
    await first.getByRole("button", { name: "Step back" }).waitFor();
    await first.locator(".stills").waitFor({ state: "detached" });
    const task = page.locator("z-scope[task]").first();
    await task.scrollIntoViewIfNeeded();
    for (const line of (await task.getAttribute("solution")).trim().split("\n")) await enter(task, line);
    await page.waitForFunction(
      () => localStorage["zscope.progress"] === '{"version":1,"done":{"sets":["task"]}}',
    );
  },
);

pageTest("a note is presented figure by figure, with a clicker alone", "#/lesson", async (page, ui) => {
  await openNote(page);
  await page.getByRole("heading", { name: "Week 3" }).waitFor();
  await ui.button("Present").click();
  const bar = page.locator(".present-bar");
  await shows(bar, /Step 1 of 2.*Figure 1 of 2/s);
  await page.keyboard.press("PageDown");
  await shows(bar, /Step 2 of 2/);
  await page.keyboard.press("PageDown");
  await shows(bar, /Figure 2 of 2/);
  await page.getByRole("region", { name: "Verdict" }).waitFor();
  await page.keyboard.press("PageUp");
  await page.keyboard.press("l");
  await bar.getByRole("radio", { name: "Structure", checked: true }).waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("heading", { name: "Tasks" }).waitFor();
});
