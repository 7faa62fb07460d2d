// Auto mode on a page: reads all of its blocks as one note, and hands each widget what was made of its block.
import { NoteReader } from "../../build/zscope.js";
import { isOpen } from "./directives.js";
import { mount } from "./mounting.js";

/** @typedef {import("./element.js").ZScope} ZScope */

/** How long the reading may hold the page before it lets it paint. */
const SLICE_MILLIS = 20;

/** @type {{ version: number, done: Promise<void> } | undefined} */
let latest;
/** What each block was the last time. @type {{ element: ZScope, key: string }[]} */
let lastRead = [];

/**
 * @param {() => number} pageVersion It changes when a block does.
 * @param {string | undefined} open The tag's `data-open`.
 */
export async function readPage(pageVersion, open) {
  while (latest?.version !== pageVersion()) {
    const version = pageVersion();
    latest = { version, done: readAll(open, () => version === pageVersion()) };
    await latest.done;
  }
  await latest.done;
}

/** @param {string | undefined} open @param {() => boolean} isCurrent */
async function readAll(open, isCurrent) {
  const reader = new NoteReader();
  const results = [];
  let sliceStart = performance.now();
  for (const { element, block } of blocksOfPage()) {
    results.push({ element, key: JSON.stringify(block), reading: reader.read(block) });
    if (performance.now() - sliceStart < SLICE_MILLIS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    if (!isCurrent()) return;
    sliceStart = performance.now();
  }
  reader.free();

  const first = results.find(({ element, reading }) => element.isAuto && reading.runs)?.element;
  const stopHolding = holdPlace();
  let isStale = false;
  results.forEach(({ element, key, reading }, nth) => {
    isStale ||= lastRead[nth]?.element !== element || lastRead[nth].key !== key;
    const startsOpen = isOpen(element.commands) || open === "all" || (open === "first" && element === first);
    if (element.isAuto && (isStale || !element.read)) element.showRead(mount, { reading, startsOpen });
    else reading.free();
  });
  stopHolding();
  lastRead = results;
}

function* blocksOfPage() {
  let startsSection = false;
  for (const node of document.querySelectorAll("h1, h2, h3, h4, h5, h6, z-scope")) {
    const element = /** @type {ZScope} */ (node);
    if (node.localName !== "z-scope") {
      startsSection = true;
    } else if (element.isAuto || element.sharesData) {
      const { edited } = element.work;
      const setup = element.hasAttribute("setup") ? `${element.getAttribute("setup")}\n` : "";
      const text = setup + (edited ?? element.commands);
      const isMarked = !element.isGuess || edited !== undefined;
      yield { element, block: { text, isMarked, isIsolated: !element.sharesData, startsSection } };
      startsSection = false;
    }
  }
}

/**
 * Where the room that was kept for a line turns out wrong, what the reader is looking at stays where it is.
 * Not every browser does this by itself. Returns the function that makes up for the change.
 */
function holdPlace() {
  const inSight = [...document.querySelectorAll("p, li, pre, h1, h2, h3, h4")].find(
    (element) => element.getBoundingClientRect().top > 0,
  );
  const top = inSight?.getBoundingClientRect().top ?? 0;
  return () => {
    const shift = (inSight?.getBoundingClientRect().top ?? 0) - top;
    if (shift !== 0 && scrollY > 0) scrollBy({ top: shift, behavior: "instant" });
  };
}
