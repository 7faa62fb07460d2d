// Each tab keeps its own work in sessionStorage, so two tabs never meet. The playground's also goes to a
// slot of its own in localStorage, for tabs that are opened later.

const WORK = "zscope.work.";
const SLOT = "zscope.slot";
const OPENING = "zscope.opening";
const PLAYGROUND = "#/play";
const MAX_SLOTS = 8;

/** Reading a blocked store throws too. @template T @param {() => T} use */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** The newest first. */
export function recent() {
  const slots = ifAllowed(() => Object.entries(localStorage).filter(([key]) => key.startsWith(WORK))) ?? [];
  return slots.map(([key, value]) => ({ key, at: parseInt(value), text: value.slice(value.indexOf("\n") + 1) })).sort((a, b) => b.at - a.at);
}

/** What is saved from now on leaves the earlier work in the list. */
export function newSlot() {
  ifAllowed(() => sessionStorage.removeItem(SLOT));
}

/** Whether it worked. @param {string} route @param {string} text */
export function store(route, text) {
  const stored = ifAllowed(() => {
    sessionStorage.setItem(WORK + route, text);
    if (route !== PLAYGROUND || !/^(>|load|fill) /m.test(text)) return true;
    // A copy that was only looked at needs no second slot.
    const work = (/** @type {string} */ saved) => saved.replace(/(\n(at|client|end) .*)+\n$/, "");
    const slot = sessionStorage.getItem(SLOT);
    if (!slot && recent().some((other) => work(other.text) === work(text))) return true;
    sessionStorage.setItem(SLOT, slot ?? Math.random().toString(36).slice(2));
    localStorage.setItem(WORK + sessionStorage.getItem(SLOT), `${Date.now()}\n${text}`);
    recent().slice(MAX_SLOTS).forEach(({ key }) => localStorage.removeItem(key));
    return true;
  });
  return stored === true;
}

/** @param {string} route */
export function load(route) {
  return ifAllowed(() => sessionStorage.getItem(WORK + route)) ?? (route === PLAYGROUND ? recent()[0]?.text : undefined);
}

/**
 * Notes whether an autosave is being opened, so that one that brings the tab down is not tried again.
 * Returns whether one was.
 * @param {boolean} isOpening
 */
export function markOpening(isOpening) {
  const was = ifAllowed(() => localStorage.getItem(OPENING));
  ifAllowed(() => (isOpening ? localStorage.setItem(OPENING, "1") : localStorage.removeItem(OPENING)));
  return !!was;
}
