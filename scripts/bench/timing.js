// Timing steps and long jobs in the page.

/**
 * Runs in the page. Takes the steps to the end, or 400 of them, each timed from its click
 * until the document is updated, and until that frame is painted.
 * @param {number} seeks If not 0, it seeks to so many scattered steps instead.
 * @returns {Promise<{ updated: number[], painted: number[] }>}
 */
export async function timeSteps(seeks) {
  const slider = /** @type {HTMLInputElement} */ (document.querySelector(".transport input"));
  const forward = /** @type {HTMLElement} */ (document.querySelector('[aria-label="Step forward"]'));
  const stage = /** @type {Element} */ (document.querySelector(".stage"));
  /** @type {{ updated: number[], painted: number[] }} */
  const times = { updated: [], painted: [] };
  let lastChange = 0;
  new MutationObserver(() => (lastChange = performance.now())).observe(stage, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  while (times.painted.length < (seeks || 400) && (seeks || forward.ariaDisabled !== "true")) {
    // As in Play, a step starts from a picture at rest.
    document.getAnimations().forEach((animation) => animation.finish());
    await new Promise(requestAnimationFrame);
    // Clicking at the start of a frame leaves the wait for that frame out of the figure.
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    if (seeks) slider.valueAsNumber = Math.floor(((times.painted.length * 0.618) % 1) * Number(slider.max));
    if (seeks) slider.dispatchEvent(new Event("input"));
    else forward.click();
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    times.painted.push(performance.now() - start);
    times.updated.push(lastChange - start);
  }
  return times;
}

/** @param {string} name @param {number[]} times */
export function report(name, times) {
  const at = (/** @type {number} */ share) =>
    times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))].toFixed(1);
  console.log(
    `${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms (${times.length} steps)`,
  );
}

/** Playwright's own `fill` takes quadratic time. @param {import("playwright-core").Page} page @param {string} text */
const put = (page, text) =>
  page
    .locator(".prompt textarea")
    .evaluate(
      (/** @type {HTMLTextAreaElement} */ area, value) =>
        Object.assign(area, { value }).dispatchEvent(new Event("input")),
      text,
    );

/**
 * Runs in the page. Presses a button, and waits until no long job is under way.
 * @param {HTMLElement} button
 * @returns {Promise<string>}
 */
export async function timeJob(button) {
  const start = performance.now();
  let [last, longest] = [start, 0];
  // Set before the click, so that it fires between that task and the job's first.
  let gap = new Promise((resolve) => setTimeout(resolve));
  button.click();
  do {
    await gap;
    gap = new Promise((resolve) => setTimeout(resolve));
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  } while (document.querySelector(".job:not([hidden])"));
  return `${Math.round(last - start)} ms, longest task ${Math.round(longest)} ms`;
}

/** Runs text in the playground, and says how long that took. @param {import("playwright-core").Page} page @param {string} text */
export async function timePaste(page, text) {
  await put(page, text);
  return page.locator(".prompt button").last().evaluate(timeJob);
}

/** @param {import("playwright-core").Page} page */
export async function timeFill(page) {
  await page.getByLabel("Fill a new sorted set").fill("2000000");
  return page.getByRole("button", { name: "Fill" }).evaluate(timeJob);
}
