import assert from "node:assert/strict";
import { chooseLevel, enter } from "../../scripts/browser.js";
import { browseGallery, pageTest, shows } from "./support.js";

pageTest("it opens paused, with data, and steps both ways", "#/play", async (page, ui) => {
  await chooseLevel(page, "Structure");
  await shows(ui.picture, /zoe/);
  const first = await ui.sentence.textContent();
  assert.equal(first, "Next: ZADD demo:board 950 kai");
  await ui.button("Step forward").click();
  await shows(ui.sentence, /kai hashes to bucket/);
  await shows(page.locator(".code [aria-current]"), /chain/);
  await ui.button("Step back").click();
  await shows(ui.sentence, first);

  await ui.timeline.press("End");
  await shows(ui.picture, /kai/);
  await ui.timeline.press("Home");
  await ui.picture.filter({ hasNotText: "kai" }).waitFor();
});

pageTest("the keyboard plays and steps, and Play runs to the end", "", async (page, ui) => {
  await chooseLevel(page, "Structure");
  await page.keyboard.press("ArrowRight");
  await shows(ui.sentence, /hashes/);
  await page.keyboard.press("Shift+ArrowLeft");
  await shows(ui.sentence, /Next/);
  await page.getByLabel("Speed").selectOption("8");
  await page.getByLabel("Speed").blur();
  await page.keyboard.press("Space");
  await shows(ui.sentence, /replies \(integer\) 1/);
  await ui.button("Play").waitFor();
});

pageTest("a paste runs line by line, and can be scrubbed by command", "#/play", async (page, ui) => {
  await enter(page, "# 排行榜\nZADD board 10 张三  # first\nZADD board mei 20\nZRANGE board 0 -1");
  await shows(ui.log, /\(integer\) 1.*\(error\) ERR value is not a valid float.*1\) "张三"/s);
  await shows(ui.log, /read as a comment/);
  assert.equal(
    await ui.log.locator("pre").last().getAttribute("title"),
    '1) "\\xe5\\xbc\\xa0\\xe4\\xb8\\x89"',
  );
  await page.getByLabel("Play and scrub").selectOption("command");
  await ui.timeline.fill("3");
  await shows(ui.sentence, /Redis refuses/);
  await ui.button("ZRANGE board 0 -1").click();
  await shows(ui.sentence, /Next: ZRANGE/);
});

pageTest("the prompt completes, hints and remembers", "#/play", async (page, ui) => {
  await ui.command.pressSequentially("zca");
  await ui.command.press("Tab");
  await ui.command.pressSequentially("demo:sm");
  await ui.command.press("Tab");
  assert.equal(await ui.command.inputValue(), "ZCARD demo:small ");
  await ui.command.press("Enter");
  await shows(ui.log, /\(integer\) 3/);

  await ui.command.pressSequentially("ZRANGE k ");
  await shows(page.locator(".hint"), /start stop \[BYSCORE/);
  await ui.command.press("ArrowUp");
  assert.equal(await ui.command.inputValue(), "ZCARD demo:small ");
  await ui.command.press("ArrowDown");
  assert.equal(await ui.command.inputValue(), "ZRANGE k ");
});

pageTest("Enter does not run a line while an input method is composing", "#/play", async (page, ui) => {
  await ui.command.pressSequentially("SADD s ");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "zhang", selectionStart: 5, selectionEnd: 5 });
  await devtools.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    windowsVirtualKeyCode: 229,
  });
  await devtools.send("Input.insertText", { text: "张" });
  // Safari ends the composition first, and then sends this.
  await devtools.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    windowsVirtualKeyCode: 229,
  });
  assert.equal(await ui.command.inputValue(), "SADD s 张");
  await ui.command.press("Enter");
  await shows(ui.log, /SADD s 张\(integer\) 1/);
});

pageTest("each encoding has its view", "#/play", async (page, ui) => {
  await page.locator(".keys").getByRole("button", { name: "demo:small" }).click();
  await chooseLevel(page, "Bytes");
  for (const [key, encoding, drawn] of [
    ["demo:small", "listpack", /32 2e 35/],
    ["demo:ids", "intset", /09 17/],
    ["demo:tags", "hashtable", /8 buckets, 6 entries/],
    ["demo:jobs", "quicklist", /sync scan pack ship/],
    ["demo:board", "skiplist", /L4/],
  ]) {
    await page.locator(".keys").getByRole("button", { name: key }).click();
    await shows(page.getByRole("img", { name: encoding }), drawn);
    await shows(ui.sentence, key);
  }
});

