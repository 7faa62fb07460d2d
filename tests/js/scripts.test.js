import assert from "node:assert/strict";
import { chooseLevel } from "../../scripts/browser.js";
import { pageTest, shows } from "./support.js";

const SCRIPT =
  "local had = redis.call('GET', KEYS[1]) or 0\nredis.call('SET', KEYS[1], had + ARGV[1])\nreturn '<b>' .. had";

async function paste(page, ui, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await ui.command.press("Control+V");
  const editor = page.getByRole("dialog", { name: "Script editor" });
  await editor.getByLabel("KEYS").fill("total");
  await editor.getByLabel("ARGV").fill("5");
  return editor;
}

pageTest(
  "pasted Lua opens the editor, and is stepped through in both directions",
  "#/play",
  async (page, ui) => {
    await chooseLevel(page, "Structure");
    const editor = await paste(page, ui, `\`\`\`lua\n${SCRIPT}\n\`\`\``);
    assert.equal(await editor.getByLabel("Lua program").inputValue(), SCRIPT);
    assert.deepEqual(await editor.locator(".keyword").allTextContents(), ["local", "or", "return"]);
    await editor.getByLabel("Lua program").fill("if had");
    await editor.getByRole("button", { name: "Run" }).click();
    await shows(editor.getByRole("alert"), /'then' expected near '<eof>'/);
    await editor.getByLabel("Lua program").fill(SCRIPT);
    await page.keyboard.press("Control+Enter");
    await editor.waitFor({ state: "hidden" });
    await ui.stepTo(/had is now 0. Next is line 2/);
    await ui.stepTo(/returns "<b>0"/);
    await ui.button("Step back").click();
    await shows(ui.sentence, /Next is line 3/);
  },
);

pageTest("a pasted script goes to the race lab, which finds its race", "#/play", async (page, ui) => {
  await (await paste(page, ui, SCRIPT)).getByRole("button", { name: "Look for its race" }).click();
  await ui.button("Find a race").click();
  await shows(ui.sentence, /4 of all 6 orders fail/);
  await ui.stepTo(/The rule is broken/);
  await page.getByRole("radio", { name: "as one script" }).click();
  await ui.button("Find a race").click();
  await shows(ui.sentence, /none among 2 orders, for this seed/);
});

pageTest(
  "a long search shows its progress and can be cancelled",
  "#/lab/race?scenario=counter&clients=4",
  async (page, ui) => {
    await ui.button("More settings").click();
    await ui.button("Edit the code…").click();
    await page.getByLabel("Lua program").fill("for _ = 1, 9 do redis.call('INCR', KEYS[1]) end");
    await ui.button("Apply").click();
    await ui.button("Find a race").click();
    await page.getByRole("progressbar").waitFor();
    await ui.button("Cancel").click();
    await shows(ui.sentence, /cut short/);
  },
);
