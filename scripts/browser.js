// The built site in a headless Chromium, for tests, benchmarks and screenshots.
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { serve } from "../www/cli/serve.js";

export const DIST = new URL("../dist/", import.meta.url);

/** Nested, so that anything that assumes the site is at the root fails. */
const BASE = "/some/nested/base/";

/** @param {string[]} names */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return candidates.find((path) => existsSync(path));
}

/** @param {string[]} [flags] For Chromium. */
export async function openSite(flags = []) {
  const executablePath =
    process.env.CHROMIUM ?? findProgram(["chromium", "chromium-browser", "google-chrome"]);
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", ...flags],
  });
  const server = await serve({ root: DIST, base: BASE });
  return {
    url: server.url,
    browser,

    /** @param {import("playwright-core").BrowserContextOptions} [options] */
    newPage: (options) =>
      browser.newPage({ viewport: { width: 1366, height: 768 }, locale: "en-US", ...options }),

    async close() {
      await browser.close();
      server.close();
    },
  };
}

/**
 * Runs commands in the playground's console.
 * @param {import("playwright-core").Page} page
 * @param {string} text
 */
export async function enter(page, text) {
  const prompt = page.locator(".prompt textarea");
  await prompt.fill(text);
  await prompt.press("Enter");
}

/**
 * @param {import("playwright-core").Page | import("playwright-core").Locator} within
 * @param {string} level As the radio button names it.
 */
export const chooseLevel = (within, level) => within.getByRole("radio", { name: level }).click();

/**
 * The gzipped size of all that a first visit fetches, if the reader does nothing.
 * @param {import("playwright-core").Page} page
 * @param {string} url
 */
export async function firstVisitBytes(page, url) {
  /** @type {Promise<Buffer>[]} */
  const bodies = [];
  page.on("response", (response) => bodies.push(response.body()));
  await page.goto(url);
  await page.locator("svg text").first().waitFor();
  await page.waitForLoadState("networkidle");
  page.removeAllListeners("response");
  return (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
}

/** Gzipped. */
export const engineBytes = () =>
  ["zscope.js", "zscope_bg.wasm"].reduce(
    (sum, name) => sum + gzipSync(readFileSync(new URL(`engine/${name}`, DIST))).length,
    0,
  );
