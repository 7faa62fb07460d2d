// Notes on a real Gitea: with the tag in its footer, and as the pictures of `zscope render`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { DIST } from "../../scripts/browser.js";
import { startGitea } from "./gitea.js";
import { expectLines, expectTheme, expectToOpen, openPage, screenshot, widgetsOf } from "./reader.js";
import { copyDist, fence, recipe, scratchFolder, write } from "./recipe.js";

const NAME = "数据库/有序 集合.md";
const NOTE = `# 有序集合

命令的格式：
${fence("bash", "ZADD key score member [score member ...]")}
两位玩家加入排行榜：
${fence("bash", "# 添加成员\nZADD 排行榜 10 张三\nZADD 排行榜 20 李四")}
张三又得了十五分：
${fence("bash", '127.0.0.1:6379> ZINCRBY 排行榜 15 张三\n"25"')}
与 Redis 无关的命令：
${fence("bash", "ls -l | wc -l")}`;
const LINES = [
  { command: "ZADD 排行榜 10", says: /排行榜.*李四/ },
  { command: "ZINCRBY", says: /排行榜.*张三/ },
];

const [footer, renderCommand] = recipe("Gitea");
const home = scratchFolder();
const vault = scratchFolder();

/** The files of the copy that the recipe's command makes. */
function render() {
  write(join(vault, "notes"), { [NAME]: NOTE });
  const [, ...args] = renderCommand.trim().split(" ");
  execFileSync(process.execPath, [fileURLToPath(new URL("cli.js", DIST)), ...args], { cwd: vault });
  const out = join(vault, args.at(-1));
  const names = readdirSync(out, { recursive: true }).filter((name) => statSync(join(out, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(out, name))]));
}

test("Gitea", async (context) => {
  copyDist(home, "custom/public/assets/zscope");
  write(home, { "custom/templates/custom/footer.tmpl": footer });
  const gitea = await startGitea(home);
  context.after(gitea.stop);
  const note =
    (await gitea.publish("notes", { [NAME]: NOTE, "标签.md": fence("bash", "SADD 标签 甲 乙") })) + NAME;

  await context.test(
    "a Chinese note's bash blocks get whole lines, in Chinese, that open",
    async (context) => {
      const { page, errors } = await openPage(context, note, { locale: "zh-CN" });
      await page.goto(note);
      await expectLines(page, LINES);
      await widgetsOf(page)
        .first()
        .getByText(/2 条命令/)
        .waitFor();
      await expectTheme(page, "light");
      await expectToOpen(widgetsOf(page).nth(1), /ZINCRBY 排行榜 15 张三.*25/s);
      await screenshot(page, "Gitea");

      // The file tree changes the note with no new page.
      await page.locator(".view-file-tree-items").getByText("标签.md").click();
      await expectLines(page, [{ command: "SADD", says: /标签/ }]);
      assert.deepEqual(errors, []);
    },
  );

  await context.test("widgets follow the system's dark mode, as Gitea does by default", async (context) => {
    const { page } = await openPage(context, note, { colorScheme: "dark" });
    await page.goto(note);
    await expectTheme(page, "dark");
    await page.emulateMedia({ colorScheme: "light" });
    await expectTheme(page, "light");
  });

  for (const [theme, colorScheme] of [
    ["dark", "light"],
    ["light", "dark"],
  ]) {
    await context.test(
      `widgets follow a user's ${theme} theme on a ${colorScheme} system`,
      async (context) => {
        const { page } = await openPage(context, note, { colorScheme });
        await gitea.chooseTheme(page, `gitea-${theme}`);
        await page.goto(note);
        await expectTheme(page, theme);
        await expectToOpen(widgetsOf(page).first(), /ZADD 排行榜 20 李四/);
        await screenshot(page, `Gitea ${theme}`);
      },
    );
  }

  await context.test("a rendered note's pictures play with no script", async (context) => {
    const rendered = (await gitea.publish("illustrated", render())) + NAME;
    const { page } = await openPage(context, rendered);
    // As on a server whose footer has no tag.
    await page.route("**/zscope/embed.js", (route) =>
      route.fulfill({ contentType: "text/javascript", body: "" }),
    );
    await page.goto(rendered);
    const pictures = page.locator(".markup img");
    assert.equal(await pictures.count(), LINES.length);

    for (const picture of await pictures.all()) {
      await picture.scrollIntoViewIfNeeded();
      await picture.evaluate((image) => image.decode());
    }
    // A picture that has only finished loading would give two looks.
    const looks = new Set();
    for (let tries = 0; tries < 60 && looks.size < 3; tries++) {
      looks.add((await pictures.first().screenshot()).toString("base64"));
      await page.waitForTimeout(250);
    }
    assert.equal(looks.size, 3);
    await screenshot(page, "Gitea rendered");
  });
});
