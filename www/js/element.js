// <z-scope>. Until it nears the viewport, and if it cannot start, it shows its text. mounting.js starts its widget.
import { ISOLATING } from "./directives.js";
import { isLikelyRedis } from "./guess.js";
import { explainFailure, findObstacle, isSupportedBrowser, loadApp } from "./startup.js";

/** @typedef {typeof import("./app.js")} App */
/** @typedef {import("../../build/zscope.js").ReadersWork} ReadersWork */
/** What auto mode has made of a block. @typedef {{ reading: import("../../build/zscope.js").BlockReading, startsOpen: boolean }} Read */

/** The tag's options. @type {{ lang?: string, theme?: string, level?: string, open?: string }} */
export const defaults = {};

/** Sites set these as they please, as on focus, and they do not change what runs. */
const SITE_ATTRIBUTE = /^(data-|aria-|(style|class|hidden|id|tabindex|lang|theme)$)/;
const UNLOADED_STYLE =
  ":host{display:block;margin:1em 0}" +
  ":host([data-line]){margin:.5em 0 1em;min-height:36px}" +
  ":host([data-line=unlikely]){margin:0;min-height:0}" +
  ":host([hidden]){display:none}" +
  "slot{display:block;overflow:auto;font-family:monospace;white-space:pre}" +
  ":host>p{margin:0;font-size:.85em}";

/** Those that could not start, and try again when another does. @type {Set<ZScope>} */
const failed = new Set();
/** It goes up whenever a block comes, goes or changes. */
let pageVersion = 0;

// A name that starts with _ is private, and is shortened by the bundler. For old browsers, # would cost far more.
export class ZScope extends (globalThis.HTMLElement ?? Object) {
  /** What the reader has edited and typed. It outlasts a restart. @type {ReadersWork} */
  work = {};
  /** It follows a block that is not marked as Redis, and may turn out not to be. */
  isGuess = false;
  /** It starts without waiting to be near the viewport. */
  isEager = false;
  /** Its block is read in auto mode, and is one line until it is opened. */
  isAuto = false;
  /** @type {Read | undefined} */
  read;
  /** It follows what may be a question, and takes its place. @type {{ list: Element, quotation: Element } | undefined} */
  question;
  /** Reads the note that the block is in, and then calls `showRead`. Where the page is not the whole note, set another. */
  readNote = (/** @type {App} */ app) => app.readPage(() => pageVersion, defaults.open);

  /** The text of the code block that it follows. @type {string | undefined} */
  _block;
  /** Takes its widget down. @type {(() => void) | undefined} */
  _stop;
  _isWanted = false;
  _isNotRedis = false;
  _isBlockHidden = false;
  _shadow = this.attachShadow({ mode: "open" });
  _nearing = new IntersectionObserver(
    (entries) => {
      if (entries.some((entry) => entry.isIntersecting)) this.load();
    },
    { rootMargin: "400px" },
  );
  _changes = new MutationObserver((changes) => {
    if (changes.every((change) => SITE_ATTRIBUTE.test(change.attributeName ?? ""))) return;
    // The saved session would bring the old commands back.
    this.work = { edited: this.work.edited };
    this.restart();
  });

  constructor() {
    super();
    if (isSupportedBrowser()) {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(UNLOADED_STYLE);
      this._shadow.adoptedStyleSheets = [sheet];
    }
    this._showText();
  }

  /** @param {string} text */
  set block(text) {
    if (text === this._block) return;
    if (this._block !== undefined) this.work = {};
    this._block = text;
    this._isNotRedis = false;
    if (this.isAuto) this.dataset.line = isLikelyRedis(text) ? "likely" : "unlikely";
    this._updateHidden();
    this.restart();
  }

  /** As under a tab that is not chosen. @param {boolean} isHidden */
  set isBlockHidden(isHidden) {
    this._isBlockHidden = isHidden;
    this._updateHidden();
  }

  get language() {
    const around = this.closest("[lang]")?.getAttribute("lang") || navigator.language;
    return this.getAttribute("lang") ?? defaults.lang ?? around;
  }

  /** As its author wrote them. */
  get commands() {
    return this._block ?? this.textContent ?? "";
  }

  get sharesData() {
    return !this.question && !ISOLATING.some((name) => this.hasAttribute(name));
  }

  /** Those that share its data, before it and after it. */
  get neighbours() {
    const sharing = [.../** @type {Document} */ (this.getRootNode()).querySelectorAll("z-scope")]
      .filter((other) => other instanceof ZScope)
      .filter((other) => other.sharesData);
    const place = sharing.indexOf(this);
    if (place < 0) return { before: [], after: [] };
    return { before: sharing.slice(0, place), after: sharing.slice(place + 1) };
  }

  async load() {
    this._nearing.disconnect();
    const obstacle = findObstacle();
    const app = obstacle ? undefined : await loadApp(this.language, this).catch(() => undefined);
    if (!app) return this._showFailure(obstacle);
    this._isWanted = true;
    failed.delete(this);
    failed.forEach((other) => failed.delete(other) && other.load());
    if (this.isAuto && !this.read) await this.readNote(app);
    if (!this._stop) this._mount(app.mount);
  }

  /** In auto mode. One that starts open waits until it is near. @param {App["mount"]} mount @param {Read} read */
  showRead(mount, read) {
    this._unmount();
    this.read = read;
    this.dataset.line = "read";
    if (this._isWanted || !read.startsOpen || !read.reading.runs) this._mount(mount);
  }

  /** Runs it afresh, and those that build on it. */
  restart() {
    if (!this.isConnected) return;
    pageVersion++;
    for (const element of [this, ...this.neighbours.after]) {
      const wasShown = element._isWanted || element._stop;
      element.read = undefined;
      element._unmount();
      if (wasShown) element.load();
    }
  }

  /** @param {App["mount"]} mount */
  _mount(mount) {
    if (!this.isConnected || (this.isAuto && !this.read)) return;
    this._stop = mount(this, this._shadow, defaults);
    this._isNotRedis = !this._stop;
    this._updateHidden();
  }

  _unmount() {
    if (!this._stop) return;
    this._stop();
    this._stop = undefined;
    this._showText();
  }

  _showText() {
    this._shadow.textContent = "";
    this._shadow.append(document.createElement("slot"));
  }

  /** @param {string | undefined} obstacle */
  _showFailure(obstacle) {
    // Without the wasm there is no telling which guesses are Redis, so one line serves for them all.
    const isToldElsewhere = (this.isGuess || this.isAuto) && [...failed].some((other) => other !== this);
    const wasShown = this._shadow.childElementCount > 1;
    failed.add(this);
    this._showText();
    if (wasShown || !isToldElsewhere) {
      this._shadow.append(explainFailure(obstacle, this.language, () => this.load()));
    }
  }

  _updateHidden() {
    if (this._block !== undefined || this.question) this.hidden = this._isNotRedis || this._isBlockHidden;
  }

  connectedCallback() {
    pageVersion++;
    this._changes.observe(this, { attributes: true, childList: true, characterData: true, subtree: true });
    if (this.isEager) this.load();
    else this._nearing.observe(this);
  }

  disconnectedCallback() {
    pageVersion++;
    failed.delete(this);
    this._nearing.disconnect();
    this._changes.disconnect();
    this._unmount();
  }
}

if (globalThis.customElements && !customElements.get("z-scope")) {
  customElements.define("z-scope", ZScope);
  addEventListener("beforeprint", () => {
    document.querySelectorAll("z-scope").forEach((element) => /** @type {ZScope} */ (element).load());
  });
}
