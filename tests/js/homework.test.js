// A teacher's note: giving it out, doing it, handing it in and marking it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";
import { DIST, enter } from "../../scripts/browser.js";
import { pageTest, shows, site } from "./support.js";

const NOTE = fileURLToPath(new URL("../cases/homework/week.md", import.meta.url));
const PASSES_SEEN_CASES =
  "if redis.call('GET', KEYS[1]) == '0' then return 0 end redis.call('DECR', KEYS[1]) return 1";
const folder = mkdtempSync(join(tmpdir(), "zscope-"));
after(() => rmSync(folder, { recursive: true }));

const zscope = (...args) =>
  spawnSync(process.execPath, [fileURLToPath(new URL("cli.js", DIST)), ...args], {
    cwd: folder,
    encoding: "utf8",
  });
const button = (within, name) => within.getByRole("button", { name, exact: true });
const openNote = (page) => page.getByLabel("Choose a Markdown file").setInputFiles(NOTE);

async function saveDownload(page, name, path) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  await file.saveAs(join(folder, path));
  return join(folder, path);
}

async function tryAnswer(task, text) {
  await task.scrollIntoViewIfNeeded();
  if (text) await task.getByRole("textbox").first().fill(text);
  await button(task, "Check").click();
}

async function doHomework(page) {
  const [typed, script, race] = [0, 1, 2].map((nth) => page.locator("z-scope[task]").nth(nth));
  await enter(typed, "SADD s b");
  await shows(typed.locator(".task"), /as the task asks/);
  await tryAnswer(script, PASSES_SEEN_CASES);
  await shows(script.locator(".task"), /It works/);
  await tryAnswer(race, "redis.call('INCR', KEYS[1])");
  await shows(race.locator(".task"), /holds in every order/);
  await button(page, "A list").click();
  await button(page, "A sorted set").click();
  await page.locator(".check button").click();
  await page.getByLabel("Your name").fill("=张三");
  await page.getByLabel("Your name").blur();
}

