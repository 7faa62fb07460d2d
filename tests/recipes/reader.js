// What a reader does on each site, and must see there.
import assert from "node:assert/strict";
import { join } from "node:path";
import { shows, site } from "../js/support.js";

const TALLEST_LINE = 48;

/** A page that reaches only `url`'s origin, since some themes load fonts and scripts from elsewhere. */
export async function openPage(context, url, options) {
  const page = await site.newPage(options);
  context.after(() => page.close());
  page.setDefaultTimeout(20_000);
  const { origin } = new URL(url);
  await page.route(
    (address) => address.origin !== origin,
    (route) => route.abort(),
  );

  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (/hydration|React error/i.test(message.text())) errors.push(message.text());
  });
  return { page, errors };
}

export const widgetsOf = (page) => page.locator("z-scope:visible");

export const lineOf = (widget) => widget.locator("button[aria-expanded]").first();

/** The page has just these lines, each closed, whole, and right under the block that has `command`. */
export async function expectLines(page, expected) {
  await shows(lineOf(widgetsOf(page)), expected[0].says);
  for (const [nth, { command, says }] of expected.entries()) {
    const line = lineOf(widgetsOf(page).nth(nth));
    await shows(line, says);
    assert.equal(await line.getAttribute("aria-expanded"), "false");
    await expectUncovered(line);

    const box = await line.boundingBox();
    const block = await page.locator("pre", { hasText: command }).first().boundingBox();
    const gap = box.y - (block.y + block.height);
    assert.ok(box.height <= TALLEST_LINE, `the line of ${command} is ${box.height} px tall`);
    assert.ok(gap >= 0 && gap < TALLEST_LINE, `the line of ${command} is ${gap} px under its block`);
  }
  assert.equal(await widgetsOf(page).count(), expected.length);
  // A highlighter's table, where it has one, is part of the block.
  assert.equal(await page.locator("table z-scope").count(), 0);
}

/** No wrapper clips it, and nothing lies over it. */
export async function expectUncovered(locator) {
  const covered = await locator.evaluate((element) => {
    element.scrollIntoView({ block: "center", behavior: "instant" });
    const { left, right, top, bottom } = element.getBoundingClientRect();
    // Far enough in to miss a rounded corner.
    const corners = [left + 8, right - 8].flatMap((x) => [top + 3, bottom - 3].map((y) => [x, y]));
    return corners.filter(([x, y]) => !element.contains(element.getRootNode().elementFromPoint(x, y)));
  });
  assert.deepEqual(covered, []);
}

export async function expectToOpen(widget, log) {
  await lineOf(widget).click();
  await shows(widget.getByRole("log"), log);
  assert.equal(await lineOf(widget).getAttribute("aria-expanded"), "true");
  await expectUncovered(widget.getByRole("img").first());
}

export const expectTheme = (page, theme) =>
  widgetsOf(page).first().locator(`[data-theme="${theme}"]`).first().waitFor();

/** Into the folder that ZSCOPE_SCREENSHOTS names, if it names one. */
export async function screenshot(page, name) {
  const folder = process.env.ZSCOPE_SCREENSHOTS;
  if (!folder) return;
  // Until the picture's shapes have arrived.
  await page.waitForTimeout(1500);
  await page.evaluate(() => scrollTo({ top: 0, behavior: "instant" }));
  await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true, animations: "disabled" });
}
