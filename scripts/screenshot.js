// Takes the README's picture from the built site. A lab's seed makes it the same every time.
import { fileURLToPath } from "node:url";
import { openSite } from "./browser.js";

const site = await openSite();
const page = await site.newPage({ reducedMotion: "reduce" });
await page.goto(`${site.url}#/lab/skiplist`);
while (!(await page.getByRole("status").textContent())?.includes("old span")) {
  await page.getByRole("button", { name: "Step forward" }).click();
}
await page.screenshot({ path: fileURLToPath(new URL("../docs/screenshot.png", import.meta.url)) });
await site.close();
