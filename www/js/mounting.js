// Puts a widget in a <z-scope>, and keeps it in step with the site round it.
import css from "built:css";
import { looksLikeRedis, mountNoteBlock, mountQuestion, mountWidget } from "../../build/zscope.js";
import { levelOf } from "./directives.js";
import { readQuestion } from "./site-question.js";
import { isDarkAround, watchSite } from "./site.js";
import { repaintTies, widgets } from "./ties.js";

/** @typedef {import("./element.js").ZScope} ZScope */
/** @typedef {typeof import("./element.js").defaults} Defaults */
/**
 * @callback Starter
 * @param {ShadowRoot} shadow
 * @param {import("../../build/zscope.js").Surroundings} around
 * @param {import("../../build/zscope.js").ElementCalls} calls
 * @returns {import("../../build/zscope.js").MountedWidget}
 */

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
  const start = starterFor(element, defaults);
  if (!start) return undefined;

  shadow.adoptedStyleSheets = [shadow.adoptedStyleSheets[0], styleSheet];
  shadow.replaceChildren();
  const surroundings = () => ({ language: element.language, isDark: isDark(element, defaults) });
  const widget = start(shadow, surroundings(), callsFor(element));
  widgets.set(element, widget);
  hideOriginal(element, true);

  function follow() {
    widget.follow(surroundings());
    repaintTies();
  }
  followers.add(follow);
  KEY_EVENTS.forEach((type) => element.addEventListener(type, keepTypingFromSite));
  return () => {
    followers.delete(follow);
    widgets.delete(element);
    hideOriginal(element, false);
    widget.free();
  };
}

/**
 * What starts the kind of widget that the element needs, if it needs one.
 * @param {ZScope} element
 * @param {Defaults} defaults
 * @returns {Starter | undefined}
 */
function starterFor(element, defaults) {
  const { read, work } = element;
  if (element.question) {
    const question = readQuestion(element.question);
    return question && ((shadow, around, calls) => mountQuestion(shadow, question, around, calls));
  }
  // An edit must leave the way back, whatever it has made of the block.
  if (read ? !read.reading.runs && work.edited === undefined : !isRedis(element)) return undefined;
  const block = blockOf(element, defaults);
  if (!read?.reading.runs) return (shadow, around, calls) => mountWidget(shadow, block, work, around, calls);
  return (shadow, around, calls) =>
    mountNoteBlock(shadow, block, work, around, calls, read.reading, read.startsOpen);
}

/** A question's list and quotation give the answer away. @param {ZScope} element @param {boolean} isHidden */
function hideOriginal({ question }, isHidden) {
  for (const part of Object.values(question ?? {})) {
    /** @type {HTMLElement} */ (part).style.display = isHidden ? "none" : "";
  }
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
    drawn() {
      repaintTies();
      // A lesson's static page listens, to take its still picture away.
      queueMicrotask(() => element.dispatchEvent(new Event("zscope-drawn", { bubbles: true })));
    },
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
