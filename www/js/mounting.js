// Puts a widget in a <z-scope>, and keeps it in step with the site round it.
import css from "built:css";
import { looksLikeRedis, mountNoteBlock, mountWidget } from "../../build/zscope.js";
import { levelOf } from "./directives.js";
import { isDarkAround, watchSite } from "./site.js";

/** @typedef {import("./element.js").ZScope} ZScope */
/** @typedef {typeof import("./element.js").defaults} Defaults */

const KEY_EVENTS = /** @type {const} */ (["keydown", "keypress", "keyup"]);

const styleSheet = new CSSStyleSheet();
styleSheet.replaceSync(css);

/** For each widget, what hands it the site's theme and language. @type {Set<() => void>} */
const followers = new Set();
watchSite(() => followers.forEach((follow) => follow()));

/**
 * @param {ZScope} element
 * @param {ShadowRoot} shadow
 * @param {Defaults} defaults
 * @returns {(() => void) | undefined} What takes it down. Nothing if its block is not Redis.
 */
export function mount(element, shadow, defaults) {
  const { read, work } = element;
  // An edit must leave the way back, whatever it has made of the block.
  if (read ? !read.reading.runs && work.edited === undefined : !isRedis(element)) return undefined;

  shadow.adoptedStyleSheets = [shadow.adoptedStyleSheets[0], styleSheet];
  shadow.replaceChildren();
  const surroundings = () => ({ language: element.language, isDark: isDark(element, defaults) });
  const parts = /** @type {const} */ ([
    shadow,
    blockOf(element, defaults),
    work,
    surroundings(),
    callsFor(element),
  ]);
  const widget = read?.reading.runs
    ? mountNoteBlock(...parts, read.reading, read.startsOpen)
    : mountWidget(...parts);

  const follow = () => widget.follow(surroundings());
  followers.add(follow);
  KEY_EVENTS.forEach((type) => element.addEventListener(type, keepTypingFromSite));
  return () => {
    followers.delete(follow);
    widget.free();
  };
}

/** @param {ZScope} element */
const isRedis = (element) => !element.isGuess || looksLikeRedis(element.commands);

/** @param {ZScope} element @param {Defaults} defaults */
function isDark(element, defaults) {
  const chosen = element.getAttribute("theme") ?? defaults.theme;
  return chosen === "dark" || chosen === "light" ? chosen === "dark" : isDarkAround(element);
}

/** @param {ZScope} element @param {Defaults} defaults @returns {import("../../build/zscope.js").Block} */
function blockOf(element, defaults) {
  const { commands } = element;
  const attributes = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
  const level = attributes.level ?? levelOf(commands) ?? defaults.level;
  if (level !== undefined) attributes.level = level;
  const before = element.isAuto ? [] : element.neighbours.before.filter(isRedis);
  const earlier = before.flatMap((other) => [
    other.getAttribute("setup") ?? "",
    other.work.edited ?? other.commands,
  ]);
  return { attributes, earlier, commands };
}

/** @param {ZScope} element @returns {import("../../build/zscope.js").ElementCalls} */
function callsFor(element) {
  return {
    keep(work) {
      element.work = work;
      // A lesson listens, to keep the work over a reload.
      element.dispatchEvent(new CustomEvent("zscope-work", { detail: work }));
    },
    // Later, since the wasm that is calling would be taken down.
    restart: () => queueMicrotask(() => element.restart()),
    solved: () => queueMicrotask(() => element.dispatchEvent(new Event("solved", { bubbles: true }))),
  };
}

/**
 * A site's one-letter hotkeys must not take what is typed in a widget. Its shortcuts, such as Ctrl+K,
 * still reach it unless the widget has used them.
 * @param {KeyboardEvent} event
 */
function keepTypingFromSite(event) {
  const isChord = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  const isShortcut = isChord || /^(Escape|F\d+)$/.test(event.key);
  if (!isShortcut || event.defaultPrevented) event.stopPropagation();
}
