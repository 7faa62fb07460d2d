// <z-scope>. Until it nears the viewport, and if it cannot start, it shows its text.
import { ISOLATING, levelOf } from "./directives.js";
import { isDarkAround, watchSite } from "./site.js";
import { explainFailure, findObstacle, isSupportedBrowser, loadApp } from "./startup.js";

/** @typedef {typeof import("./app.js")} App */
/** @typedef {import("../../build/zscope.js").ReadersWork} ReadersWork */

/** For elements with no such attribute. @type {{ lang?: string, theme?: string, level?: string }} */
export const defaults = {};

/** Sites set these as they please, as on focus, and they do not change what runs. */
const SITE_ATTRIBUTE = /^(data-|aria-|(style|class|hidden|id|tabindex|lang|theme)$)/;
const UNLOADED_STYLE = `
  :host { display: block; margin: 1em 0 }
  :host([hidden]) { display: none }
  slot { display: block; overflow: auto; font-family: monospace; white-space: pre }
  :host > p { margin: 0; font-size: 0.85em }`;

/** @type {Set<ZScope>} */
const connected = new Set();

export class ZScope extends (globalThis.HTMLElement ?? Object) {
  /** What the reader has edited and typed. It outlasts a restart. @type {ReadersWork} */
  work = {};
  /** It follows a block that is not marked as Redis, and may turn out not to be. */
  isGuess = false;
  /** It starts without waiting to be near the viewport. */
  isEager = false;

