// After a trap nothing in the wasm can be trusted, so the page loads again from what was last saved.
// That goes by way of the history's state, which works even where storage is blocked.

/** A breakdown this soon after a recovery would come again at every reload. */
const RELAPSE_MILLIS = 3000;

/** Each route's work as last saved. @type {Record<string, string>} */
let lastSaved = {};
let hasRecovered = false;
let isBroken = false;

/** @param {unknown} error */
function isTrap(error) {
  const isStackOverflow = error instanceof RangeError && error.stack?.includes("wasm");
  return error instanceof WebAssembly.RuntimeError || isStackOverflow;
}

/** @param {unknown} error */
function recoverFrom(error) {
  if (isBroken || !isTrap(error)) return;
  isBroken = true;
  const isRelapse = hasRecovered && performance.now() < RELAPSE_MILLIS;
  if (isRelapse && history.state?.hasRelapsed) return;
  // After a relapse the work is left to the autosave, which will not open it twice.
  history.replaceState({ recovered: isRelapse ? {} : lastSaved, hasRelapsed: isRelapse }, "");
  location.reload();
}

export function watchForBreakdown() {
  hasRecovered = history.state?.recovered !== undefined;
  lastSaved = history.state?.recovered ?? {};
  history.replaceState({ hasRelapsed: history.state?.hasRelapsed }, "");
  addEventListener("error", (event) => recoverFrom(event.error));
  addEventListener("unhandledrejection", (event) => recoverFrom(event.reason));
}

export const calls = {
  isBroken: () => isBroken,
  hasRecovered: () => hasRecovered,
  /** @param {string} route */
  lastSaved: (route) => lastSaved[route],
  /** @param {string} route @param {string} text */
  noteSaved(route, text) {
    lastSaved[route] = text;
  },
};
