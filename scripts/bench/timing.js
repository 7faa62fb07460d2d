// Timing steps and long jobs in the page.

/**
 * Runs in the page. Takes the steps to the end, or 400 of them. Each is timed from its click until that frame
 * is painted. Motion and the console follow in the next three frames, so if one of those takes longer,
 * its time counts.
 * @param {number} seeks If not 0, it seeks to so many scattered steps instead.
 * @returns {Promise<number[]>}
 */
export async function timeSteps(seeks) {
  const slider = /** @type {HTMLInputElement} */ (document.querySelector(".transport input"));
  const forward = /** @type {HTMLElement} */ (document.querySelector('[aria-label="Step forward"]'));

  /** The slowest of the next frames. @param {number} count @param {() => void} [act] @returns {Promise<number>} */
  async function timeFrames(count, act) {
    // Acting at the start of a frame leaves the wait for that frame out of the figure.
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    // Asked for first, so that its clock starts before the page's own work in that frame.
    const later = count > 1 ? timeFrames(count - 1) : 0;
    act?.();
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    return Math.max(performance.now() - start, await later);
  }

  /** @type {number[]} */
  const times = [];
  function seek() {
    slider.valueAsNumber = Math.floor(((times.length * 0.618) % 1) * Number(slider.max));
    slider.dispatchEvent(new Event("input"));
  }
  while (times.length < (seeks || 400) && (seeks || forward.ariaDisabled !== "true")) {
    // As in Play, a step starts from a picture at rest.
    document.getAnimations().forEach((animation) => animation.finish());
    await new Promise(requestAnimationFrame);
    times.push(await timeFrames(4, seeks ? seek : () => forward.click()));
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
