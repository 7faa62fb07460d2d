// The built site in a headless Chromium, for tests, benchmarks and screenshots.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { serve } from "./serve.js";

/** Nested, so that anything that assumes the site is at the root fails. */
const BASE = "/some/nested/base/";

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
}

export async function openSite() {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
  const server = await serve({ base: BASE });
  return {
    url: server.url,

    /** @param {import("playwright-core").BrowserContextOptions} [options] */
    newPage: (options) => browser.newPage({ viewport: { width: 1366, height: 768 }, locale: "en-US", ...options }),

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
 * The gzipped size of all that a first visit fetches until the first picture.
 * @param {import("playwright-core").Page} page
 * @param {string} url
 */
export async function firstVisitBytes(page, url) {
  /** @type {Promise<Buffer>[]} */
  const bodies = [];
  page.on("response", (response) => bodies.push(response.body()));
  await page.goto(url);
  await page.locator("svg text").first().waitFor();
  return (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
}
