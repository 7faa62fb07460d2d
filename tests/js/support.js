import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openSite } from "../../scripts/browser.js";

export const site = await openSite();
after(() => site.close());

/** A test on a fresh page. It fails on any error in the page, and on any request that leaves the site. */
export function pageTest(name, address, body, options) {
  test(name, async () => {
    const page = await site.newPage(options);
    const problems = [];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (request) => request.url().startsWith("http") && !request.url().startsWith(site.url) && problems.push(request.url()));
    if (address !== null) await page.goto(site.url + address);
    await body(page, controls(page));
    assert.deepEqual(problems, []);
    await page.close();
  });
}

function controls(page) {
  const sentence = page.getByRole("status");
  return {
    sentence,
    command: page.getByRole("textbox", { name: "Command" }),
    log: page.getByRole("log", { name: "Console" }),
    timeline: page.getByRole("slider", { name: "Timeline" }),
    picture: page.getByRole("img"),
    button: (name) => page.getByRole("button", { name, exact: true }),

    idle: () => page.locator(".job:not([hidden])").waitFor({ state: "detached" }),
    /** Steps forward until the sentence matches. */
    async stepTo(pattern) {
      for (let steps = 0; !pattern.test(await sentence.textContent()); steps++) {
        assert.ok(steps < 150, `no step says ${pattern}`);
        await page.locator(".buttons button").nth(3).dispatchEvent("click");
      }
    },
  };
}

/** Waits until the element's text matches. */
export const shows = (locator, pattern) => locator.filter({ hasText: pattern }).first().waitFor({ state: "attached" });
