// Auto mode on the sites that Hugo, VuePress 2, Hexo, Docusaurus and mdBook build, under a sub-path.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../../www/cli/serve.js";
import { GENERATORS } from "./generators.js";
import { expectLines, expectTheme, expectToOpen, openPage, screenshot, widgetsOf } from "./reader.js";
import { BASE, fence, scratchFolder } from "./recipe.js";

const scratch = scratchFolder();

/** One note is in a folder, so that a path relative to the page fails. */
function notesFor({ link, bash = "bash", transcript = (text) => fence("shell", text) }) {
  return {
    "redis/board.md": `---
title: A leaderboard
---

[Go to tags](${link("tags", "redis/board")})

The command has this form:
${fence("bash", "ZADD key score member [score member ...]")}
Two players join:
${fence(bash, "# 排行榜\nZADD board 10 ana\nZADD board 20 mei")}
Ana scores:
${transcript('127.0.0.1:6379> ZINCRBY board 15 ana\n"25"')}
A queue, in a block with no language:
${fence("", "RPUSH jobs wash dry fold")}
Something else:
${fence("bash", "ls -l | wc -l")}`,
    "tags.md": `---
title: Tags
---

[Go to the board](${link("redis/board", "tags")})
${fence("bash", "redis-cli SADD tags a b c")}`,
  };
}

const BOARD = [
  { command: "ZADD board 10 ana", says: /2 commands.*board: 2 members, mei/ },
  { command: "ZINCRBY", says: /1 command.*ana scores highest/ },
  { command: "RPUSH", says: /1 command.*jobs/ },
];
const TAGS = [{ command: "SADD", says: /1 command.*tags/ }];

async function follow(page, name, address) {
  const link = page.getByRole("link", { name });
  await link.evaluate((element) => element.scrollIntoView({ block: "center", behavior: "instant" }));
  // VuePress drops a click that comes about 300 ms after a scroll.
  await page.waitForTimeout(800);
  await link.click();
  await page.waitForURL(address);
}

/** As on a slow phone, where the framework takes over the page long after zscope is ready. */
async function slowDown(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 6 });
  // VuePress has a script for each note, which the page's load event does not wait for.
  await page.route(/\/board\.html-.*\.js$/, (route) => setTimeout(() => route.continue(), 4000));
}

for (const [name, generator] of Object.entries(GENERATORS)) {
  test(name, async (context) => {
    const { address, build, darken, hydrates, ownErrors } = generator;
    const folder = join(scratch, name.split(" ")[0]);
    const server = await serve({ root: pathToFileURL(`${folder}/out/`), base: BASE });
    context.after(server.close);
    build(folder, notesFor(generator), server.url);
    const start = server.url + address("redis/board");
    const { page, errors } = await openPage(context, start);

    await context.test("Redis blocks get a line, and a template and other shell text get none", async () => {
      await page.goto(start);
      await expectLines(page, BOARD);
      await expectTheme(page, "light");
    });

    await context.test("a line opens, on the data of the block before", async () => {
      await expectToOpen(widgetsOf(page).nth(1), /ZINCRBY board 15 ana.*25/s);
      await widgetsOf(page).nth(1).getByRole("img").getByText("mei").first().waitFor();
    });

    if (darken) {
      await context.test("widgets follow the dark switch", async () => {
        await darken(page);
        await expectTheme(page, "dark");
      });
    }
    await screenshot(page, name);

    await context.test("the next page has its own lines, and so has the way back", async () => {
      await page.evaluate(() => (window.isSameDocument = true));
      await follow(page, "Go to tags", /tags/);
      await expectLines(page, TAGS);
      await follow(page, "Go to the board", /board/);
      await expectLines(page, BOARD);
      assert.equal(await page.evaluate(() => window.isSameDocument), hydrates);
    });

    if (hydrates) {
      await context.test("a slow framework finds the page as it was built", async (context) => {
        const slow = await openPage(context, start);
        await slowDown(slow.page);
        await slow.page.goto(start);
        await expectLines(slow.page, BOARD);
        await darken(slow.page);
        await expectTheme(slow.page, "dark");
        assert.deepEqual(slow.errors, []);
      });
    }

    assert.deepEqual(
      errors.filter((error) => !ownErrors?.test(error)),
      [],
    );
  });
}
