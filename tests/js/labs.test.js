import assert from "node:assert/strict";
import { chooseLevel } from "../../scripts/browser.js";
import { browseGallery, pageTest, shows } from "./support.js";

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
      const routes = await browseGallery(page);
      assert.equal(routes.length, 19);
      for (const route of routes) {
        await page.locator('nav a[href="#/"]').click();
        await page.locator(`.gallery a[href="${route}"]:has(.preview)`).click();
        await page.locator(`nav a[href="${route}"][aria-current]`).waitFor();
        await ui.idle();
        const slider = page.locator(".transport input");
        const last = Number(await slider.getAttribute("max"));
        for (let tenth = 0; tenth <= 10; tenth += 2) {
          await slider.fill(String(Math.round((last * tenth) / 10)));
          assert.deepEqual(
            await ui.picture.first().evaluate(labelFaults),
            [],
            `${route}: ${await ui.sentence.textContent()}`,
          );
        }
        const overflow = await page
          .locator(".zscope")
          .evaluate((root) => [root.scrollWidth - root.clientWidth, root.scrollHeight - root.clientHeight]);
        assert.deepEqual(width > 400 ? overflow : [overflow[0], 0], [0, 0], route);
        await page.locator(".zscope").evaluate((root) => root.scrollTo(0, 0));
        const { y, height: tall } = await page.locator(".transport").boundingBox();
        assert.ok(y + tall <= height + 1, `${route}: the transport is out of sight`);
      }
    },
    { viewport: { width, height }, reducedMotion: "reduce" },
  );
}

const verdict = (page) => page.getByRole("region", { name: "Verdict" });

pageTest("a lab asks, has numbered tabs, and answers a slider at once", "#/lab/window", async (page, ui) => {
  assert.match(await page.locator("h2").first().textContent(), /\?$/);
  const tabs = page.getByRole("tab");
  assert.match((await tabs.allTextContents()).join("|"), /^1.*\|2.*\|Free play$/);
  await tabs.first().press("ArrowRight");
  await page.getByRole("heading", { name: /twice the limit/ }).waitFor();
  await page.getByRole("slider", { name: "Limit per window" }).fill("7");
  await shows(verdict(page), /fixed window lets in 14 .*at most 7/s);
  await page.getByRole("radio", { name: "only my clicks" }).click();
  await verdict(page).getByRole("button").click();
  await page.getByRole("radio", { name: "burst", checked: true }).waitFor();
  await ui.button("Play").waitFor();
});

pageTest(
  "the skiplist lab takes a member, a score and a height",
  "#/lab/skiplist?scenario=main",
  async (page, ui) => {
    await ui.button("More settings").click();
    await page.getByLabel("Member (blank: any)").fill("小明");
    await page.getByLabel("Score (blank: any)").fill("333");
    await page.getByLabel("Levels of a new tower").selectOption("5");
    await ui.button("Insert").click();
    await ui.stepTo(/5 of the head's 32 levels/);
    await ui.button("Find a rank").click();
    await ui.stepTo(/Redis 8.8's way: of 9.*小明/);
  },
);

pageTest(
  "in a conversion a member's own element flies to its tower",
  "#/lab/conversion?scenario=main",
  async (page, ui) => {
    await ui.stepTo(/5 .*over the limit of 4/);
    const label = await ui.picture.first().locator("text.bold", { hasText: "chen" }).elementHandle();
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

pageTest("a click on a player gives points", "#/lab/leaderboard", async (page, ui) => {
  await page
    .locator(".handles")
    .getByRole("button", { name: /\blin\b/ })
    .first()
    .click();
  await shows(ui.sentence, /lin .*100/);
});

pageTest(
  "a request opens down to its commands",
  "#/lab/window?scenario=boundary&traffic=clicks&limit=2&window=60000",
  async (page, ui) => {
    for (let click = 0; click < 3; click++) await ui.button("Send a request").click();
    await ui.stepTo(/Request 3: .*sliding window is full at 2 and refuses/);
    await ui.button("Commands").click();
    await ui.log
      .getByRole("button", { name: /^ZADD limit:sliding/ })
      .last()
      .click();
    await ui.stepTo(/req:2/);
    await ui.button("← Back").click();
    await shows(ui.sentence, /Request 3/);
  },
);

pageTest("now can be dragged along the time axis", "#/lab/window", async (page, ui) => {
  const knob = page.locator(".handles").getByRole("slider").first();
  const { x, y, width, height } = await knob.boundingBox();
  await page.mouse.move(x + 4, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.7, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await shows(ui.sentence, /Request 1\d/);
});

pageTest("the centre of a search can be moved", "#/lab/nearby", async (page) => {
  const before = await verdict(page).textContent();
  for (let press = 0; press < 8; press++) await page.locator(".grip").first().press("ArrowRight");
  await verdict(page).filter({ hasNotText: before }).waitFor();
});

pageTest(
  "a packet follows its seed, and an impossible one is refused",
  "#/lab/red-packet?scenario=split",
  async (page, ui) => {
    await ui.button("More settings").click();
    const crowned = async (seed) => {
      await page.getByLabel("Seed").fill(seed);
      await ui.timeline.press("End");
      await shows(ui.sentence, /luckiest/);
      return ui.sentence.textContent();
    };
    const first = await crowned("7");
    assert.notEqual(await crowned("8"), first);
    assert.equal(await crowned("7"), first);
    await page.getByLabel("Money in fen").fill("5");
    await page.keyboard.press("Enter");
    await shows(page.getByRole("alert"), /5 fen cannot be split among 6 people/);
  },
);

pageTest(
  "a value out of range is refused beside its field",
  "#/lab/window?scenario=faults",
  async (page, ui) => {
    await ui.button("More settings").click();
    const field = page.locator("aside").getByLabel("Window length (ms)");
    await field.fill("0");
    await page.keyboard.press("Enter");
    await shows(page.locator("label + [role=alert]"), /from 100 to 60000/);
    assert.notEqual(await field.inputValue(), "0");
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
  const before = await verdict(page).textContent();
  await ui.stepTo(/sms/);
  await ui.button("Kill a worker").click();
  await ui.stepTo(/dies/);
  await verdict(page).filter({ hasNotText: before }).locator(".broken").waitFor();
});
