// <z-scope>. Until it nears the viewport, and if loading fails, it shows its text and costs nothing.
import { ISOLATING } from "./opting-out.js";

/** For elements with no such attribute. @type {{ lang?: string, theme?: string }} */
export const defaults = {};

const THEME_ATTRIBUTES = ["data-theme", "saved-theme", "data-bs-theme", "data-color-mode", "data-md-color-scheme"];
/** Sites set these as they please, as on focus, and they do not change what runs. */
const SITE_ATTRIBUTE = /^(data-|aria-|(style|class|hidden|id|tabindex|lang|theme)$)/;
const LIGHT_STYLE = ":host { display: block; margin: 1em 0 } :host([hidden]) { display: none } slot { display: block; overflow: auto; font-family: monospace; white-space: pre }";

/** @type {Set<ZScope>} */
const connected = new Set();

export class ZScope extends (globalThis.HTMLElement ?? Object) {
  /** The reader's version of the commands. @type {string | undefined} */
  edited;
  /** It follows a block that is not marked as Redis. */
  isGuess = false;
  /** @type {string | undefined} */
  #block;
  /** @type {import("./widget.js").Widget | undefined} */
  #widget;
  #isWanted = false;
  #shadow = this.attachShadow({ mode: "open" });
  #nearing = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.load(), { rootMargin: "400px" });
  #changes = new MutationObserver((changes) => changes.some((change) => !SITE_ATTRIBUTE.test(change.attributeName ?? "")) && this.restart());

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(LIGHT_STYLE);
    this.#shadow.adoptedStyleSheets = [sheet];
    this.#shadow.append(document.createElement("slot"));
    // The site's hotkeys must not take what is typed here.
    for (const type of ["keydown", "keypress", "keyup"]) this.addEventListener(type, (event) => event.stopPropagation());
  }

  get commands() {
    return this.edited ?? this.#block ?? this.textContent ?? "";
  }

  get sharesData() {
    return !ISOLATING.some((name) => this.hasAttribute(name));
  }

  get language() {
    return this.getAttribute("lang") ?? defaults.lang ?? (this.closest("[lang]")?.getAttribute("lang") || navigator.language);
  }

  get isDark() {
    const chosen = this.getAttribute("theme") ?? defaults.theme;
    if (chosen === "dark" || chosen === "light") return chosen === "dark";
    const marked = THEME_ATTRIBUTES.map((name) => this.closest(`[${name}]`)?.getAttribute(name));
    const scheme = getComputedStyle(this).colorScheme;
    const bySystem = scheme.includes("dark") && (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
    return !!this.closest(".dark") || marked.some((value) => value === "dark" || value === "slate") || (!marked.includes("light") && bySystem);
  }

  /** Those that share its data, before it and after it. */
  get neighbours() {
    const all = [.../** @type {Document} */ (this.getRootNode()).querySelectorAll("z-scope")].filter((other) => other instanceof ZScope).filter((other) => other.sharesData);
    const place = all.indexOf(this);
    return place < 0 ? { before: [], after: [] } : { before: all.slice(0, place), after: all.slice(place + 1) };
  }

  /** @param {string} text @param {boolean} isGuess */
  follow(text, isGuess) {
    if (text === this.#block) return;
    [this.#block, this.isGuess, this.edited, this.hidden] = [text, isGuess, undefined, false];
    this.restart();
  }

  async load() {
    this.#nearing.disconnect();
    const { Widget, prepare } = await import("./widget.js");
    await prepare(this);
    this.#isWanted = true;
    if (this.isConnected) this.#widget ??= Widget.create(this, this.#shadow);
  }

  /** Runs it afresh, and those that build on it. */
  restart() {
    for (const element of this.isConnected ? [this, ...this.neighbours.after] : []) {
      element.#widget?.close();
      element.#widget = undefined;
      if (element.#isWanted) element.load();
    }
  }

  followPage() {
    this.#widget?.followPage();
  }

  connectedCallback() {
    connected.add(this);
    this.#nearing.observe(this);
    this.#changes.observe(this, { attributes: true, childList: true, characterData: true, subtree: true });
  }

  disconnectedCallback() {
    connected.delete(this);
    this.#nearing.disconnect();
    this.#changes.disconnect();
    this.#widget?.close();
    this.#widget = undefined;
  }
}

if (globalThis.customElements && !customElements.get("z-scope")) {
  customElements.define("z-scope", ZScope);
  const followPage = () => connected.forEach((element) => element.followPage());
  new MutationObserver(followPage).observe(document.documentElement, { subtree: true, attributeFilter: [...THEME_ATTRIBUTES, "lang", "theme"] });
  for (const root of [document.documentElement, document.body ?? document.head]) new MutationObserver(followPage).observe(root, { attributeFilter: ["class", "style"] });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", followPage);
  addEventListener("beforeprint", () => connected.forEach((element) => element.load()));
}
