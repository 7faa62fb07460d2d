// The same short visit in the other two engines.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findProgram } from "../../scripts/browser.js";
import { site } from "./support.js";
import { launchWebKit } from "./webkit.js";

/** `browser` has `goto`, `evaluate` and `type`, as a Puppeteer page does. */
async function visit(browser) {
  async function waitFor(text) {
    for (let tries = 0; !(await browser.evaluate(workspaceText)).includes(text); tries++) {
      assert.ok(tries < 300, `“${text}” never showed`);
      await pause(200);
    }
  }
  await browser.goto(`${site.url}?lang=en#/play`);
  await waitFor("demo:board");
  await browser.evaluate(() => addEventListener("error", (event) => (window.failure = event.message)));
  // A palette that a browser cannot read leaves the boxes black.
  const fill = await browser.evaluate(() => getComputedStyle(document.querySelector(".boxes .plain")).fill);
  assert.equal(fill, "rgb(238, 242, 248)");

  await browser.type(".prompt textarea", "EVAL 'return 6 * 7' 0\n");
  await waitFor("(integer) 42");
  await browser.evaluate(() => (location.hash = "#/lab/red-packet?scenario=statistics"));
  await waitFor("10,000 packets");
  await browser.evaluate(() => (location.hash = "#/lesson/sets"));
  await waitFor("SADD");
  assert.equal(await browser.evaluate(() => window.failure ?? "none"), "none");
}

function workspaceText() {
  const roots = [document, ...[...document.querySelectorAll("z-scope")].map((widget) => widget.shadowRoot)];
  return roots.map((root) => root.querySelector(".workspace")?.textContent).join();
}

test("Firefox runs the playground, a lab and a lesson", async (context) => {
  const executablePath = findProgram(["firefox-esr", "firefox"]);
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath });
  context.after(() => firefox.close());
  await visit(await firefox.newPage());
});

test("WebKit runs them too", { skip: process.platform !== "linux" }, async (context) => {
  await visit(await launchWebKit(context));
});
