// What auto mode costs a long page.
import { openSite } from "../browser.js";
import { report } from "./timing.js";

/** All in one section, which is the most that a block can inherit. @param {number} count */
function pageOf(count) {
  const block = (/** @type {number} */ nth) =>
    `<p>Words.</p><pre>ZADD board:${nth} 1 ana 2 bo 3 kai\nZINCRBY board:${nth >> 1} 5 ana\nZRANGE board:${nth} 0 -1</pre>`;
  const blocks = Array.from({ length: count }, (_, nth) => block(nth)).join("");
  return `<!doctype html><script type="module" src="embed.js" data-blocks="auto"></script><z-scope>PING</z-scope><main hidden>${blocks}</main>`;
}

/** Runs in the page, once the wasm is there. Returns the time until the last block has its line. */
async function timeReading() {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const fresh = document.createElement("div");
  main.querySelectorAll("z-scope").forEach((widget) => widget.remove());
  fresh.innerHTML = main.innerHTML;
  const start = performance.now();
  main.replaceWith(fresh);
  while (!fresh.lastElementChild?.shadowRoot?.querySelector("[aria-expanded]"))
    await new Promise(requestAnimationFrame);
  return Math.round(performance.now() - start);
}

/** Runs in the page. Returns the time of each frame. */
async function timeScrolling() {
  const frames = [];
  for (let last = await new Promise(requestAnimationFrame); frames.length < 120;) {
    scrollBy(0, 80);
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return frames;
}

const site = await openSite();
for (const count of [100, 200, 400]) {
  const page = await site.newPage();
  await page.route("**/note.html", (route) =>
    route.fulfill({ contentType: "text/html", body: pageOf(count) }),
  );
  await page.goto(`${site.url}note.html`);
  await page.getByRole("log").waitFor();
  console.log(`a page of ${count} blocks, until each has its line: ${await page.evaluate(timeReading)} ms`);
  report(`a frame while scrolling ${count} blocks`, await page.evaluate(timeScrolling));
  await page.close();
}
await site.close();