pageTest(
  "a note goes out as a link, comes back as a file or a link, and is marked",
  "#/lesson",
  async (teacher) => {
    await openNote(teacher);
    await button(teacher, "Share as a link").click();
    const link = await teacher.getByLabel("A link to this note").inputValue();
    const readable = String(inflateSync(Buffer.from(link.split("#/n/")[1], "base64url")));
    assert.match(readable, /SET stock 1/);
    assert.doesNotMatch(readable, /unseen|teacher's own/);

    const student = await site.newPage();
    await student.goto(link);
    await doHomework(student);
    // The answers outlast the tab.
    await student.evaluate(() => sessionStorage.clear());
    await student.goto("about:blank");
    await student.goto(link);
    const file = await saveDownload(student, "Hand in as a file", "in/zhang.json");
    await button(student, "Hand in as a link").click();
    const handIn = await student.getByLabel("A link to your hand-in").inputValue();
    await student.close();

    const rows = teacher.getByRole("table", { name: "Marks" }).getByRole("row");
    await teacher.locator(".teachers-bar input[type=file]").setInputFiles(file);
    // A file takes a while to read, and its row must be the first.
    await rows.nth(1).waitFor();
    await teacher.evaluate((address) => (location.href = address), handIn);
    await rows.nth(2).waitFor();
    for (const nth of [1, 2]) {
      const [name, , ...marks] = await rows.nth(nth).getByRole("cell").allTextContents();
      assert.deepEqual([name, ...marks.slice(0, 5)], ["=张三", "1", "0", "1", "1", "3"]);
    }
    const fromPage = readFileSync(await saveDownload(teacher, "Save as CSV", "page.csv"), "utf8");
    assert.equal(zscope("grade", NOTE, "in", "--out", "marks.csv").status, 0);
    assert.ok(fromPage.startsWith(readFileSync(join(folder, "marks.csv"), "utf8")));
  },
);

pageTest(
  "a note goes out as one file, which works from disk and can be saved again",
  "#/lesson",
  async (page) => {
    await openNote(page);
    const file = await saveDownload(page, "Save as one offline file", "week.html");
    assert.doesNotMatch(readFileSync(file, "utf8"), /SET unseen|teacher's own/);
    const student = await site.newPage({ offline: true });
    await student.goto(pathToFileURL(file).href);
    await doHomework(student);
    await student.goto(
      pathToFileURL(await saveDownload(student, "Save as one offline file", "again.html")).href,
    );
    await student.getByRole("heading", { name: "Week 3" }).waitFor();
    await student.close();
  },
);

pageTest("a failed try shows its case, ready to step through", "#/lesson", async (page) => {
  await openNote(page);
  const [script, race] = [1, 2].map((nth) => page.locator("z-scope[task]").nth(nth));
  await tryAnswer(script);
  await shows(script.locator(".task"), /gives 0, but should give 1/);
  await button(script, "Step back").click();
  await shows(script.getByRole("status"), /EVAL|DECR/);
  assert.equal(await button(script, "Show a solution").count(), 0);
  await tryAnswer(race);
  await shows(race.locator(".task"), /4 of 6 orders/);
  await shows(race.getByRole("img"), /GET visits/);
});

pageTest("a long link comes with a warning and the offer of a file", "#/lesson", async (page) => {
  const text = Array.from({ length: 900 }, (_, nth) => (nth * 7919) % 10007).join(" ");
  await page
    .getByLabel("Choose a Markdown file")
    .setInputFiles({ name: "a.md", mimeType: "text/markdown", buffer: Buffer.from(text) });
  await button(page, "Share as a link").click();
  await shows(page.locator(".warning"), /2,000/);
  await page.locator(".warning + button").waitFor();
});

test("grade gives a damaged, a huge and a runaway hand-in a row each, and goes on", () => {
  const handIn = (name, script) =>
    JSON.stringify({
      "zscope-hand-in": 1,
      name,
      lesson: "Week 3",
      tasks: ["SADD s a b", script, ""],
      questions: [[1]],
    });
  mkdirSync(join(folder, "mixed"));
  const files = {
    "a.json": handIn("Ana", "while true do end"),
    "b.json": handIn("Bo", "").slice(0, 40),
    "c.json": Buffer.alloc(5 << 20, 0xff),
    "d.json": handIn("Dee", "local t = {} while true do t[#t + 1] = string.rep('x', 1e6) .. #t end"),
    "e.json": handIn("Eve", "for i = 1, 99 do redis.call('SETRANGE', 'k' .. i, 1e8, 'x') end"),
    "f.json": `\uFEFF${handIn("Fan", "return 0")}`,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, "mixed", name), content);
  const { status, stdout } = zscope("grade", NOTE, "mixed");
  const rows = stdout.trim().split("\n").slice(1);
  assert.equal(status, 0);
  assert.match(rows[1], /b\.json\s+This is no hand-in/);
  assert.match(rows[2], /c\.json\s+It is over 1 MB/);
  for (const nth of [0, 3, 4, 5]) assert.match(rows[nth], /^\w+\s+\w\.json\s+1\s+0\s+0\s+0\s+1\s+Task 2/);
  assert.equal(zscope("grade", NOTE, "mixed", "--out", NOTE).status, 2);
});

test("check reports broken Lua, a solution that fails, and a link that does not fit its figure", () => {
  assert.equal(zscope("check", NOTE).status, 0);
  for (const [from, to, fault] of [
    ["'s') == 2", "'s' == 2", /Lua is broken/],
    ["SET unseen 1", "SET stock 1", /solution does not pass/],
    ["shape=ana", "shape=mei", /points at “mei”/],
    ["step=1", "stp=1", /has “stp=1”/],
    ['controls=""', 'controls="nothing"', /nothing/],
  ]) {
    writeFileSync(join(folder, "broken.md"), readFileSync(NOTE, "utf8").replace(from, to));
    const { status, stdout } = zscope("check", "broken.md");
    assert.equal(status, 1, to);
    assert.match(stdout, fault);
  }
});
