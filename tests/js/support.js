import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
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
    page.on(
      "request",
      (request) =>
        request.url().startsWith("http") &&
        !request.url().startsWith(site.url) &&
        problems.push(request.url()),
    );
    if (address !== null) await page.goto(site.url + address);
    await body(page, controls(page));
    assert.deepEqual(problems, []);
    await page.close();
  });
}

export function controls(page) {
  const sentence = page.getByRole("status");
  return {
    sentence,
    command: page.getByRole("textbox", { name: "Command" }),
    log: page.getByRole("log", { name: "Console" }),
    timeline: page.getByRole("slider", { name: "Timeline" }),
    picture: page.getByRole("img"),
    button: (name) => page.getByRole("button", { name, exact: true }),

    idle: () => page.locator(".job:not([hidden])").first().waitFor({ state: "detached" }),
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
export const shows = (locator, pattern) =>
  locator.filter({ hasText: pattern }).first().waitFor({ state: "attached" });

/** The policy that docs/embedding.md gives. */
export const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** Opens someone else's page that has the loader, at the site's origin. */
export async function openHost(page, html, { policy = POLICY, tag = "" } = {}) {
  const body = `<!doctype html><html lang="en"><meta charset="utf-8"><script type="module" src="embed.js" ${tag}></script>${html}`;
  const headers = { "content-security-policy": policy };
  await page.route("**/favicon.ico", (route) => route.fulfill({ body: "" }));
  await page.route(`${site.url}host.html`, (route) =>
    route.fulfill({ contentType: "text/html", headers, body }),
  );
  await page.goto(`${site.url}host.html#/their/route`);
}

/** The hash of a link to this saved work. */
export const hashOf = (text) => `#/s/${deflateSync(text).toString("base64url")}`;

export async function sharedLink(page) {
  await page.getByRole("button", { name: "Share" }).click();
  const link = await page.getByRole("dialog").getByRole("textbox").inputValue();
  await page.getByRole("button", { name: "Close", exact: true }).click();
  return link;
}

/** The text of the work that the page holds. */
export const savedWork = async (page) =>
  String(inflateSync(Buffer.from((await sharedLink(page)).split("#/s/")[1], "base64url")));

/** What an item of the File menu downloads. */
export async function download(page, name) {
  await page.getByRole("button", { name: "File", exact: true }).click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name, exact: true }).click(),
  ]);
  return readFileSync(await file.path());
}

/** The addresses of the gallery's labs, once their cards have pictures. */
export async function browseGallery(page) {
  await page.locator(".gallery ul:last-child li:last-child svg text").first().waitFor();
  return page.locator(".gallery a:has(svg text)").evaluateAll((links) => links.map((link) => link.hash));
}