  /** The text of the code block that it follows. @type {string | undefined} */
  #block;
  /** @type {import("../../build/zscope.js").MountedWidget | undefined} */
  #widget;
  #isWanted = false;
  #hasFailed = false;
  #isNotRedis = false;
  #isBlockHidden = false;
  #shadow = this.attachShadow({ mode: "open" });
  #nearing = new IntersectionObserver(
    (entries) => {
      if (entries.some((entry) => entry.isIntersecting)) this.load();
    },
    { rootMargin: "400px" },
  );
  #changes = new MutationObserver((changes) => {
    if (changes.every((change) => SITE_ATTRIBUTE.test(change.attributeName ?? ""))) return;
    // The saved session would bring the old commands back.
    this.work = { edited: this.work.edited };
    this.#restart();
  });

  constructor() {
    super();
    if (isSupportedBrowser()) {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(UNLOADED_STYLE);
      this.#shadow.adoptedStyleSheets = [sheet];
    }
    this.#showText();
    for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
      this.addEventListener(type, keepTypingFromSite);
    }
  }

  /** @param {string} text */
  set block(text) {
    if (text === this.#block) return;
    if (this.#block !== undefined) this.work = {};
    this.#block = text;
    this.#isNotRedis = false;
    this.#updateHidden();
    this.#restart();
  }

  /** As under a tab that is not chosen. @param {boolean} isHidden */
  set isBlockHidden(isHidden) {
    this.#isBlockHidden = isHidden;
    this.#updateHidden();
  }

  get #language() {
    const around = this.closest("[lang]")?.getAttribute("lang") || navigator.language;
    return this.getAttribute("lang") ?? defaults.lang ?? around;
  }

  get #isDark() {
    const chosen = this.getAttribute("theme") ?? defaults.theme;
    return chosen === "dark" || chosen === "light" ? chosen === "dark" : isDarkAround(this);
  }

  get #original() {
    return this.#block ?? this.textContent ?? "";
  }

  /** Those that share its data, before it and after it. */
  get #neighbours() {
    const sharing = [.../** @type {Document} */ (this.getRootNode()).querySelectorAll("z-scope")]
      .filter((other) => other instanceof ZScope)
      .filter((other) => !ISOLATING.some((name) => other.hasAttribute(name)));
    const place = sharing.indexOf(this);
    if (place < 0) return { before: [], after: [] };
    return { before: sharing.slice(0, place), after: sharing.slice(place + 1) };
  }

  async load() {
    this.#nearing.disconnect();
    const obstacle = findObstacle();
    const app = obstacle ? undefined : await loadApp().catch(() => undefined);
    if (!app) return this.#showFailure(obstacle);
    this.#isWanted = true;
    this.#hasFailed = false;
    if (this.isConnected && !this.#widget) this.#mount(app);
    for (const other of connected) {
      if (other.#hasFailed) other.load();
    }
  }

  /** @param {App} app */
  #mount(app) {
    this.#isNotRedis = this.isGuess && !app.looksLikeRedis(this.#original);
    this.#updateHidden();
    if (this.#isNotRedis) return;

    const earlier = this.#neighbours.before
      .filter((other) => !other.isGuess || app.looksLikeRedis(other.#original))
      .flatMap((other) => [other.getAttribute("setup") ?? "", other.work.edited ?? other.#original]);
    const attributes = Object.fromEntries([...this.attributes].map(({ name, value }) => [name, value]));
    const level = attributes.level ?? levelOf(this.#original) ?? defaults.level;
    if (level !== undefined) attributes.level = level;
    const block = { attributes, earlier, commands: this.#original };

    this.#shadow.adoptedStyleSheets = [this.#shadow.adoptedStyleSheets[0], app.styleSheet];
    this.#shadow.replaceChildren();
    this.#widget = app.mountWidget(this.#shadow, block, this.work, this.#surroundings(), {
      keep: (work) => this.#keep(work),
      // Later, since the wasm that is calling would be taken down.
      restart: () => queueMicrotask(() => this.#restart()),
      solved: () => queueMicrotask(() => this.dispatchEvent(new Event("solved", { bubbles: true }))),
    });
  }

  #surroundings() {
    return { language: this.#language, isDark: this.#isDark };
  }

  /** A lesson listens, to keep the work over a reload. @param {ReadersWork} work */
  #keep(work) {
    this.work = work;
    this.dispatchEvent(new CustomEvent("zscope-work", { detail: work }));
  }

  /** Runs it afresh, and those that build on it. */
  #restart() {
    if (!this.isConnected) return;
    for (const element of [this, ...this.#neighbours.after]) {
      element.#unmount();
      if (element.#isWanted) element.load();
    }
  }

  #unmount() {
    if (!this.#widget) return;
    this.#widget.free();
    this.#widget = undefined;
    this.#showText();
  }

  #showText() {
    this.#shadow.textContent = "";
    this.#shadow.append(document.createElement("slot"));
  }

  /** @param {string | undefined} obstacle */
  #showFailure(obstacle) {
    // Without the wasm there is no telling which guesses are Redis, so one line serves for them all.
    const isToldElsewhere =
      this.isGuess && [...connected].some((other) => other !== this && other.#hasFailed);
    const wasShown = this.#shadow.childElementCount > 1;
    this.#hasFailed = true;
    this.#showText();
    if (wasShown || !isToldElsewhere) {
      this.#shadow.append(explainFailure(obstacle, this.#language, () => this.load()));
    }
  }

  #updateHidden() {
    if (this.#block !== undefined) this.hidden = this.#isNotRedis || this.#isBlockHidden;
  }

  followSite() {
    this.#widget?.follow(this.#surroundings());
  }

  connectedCallback() {
    connected.add(this);
    this.#changes.observe(this, { attributes: true, childList: true, characterData: true, subtree: true });
    if (this.isEager) this.load();
    else this.#nearing.observe(this);
  }

  disconnectedCallback() {
    connected.delete(this);
    this.#nearing.disconnect();
    this.#changes.disconnect();
    this.#unmount();
  }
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

if (globalThis.customElements && !customElements.get("z-scope")) {
  customElements.define("z-scope", ZScope);
  watchSite(() => connected.forEach((element) => element.followSite()));
  addEventListener("beforeprint", () => connected.forEach((element) => element.load()));
}
