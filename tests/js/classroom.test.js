// Lessons, own notes, predicting, presenting, and access.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import axe from "axe-core";
import { chooseLevel } from "../../scripts/browser.js";
import { browseGallery, pageTest, shows, site } from "./support.js";

const LESSONS = readdirSync(new URL("../../www/lessons/en", import.meta.url)).map(
  (name) => `#/lesson/${name.slice(3, -3)}`,
);

pageTest(
  "a task is checked from the data, and progress outlasts a reload",
  "#/lesson/sets",
  async (page, ui) => {
    const task = page.locator("z-scope[task]").first();
    await task.scrollIntoViewIfNeeded();
    await task.getByRole("textbox", { name: "Command" }).fill("sadd tags 4.5");
    await shows(task, /Not there yet/);
    await page.keyboard.press("Enter");
    await shows(task.locator(".task"), /as the task asks/);
    await ui.button("It is an intset again").click();
    await shows(page.locator("blockquote:visible"), /Not that one.*does not convert/s);
    await ui.button("It stays a listpack").click();
    assert.deepEqual(await page.evaluate(() => JSON.parse(localStorage["zscope.progress"])), {
      version: 1,
      done: { sets: ["task", "q1"] },
    });
    await page.getByRole("link", { name: "Lessons" }).first().click();
    await page.reload();
    await shows(page.locator('a[href="#/lesson/sets"]'), /2 of \d done/);
  },
);