pageTest("the clock stops and jumps, and keys expire by it", "#/play", async (page, ui) => {
  await ui.button("Stop the clock").click();
  await enter(page, "EXPIRE demo:ids 61");
  await ui.button("+1 min").click();
  await shows(page.locator(".keys"), /TTL 1 s/);
  await ui.button("Start the clock").click();
  await shows(ui.sentence, /deadline of demo:ids has passed/);
});

pageTest("markup in keys and members stays text", "#/play", async (page, ui) => {
  await chooseLevel(page, "Structure");
  await enter(page, "SADD '<img src=x>' '<b>**{key}**' '</svg>'\nSMEMBERS '<img src=x>'");
  await ui.stepTo(/Read <b>\*\*\{key\}\*\*\./);
  await shows(ui.picture, "</svg>");
  assert.equal(await page.locator("img, svg b, .sentence b, .log b").count(), 0);
});

pageTest("markup in a Lua error and in a lab's names stays text", "#/play", async (page, ui) => {
  await enter(page, `EVAL "error('<img src=x>')" 0`);
  await ui.timeline.press("End");
  await shows(ui.log.locator("pre.error"), /<img src=x>/);
  assert.equal(await page.locator("img").count(), 0);
  await page.evaluate(() => (location.hash = "#/lab/leaderboard?me=<img>"));
  await shows(ui.picture, /<img>/);
  assert.equal(await page.locator("img").count(), 0);
});

pageTest("work survives a visit to a lab, and a change of language and theme", "#/play", async (page, ui) => {
  await enter(page, "SADD mine 1");
  await page.getByRole("link", { name: "Labs" }).click();
  await page.getByRole("link", { name: /^Red packet Friends/ }).click();
  await shows(ui.sentence, /¥/);
  await page.goBack();
  await page.goBack();
  await shows(ui.log, /SADD mine 1/);

  await ui.button("Dark theme").click();
  await ui.button("中文").click();
  await shows(page.getByRole("log", { name: "控制台" }), /准备好了数据/);
  await page.reload();
  await shows(page.getByRole("log", { name: "控制台" }), /SADD mine 1/);
  assert.deepEqual(
    await page.evaluate(() => [
      document.documentElement.lang,
      document.querySelector(".zscope").dataset.theme,
    ]),
    ["zh-Hans", "dark"],
  );
});

pageTest(
  "the browser's language is the default, and ?lang= overrides it",
  "#/nowhere",
  async (page, ui) => {
    await shows(page.getByRole("alert"), /没有这个页面/);
    await page.evaluate(() => (location.hash = "#/play?lang=en"));
    await shows(ui.sentence, /Next/);
  },
  { locale: "zh-CN" },
);

pageTest("a route with a doubled hash still opens its lab", "#/#/lab/skiplist", async (page) => {
  await page.getByRole("heading", { name: /find one member/ }).waitFor();
});

pageTest("keys after the hundredth can be listed and found", "#/play", async (page, ui) => {
  await enter(page, "for i in $(seq 100 349); do redis-cli SET k$i v; done");
  await ui.idle();
  await ui.timeline.press("End");
  const keys = page.locator(".keys li");
  await page.locator(".keys .more").click();
  await keys.nth(199).waitFor({ state: "attached" });
  await page.getByRole("searchbox").fill("k349");
  await keys.getByRole("button", { name: "k349" }).click();
  await page.getByRole("heading", { name: "k349" }).waitFor();
  assert.equal(await keys.count(), 1);
});

pageTest("in Chinese, the page's controls have no English", "?lang=zh#/", async (page) => {
  const labs = await browseGallery(page);
  const english = new Set();
  for (const route of ["#/", "#/play", ...labs, "#/lesson"]) {
    await page.evaluate((hash) => (location.hash = hash), route);
    await page.locator(`nav a[href="${route}"][aria-current]`).waitFor();
    for (const text of await page.evaluate(textsOfControls)) {
      // Two words in a row, of which the second is no command, name or term in brackets.
      if (/\b[A-Za-z][a-z]+ [a-z]{2,}\b/.test(text) && !/\p{Script=Han}/u.test(text)) english.add(text);
    }
  }
  assert.deepEqual([...english], []);
});

function textsOfControls() {
  const controls = [
    ...document.querySelectorAll("header *, aside *, .heading *, .transport *, .prompt *, .course *"),
  ];
  const attributes = (element) =>
    ["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name) ?? "");
  return controls.flatMap((element) => [
    ...attributes(element),
    element.childElementCount ? "" : element.textContent,
  ]);
}
