// No press, reload or second tab loses a reader's work.
import assert from "node:assert/strict";
import { test } from "node:test";
import { enter } from "../../scripts/browser.js";
import { controls, hashOf, pageTest, savedWork, sharedLink, shows, site } from "./support.js";

/** Makes every later replay last long enough to be cut short. */
async function fill(page, ui, count = 200_000) {
  await page.locator(".fill input").fill(String(count));
  await ui.button("Fill").click();
  await shows(ui.sentence, `filled with ${count.toLocaleString("en")} members`);
  await ui.idle();
}

async function openTab(context) {
  const tab = await context.newPage();
  await tab.goto(`${site.url}#/play`);
  await tab.getByRole("log").waitFor();
  return tab;
}

pageTest("Cancel during the replay after a reload keeps the whole", "#/play", async (page, ui) => {
  await fill(page, ui);
  await enter(page, "SET last 1");
  await page.reload();
  await ui.button("Cancel").click();
  await page.getByText("Only a part of this work").waitFor();
  await page.reload();
  await shows(ui.log, /SET last 1/);
});

pageTest("Cancel during a repair undoes the repair", "#/play", async (page, ui) => {
  await enter(page, "ZADD z mei 10");
  await fill(page, ui);
  await enter(page, "SET last 1");
  await ui.log.getByRole("button", { name: /Use this instead/ }).click();
  await ui.button("Cancel").click();
  await ui.idle();
  await shows(ui.log, /ZADD z mei 10.*SET last 1/s);
});

test("a tab that opens while another replays takes nothing from it", async () => {
  const context = await site.browser.newContext({ locale: "en-US" });
  const first = await openTab(context);
  await fill(first, controls(first));
  await enter(first, "SET last 1");
  await first.reload();
  await controls(first).button("Cancel").waitFor();
  const second = await openTab(context);
  for (const tab of [first, second]) await shows(tab.getByRole("log"), /SET last 1/);
  await context.close();
});

pageTest("a link that replaces the work offers a way back", "#/play", async (page, ui) => {
  const untouched = await sharedLink(page);
  await enter(page, "SET mine 1");
  await page.goto(untouched);
  await ui.log.getByText("SET mine 1").waitFor({ state: "detached" });
  await ui.button("Back to my work").click();
  await shows(ui.log, /SET mine 1/);
});

pageTest("a reload keeps the clock, the picked key, a draft and the notes", "#/play", async (page, ui) => {
  await ui.button("Stop the clock").click();
  await enter(page, 'SET a "unclosed');
  const note = await ui.log.locator(".note").textContent();
  await ui.button("Lua").click();
  await page.getByRole("dialog").locator("textarea").first().fill("return 'draft'");
  await page.keyboard.press("Escape");
  await page.locator(".keys").getByRole("button", { name: "demo:cart" }).click();

  await page.reload();
  await ui.button("Start the clock").waitFor();
  await page.getByRole("heading", { name: "demo:cart" }).waitFor();
  await shows(ui.log.locator(".note"), note);
  await ui.button("Lua").click();
  assert.equal(await page.getByRole("dialog").locator("textarea").first().inputValue(), "return 'draft'");
});

pageTest("a full store makes room, oldest first, and says so", "#/play", async (page) => {
  await page.evaluate(() => {
    let slot = 0;
    for (let size = 1 << 20; size >= 16; size >>= 2) {
      try {
        for (;;) localStorage[`zscope.work.old${slot}`] = `${++slot}\n${"x".repeat(size)}`;
      } catch {
        // It has no room for another of this size.
      }
    }
  });
  await enter(page, "SET mine 1");
  await shows(page.getByRole("alert"), /made way for this work/);
  const stored = await page.evaluate(() => ({ ...localStorage }));
  assert.ok(!("zscope.work.old0" in stored) && "zscope.work.old1" in stored);
  assert.ok(Object.values(stored).some((text) => text.includes("SET mine 1")));
});

pageTest("Start afresh ends the editing of a command", "#/play", async (page, ui) => {
  await enter(page, "SET old 1");
  await ui.button("Edit and replay from here").click();
  await ui.button("File").click();
  await ui.button("Start afresh").click();
  await enter(page, "SET a 1");
  await enter(page, "SET b 1");
  await shows(ui.log, /SET a 1.*SET b 1/s);
});

/** A small seeded generator, so that a failure can be run again. */
function randomFrom(seed) {
  return (below) => {
    seed = (Math.imul(seed, 1_103_515_245) + 12_345) >>> 0;
    return (seed >>> 16) % below;
  };
}

for (const seed of [1, 2, 3]) {
  test(`random run ${seed}: no command that had its reply is lost`, async () => {
    const random = randomFrom(seed);
    const context = await site.browser.newContext({ locale: "en-US", reducedMotion: "reduce" });
    context.setDefaultTimeout(20_000);
    const tabs = [await openTab(context)];
    const untouched = hashOf(await savedWork(tabs[0]));
    const answered = [];
    const story = [];

    async function type(page, ui, line, mark) {
      await ui.idle();
      await enter(page, line);
      await shows(ui.log.locator(".entry:has(pre)"), mark);
      answered.push(mark);
    }
    // The job may be over before the press lands.
    const cancel = (page) =>
      page.locator(".job:not([hidden]) button").evaluateAll((buttons) => buttons[0]?.click());
    async function reload(page, ui) {
      await page.reload();
      await ui.log.waitFor();
    }
    const actions = {
      type: (page, ui, mark) => type(page, ui, `SET ${mark} 1`, mark),
      async repair(page, ui, mark) {
        await type(page, ui, `ZADD z ${mark} 1`, mark);
        await ui.log
          .getByRole("button", { name: /Use this instead/ })
          .last()
          .click();
        if (random(2)) await cancel(page);
      },
      async fill(page, ui) {
        await ui.idle();
        await fill(page, ui, 30_000);
      },
      reload,
      async reloadAndCancel(page, ui) {
        await reload(page, ui);
        await cancel(page);
      },
      async link(page) {
        await page.evaluate((hash) => (location.hash = hash), untouched);
        await page.waitForURL(/#\/play$/);
      },
      async newTab() {
        tabs.push(await openTab(context));
        if (tabs.length > 2) await tabs.shift().goto("about:blank");
      },
    };

    const names = ["type", "type", ...Object.keys(actions)];
    await actions.fill(tabs[0], controls(tabs[0]));
    for (let turn = 0; turn < 22; turn++) {
      const page = tabs[random(tabs.length)];
      story.push(names[random(names.length)]);
      await actions[story.at(-1)](page, controls(page), `mark${turn}x`);
    }

    // With every tab gone, only what is under File is left.
    for (const tab of tabs) await tab.goto("about:blank");
    const { origins } = await context.storageState();
    const kept = origins[0].localStorage.map(({ value }) => value).join();
    assert.ok(answered.length > 3);
    assert.deepEqual(
      answered.filter((mark) => !kept.includes(mark)),
      [],
      story.join(" "),
    );
    await context.close();
  });
}