pageTest(
  "an Obsidian note becomes a lesson, and nothing in it runs or is fetched",
  "#/lesson",
  async (page, ui) => {
    const note = `\uFEFF---\ntags: [secret]\n---\n# 我的笔记\n> [!WARNING] Careful\n> See [[Other note|that]].\n\n<img src=x onerror="window.ran=1"> [go](javascript:window.ran=1) ![chart](https://example.com/a.png)\n\n\`\`\`bash\nSADD s a b\n\`\`\``;
    await page.getByLabel("Choose a Markdown file").setInputFiles({
      name: "a.md",
      mimeType: "text/markdown",
      buffer: Buffer.from(note.replaceAll("\n", "\r\n")),
    });
    await page.locator("z-scope .headline").click();
    await shows(page.locator("z-scope .lines"), /SADD s a b.*2/s);
    await ui.button("Load the image from example.com").waitFor();
    assert.match(await page.locator(".callout").innerText(), /^Careful\s+See that\.$/);
    assert.match(await page.locator("article").innerText(), /我的笔记[^]*<img src=x .*\[go\]\(javascript:/);
    assert.equal(await page.locator("article :is(img, a[href^=javascript])").count(), 0);
  },
);

pageTest("a lesson prints with its pictures", "#/lesson/geo", async (page) => {
  await page.locator("z-scope svg text").last().waitFor();
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  for (const widget of await page.locator("z-scope[figure]").all())
    assert.ok((await widget.getByRole("img").first().boundingBox()).height > 50);
  assert.equal(await page.getByRole("button", { name: "Play" }).count(), 0);
  assert.ok((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length > 2);
});

pageTest("Play stops to ask, by keyboard alone", "#/play", async (page, ui) => {
  await chooseLevel(page, "Structure");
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
      await page.locator(".present-bar").waitFor();
      const first = await ui.sentence.textContent();
      await page.keyboard.press("PageDown");
      await ui.sentence.filter({ hasNotText: first }).waitFor();
      await page.waitForFunction(() =>
        [...document.querySelectorAll(".stage svg text")].every(
          (text) => text.getAttribute("font-size") * text.getScreenCTM().a >= 23.5,
        ),
      );
      await page.keyboard.press("PageUp");
      await shows(ui.sentence, first);
      await page.keyboard.press("q");
      await page.getByRole("img", { name: "QR code" }).waitFor();
      await page.keyboard.press("Escape");
      await ui.timeline.waitFor();
    }
  },
  { viewport: { width: 1920, height: 1080 } },
);

for (const [name, options] of [
  ["a laptop", {}],
  [
    "a dark touch screen of 375 px, in Chinese",
    { viewport: { width: 375, height: 740 }, hasTouch: true, colorScheme: "dark", locale: "zh-CN" },
  ],
]) {
  pageTest(
    `axe finds nothing serious on any route, on ${name}`,
    "#/",
    async (page, ui) => {
      const labs = ["#/play", ...(await browseGallery(page))];
      await page.evaluate(axe.source);
      const faults = [];
      for (const route of ["#/", ...labs, "#/lesson", ...LESSONS]) {
        await page.evaluate((hash) => (location.hash = hash), route);
        await page
          .locator(route.includes("lesson/") ? "z-scope svg text" : `nav a[href="${route}"][aria-current]`)
          .first()
          .waitFor();
        await ui.idle();
        if (options.hasTouch && labs.includes(route))
          await page.locator(".buttons button").nth(3).tap({ force: true });
        const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
        faults.push(
          ...violations
            .filter(({ impact }) => ["serious", "critical"].includes(impact))
            .map(({ id, nodes }) => `${route} ${id} ${nodes[0].target}`),
        );
        if (
          await page
            .locator(".zscope")
            .first()
            .evaluate((root) => root.scrollWidth > root.clientWidth)
        )
          faults.push(`${route} is too wide`);
      }
      assert.deepEqual(faults, []);
    },
    { ...options, reducedMotion: "reduce" },
  );
}

pageTest(
  "in Present, Predict keeps the focus, and the QR code follows the step",
  "#/play",
  async (page, ui) => {
    await chooseLevel(page, "Structure");
    await ui.button("Present").click();
    await ui.button("Predict").press("Enter");
    await ui.button("No").waitFor();
    assert.equal(await page.evaluate(() => document.activeElement.textContent), "Predict");
    await ui.button("No").press("Enter");
    await shows(page.locator(".quiz"), /Correct/);
    assert.ok(await page.evaluate(() => !!document.activeElement.closest(".quiz")));

    await page.keyboard.press("q");
    const code = page.getByRole("img", { name: "QR code" }).locator("path");
    const first = await code.getAttribute("d");
    await page.keyboard.press("PageDown");
    await page.waitForFunction(
      (first) => document.querySelector(".qr path").getAttribute("d") !== first,
      first,
    );
  },
);

async function openNote(page, note) {
  await page
    .getByLabel("Choose a Markdown file")
    .setInputFiles({ name: "a.md", mimeType: "text/markdown", buffer: Buffer.from(note) });
  await page.waitForURL(/lesson\/note/);
}

pageTest("a checklist with one tick is no quiz", "#/lesson", async (page) => {
  await openNote(page, "To do:\n\n- [x] read\n- [ ] write\n\n> A quote.\n");
  await page.getByText("A quote.").waitFor();
  assert.equal(await page.locator("article li button").count(), 0);
});

pageTest("an anchor link stays in the note", "#/lesson", async (page) => {
  await openNote(page, `[Down](#排行-榜)\n\n${"text\n\n".repeat(100)}## 排行 榜\n`);
  await page.getByRole("link", { name: "Down" }).click();
  const { y } = await page.getByRole("heading", { name: "排行 榜" }).boundingBox();
  assert.ok(y < page.viewportSize().height);
  assert.match(page.url(), /#\/lesson\/note$/);
});

pageTest("a file that is dropped beside the box is opened too", "#/lesson", async (page) => {
  await page.getByLabel("Choose a Markdown file").waitFor();
  const leavesPage = await page.locator("header").evaluate((header) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["# Dropped"], "a.md"));
    return header.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  assert.equal(leavesPage, false);
  await page.getByRole("heading", { name: "Dropped" }).waitFor();
});

pageTest(
  "a lesson keeps the learner's work over a change of language and a reload",
  "#/lesson/sets",
  async (page, ui) => {
    const task = page.locator("z-scope[task]").first();
    await task.scrollIntoViewIfNeeded();
    await task.getByRole("textbox", { name: "Command" }).fill("ECHO mine");
    await page.keyboard.press("Enter");
    await shows(task.getByRole("log"), /"mine"/);
    await ui.button("中文").click();
    await shows(task.getByRole("log", { name: "控制台" }), /"mine"/);
    await page.reload();
    await shows(task.getByRole("log", { name: "控制台" }), /"mine"/);
  },
);
