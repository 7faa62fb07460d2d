import assert from "node:assert/strict";
import { chooseLevel } from "../../scripts/browser.js";
import { pageTest, shows } from "./support.js";

/** The labels that overlap or leave the picture, measured with the browser's real fonts. */
function labelFaults(svg) {
  const frame = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll("text")].map((text) => ({
    name: text.firstChild?.textContent,
    box: text.getBoundingClientRect(),
  }));
  // A line's box is taller than its glyphs, so only boxes that share their middle third collide.
  const collide = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.abs(a.top + a.bottom - b.top - b.bottom) < a.height * 1.2;
  return labels.flatMap(({ name, box }, index) => [
    ...(box.width > 0 && (box.left < frame.left - 1 || box.right > frame.right + 1)
      ? [`${name} is clipped`]
      : []),
    ...labels
      .slice(0, index)
      .flatMap((other) => (collide(box, other.box) ? [`${name} overlaps ${other.name}`] : [])),
  ]);
}

for (const [width, height, lang] of [
  [1366, 768, "zh"],
  [1024, 768, "en"],
  [375, 740, "en"],
]) {
  pageTest(
    `every route fits ${width} by ${height}, with its labels clear`,
    `?lang=${lang}#/`,
    async (page, ui) => {
      await page.locator(".gallery li:last-child svg text").first().waitFor();
      const routes = await page
        .locator(".gallery a:has(svg text)")
        .evaluateAll((links) => links.map((link) => link.hash));
      assert.equal(routes.length, 14);
      for (const route of routes) {
        await page.locator('nav a[href="#/"]').click();
        await page.locator(`.gallery a[href="${route}"]`).click();
        await page.locator(`nav a[href="${route}"][aria-current]`).waitFor();
        await ui.idle();
        const slider = page.locator(".transport input");
        const last = Number(await slider.getAttribute("max"));
        for (let tenth = 0; tenth <= 10; tenth += 2) {
          await slider.fill(String(Math.round((last * tenth) / 10)));
          assert.deepEqual(
            await ui.picture.evaluate(labelFaults),
            [],
            `${route}: ${await ui.sentence.textContent()}`,
          );
        }
        const overflow = await page
          .locator(".zscope")
          .evaluate((root) => [root.scrollWidth - root.clientWidth, root.scrollHeight - root.clientHeight]);
        assert.deepEqual(width > 400 ? overflow : [overflow[0], 0], [0, 0], route);
      }
    },
    { viewport: { width, height }, reducedMotion: "reduce" },
  );
}

pageTest("the skiplist lab takes a member, a score and a height", "#/lab/skiplist", async (page, ui) => {
  await page.getByLabel("Member", { exact: true }).fill("小明");
  await page.getByLabel("Score").fill("333");
  await page.getByLabel("Height").selectOption("5");
  await ui.button("Insert").click();
  await ui.stepTo(/head grows to 5 levels/);
  await ui.button("Rank").click();
  await ui.stepTo(/Redis 8.8's way: of 9.*小明/);
  await ui.button("Delete").click();
  await ui.stepTo(/down to 3 levels/);
});

pageTest(
  "in a conversion a member's own element flies to its tower",
  "#/lab/conversion",
  async (page, ui) => {
    await ui.stepTo(/Count: 5 is over the limit of 4/);
    const label = await ui.picture.locator("text.bold", { hasText: "chen" }).elementHandle();
    const moving = await label.evaluate(async (element) => {
      element.getAnimations().forEach((animation) => animation.finish());
      document.querySelector('[aria-label="Step forward"]').click();
      await new Promise((resolve) => setTimeout(resolve));
      return element.isConnected && element.getAnimations().map((animation) => animation.transitionProperty);
    });
    assert.deepEqual(moving, ["transform"]);
    await shows(ui.sentence, /chen leaves the listpack/);
  },
);

pageTest("points move a player up the leaderboard", "#/lab/leaderboard", async (page, ui) => {
  await page.getByLabel("Player", { exact: true }).fill("newcomer");
  await page.getByLabel("Points").fill("9,000");
  await ui.button("Add points").click();
  await shows(ui.sentence, "newcomer enters the board with 9000, in place 1.");
});

pageTest("clicks are requests, and each opens down to its commands", "#/lab/window", async (page, ui) => {
  await page.getByLabel("Traffic").selectOption("clicks");
  for (const [label, value] of [
    ["Limit", "2"],
    ["Window (ms)", "60000"],
  ])
    await page.getByLabel(label, { exact: true }).fill(value);
  for (let click = 0; click < 3; click++) await ui.button("Send a request").click();
  await ui.stepTo(/Request 3: .*sliding window is full at 2 and refuses/);
  await ui.log
    .getByRole("button", { name: /^ZADD limit:sliding/ })
    .last()
    .click();
  await ui.stepTo(/Write req:2 as a string/);
  await ui.button("← Back").click();
  await shows(ui.sentence, /Request 3/);
});

pageTest(
  "a packet follows its seed, and an impossible one is refused",
  "#/lab/red-packet",
  async (page, ui) => {
    const crowned = async (seed) => {
      await page.getByLabel("Seed").fill(seed);
      await ui.timeline.press("End");
      await shows(ui.sentence, /luckiest/);
      return ui.sentence.textContent();
    };
    const first = await crowned("7");
    assert.notEqual(await crowned("8"), first);
    assert.equal(await crowned("7"), first);
    await page.getByLabel("Total (fen)").fill("5");
    await page.keyboard.press("Enter");
    await shows(page.getByRole("alert"), /5 fen cannot be split among 6 people/);
  },
);

pageTest(
  "a value out of range is refused beside its field",
  "#/lab/window?scenario=faults",
  async (page, ui) => {
    await ui.idle();
    await page.getByLabel("Limit", { exact: true }).fill("0");
    await page.keyboard.press("Enter");
    await shows(page.locator("label + [role=alert]"), /from 1 to 200/);
    assert.notEqual(await page.getByLabel("Limit", { exact: true }).inputValue(), "0");
  },
);

pageTest("a fault that cannot strike says why", "#/lab/delay-queue?fault=none", async (page, ui) => {
  await ui.timeline.press("End");
  await ui.button("Kill a worker").click();
  await shows(page.getByRole("alert"), /worker|late/);
});

pageTest("an arrow bends to its new place by SVG's own animation", "#/play", async (page, ui) => {
  await chooseLevel(page, "Structure");
  await ui.stepTo(/go right/);
  await ui.timeline.press("End");
  await page.locator(".lines path > animate").first().waitFor({ state: "attached" });
});

pageTest("a worker is killed at the step on show", "#/lab/delay-queue?fault=none", async (page, ui) => {
  await ui.stepTo(/moves sms to processing/);
  await ui.button("Kill a worker").click();
  await ui.stepTo(/W\d dies/);
  await ui.stepTo(/reclaimed/);
  await ui.stepTo(/4 done, 1 dead, 0 run twice and 0 lost/);
});
