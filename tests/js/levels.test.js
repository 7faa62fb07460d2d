// Data, Structure and Bytes, and acting on the picture.
import assert from "node:assert/strict";
import { chooseLevel, enter } from "../../scripts/browser.js";
import { download, openHost, pageTest, sharedLink, shows, site } from "./support.js";

const BOARD = "ZADD board 10 ana 20 bo 30 kai";

const radio = (within, name) =>
  within.getByRole("radiogroup", { name: "Level" }).getByRole("radio", { name });
const isAt = (within, name) => radio(within, name).and(within.locator(":checked")).waitFor();

async function runToEnd(page, ui, text) {
  await enter(page, text);
  await ui.timeline.press("End");
}

pageTest("the playground starts at Data, remembers the level, and a link keeps it", "", async (page, ui) => {
  await isAt(page, "Data");
  await runToEnd(page, ui, BOARD);
  await chooseLevel(page, "Bytes");
  await shows(ui.picture, /61 6e 61/);
  const link = await sharedLink(page);
  await page.reload();
  await isAt(page, "Bytes");

  const stranger = await site.newPage();
  await stranger.goto(link);
  await isAt(stranger, "Bytes");
  await stranger.close();
});

pageTest("a member keeps its element from its row to its entry", "", async (page, ui) => {
  await runToEnd(page, ui, BOARD);
  const name = await ui.picture.getByText("bo", { exact: true }).elementHandle();
  await chooseLevel(page, "Structure");
  await page.getByRole("img", { name: "listpack" }).waitFor();
  assert.deepEqual(await name.evaluate((text) => [text.isConnected, text.textContent]), [true, "bo"]);
});

pageTest("when many rows move, each still slides to its place", "", async (page, ui) => {
  await runToEnd(page, ui, "ZADD board 1 a 2 b 3 c 4 d 5 e 6 f 7 g");
  await enter(page, "ZINCRBY board 10 a");
  await ui.timeline.press("End");
  await ui.button("Step back").click();
  const name = (text) => ui.picture.getByText(text, { exact: true });
  const moved = name("a").evaluate(
    (text) =>
      new Promise((resolve) =>
        text.addEventListener("transitionend", (event) => resolve(event.propertyName)),
      ),
  );
  await ui.button("Step forward").click();
  assert.equal(await moved, "transform");
  await page.waitForFunction(() => document.getAnimations().length === 0);
  const tops = await Promise.all([..."bcdefga"].map(async (text) => (await name(text).boundingBox()).y));
  assert.deepEqual(
    tops,
    tops.toSorted((one, other) => one - other),
  );
});

pageTest("the line about the cost opens that work at Structure", "", async (page, ui) => {
  await runToEnd(page, ui, `${BOARD}\nZSCORE board kai`);
  await page.getByRole("button", { name: /^Inside: walked \d+ entries/ }).click();
  await isAt(page, "Structure");
  await shows(ui.sentence, /ana/);
});

pageTest("a member's menu sends real commands, by mouse and by keyboard", "", async (page, ui) => {
  await runToEnd(page, ui, BOARD);
  await ui.button("Act on kai").click();
  await ui.button("Its rank ZRANK board kai").click();
  await shows(ui.log, /ZRANK board kai\(integer\) 2/);

  await ui.button("Act on ana").press("Enter");
  await ui.button("Remove it ZREM board ana").press("Enter");
  await shows(ui.log, /ZREM board ana\(integer\) 1/);
});

pageTest("a score is dragged, or moved by the arrow keys", "", async (page, ui) => {
  await runToEnd(page, ui, BOARD);
  await page.getByRole("slider", { name: "Score of bo" }).press("ArrowRight");
  await shows(ui.log, /ZADD board 2\d(\.\d+)? bo/);

  await ui.timeline.press("End");
  const slider = page.getByRole("slider", { name: "Score of ana" });
  const { x, y, width, height } = await slider.boundingBox();
  const share = await slider.evaluate(({ min, max, value }) => (value - min) / (max - min));
  await page.mouse.move(x + share * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await runToEnd(page, ui, "ZREVRANGE board 0 0");
  await shows(ui.log, /ZREVRANGE board 0 01\) "(ana|kai)"/);
  await shows(ui.log, /ZADD board [3-9]\d ana/);
});

pageTest("the end of a range is moved", "", async (page, ui) => {
  await runToEnd(page, ui, `${BOARD}\nZRANGE board 15 25 BYSCORE`);
  await page.getByRole("slider", { name: "Lower end of the range" }).press("Home");
  await shows(ui.log, /ZRANGE board \d+ 25 BYSCORE1\) "ana"\n2\) "bo"/);
});

pageTest("pointing at a reply lights its member, and the other way round", "", async (page, ui) => {
  await runToEnd(page, ui, `${BOARD}\nZRANGE board 0 1`);
  // Exact, because the reply is one text until the console has caught up with the step.
  await ui.log.getByText('2) "bo"', { exact: true }).hover();
  await ui.button("Act on bo").and(page.locator(".lit")).waitFor();
  await ui.button("Act on ana").hover();
  await shows(ui.log.locator(".lit"), '1) "ana"');
});

pageTest("the text and the exports follow the level", "", async (page, ui) => {
  await runToEnd(page, ui, BOARD);
  await ui.button("As text").click();
  for (const [level, text] of [
    ["Data", /rank/],
    ["Structure", /entries/],
    ["Bytes", /61 6e 61/],
  ]) {
    await chooseLevel(page, level);
    await shows(page.getByRole("table"), text);
    assert.match(String(await download(page, "Export the picture as SVG")), text);
  }
});

pageTest("an author chooses the level, and old step numbers keep their picture", null, async (page) => {
  const cases = [
    [`<z-scope isolated>${BOARD}</z-scope>`, "Data"],
    [`<z-scope isolated level="structure">${BOARD}</z-scope>`, "Structure"],
    [`<z-scope isolated step="4">${BOARD}</z-scope>`, "Bytes"],
    [`<pre><code class="language-redis"># zscope: level=bytes\n${BOARD}</code></pre>`, "Bytes"],
  ];
  await openHost(page, cases.map(([html]) => html).join(""));
  for (const [nth, [, level]] of cases.entries()) {
    const widget = page.locator("z-scope").nth(nth);
    await widget.scrollIntoViewIfNeeded();
    await radio(widget, level).and(page.locator(":checked")).waitFor();
  }
});

pageTest("the tag and the iframe choose a level too", null, async (page) => {
  const frame = `<iframe src="embed.html#commands=SADD+s+1&level=bytes"></iframe>`;
  await openHost(page, `<z-scope>${BOARD}</z-scope>${frame}`, { tag: 'data-level="structure"' });
  await isAt(page, "Structure");
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await isAt(page.frameLocator("iframe"), "Bytes");
});
