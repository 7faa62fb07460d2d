// What a <z-scope> holds once it is loaded: a workspace, and a few buttons above it.
import css from "built:css";
import { looksLikeRedis, mountWidget } from "../../dist/zscope.js";
import { button, make } from "./dom.js";
import { linkTo } from "./link.js";
import { files, loadLabs, loadWords, quietHost, say } from "./runtime.js";

/** @typedef {import("./element.js").ZScope} ZScope */

const LAST_STEP = 2 ** 32 - 1;
const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

/** @param {ZScope} element */
export function prepare(element) {
  return Promise.all([loadWords(element.language), element.hasAttribute("lab") && loadLabs()]);
}

/** Names and values by turns, with the blocks that it builds on as set-up. @param {ZScope} element */
function options(element) {
  const earlier = element.neighbours.before.filter((other) => !other.isGuess || looksLikeRedis(other.commands));
  const setup = earlier.flatMap((other) => ["setup", other.getAttribute("setup") ?? "", "setup", other.commands]);
  return [...setup, ...[...element.attributes].flatMap(({ name, value }) => [name, value]), "commands", element.commands];
}

export class Widget {
  /** @type {import("../../dist/zscope.js").Mounted | undefined} */
  #mounted;
  /** @type {[HTMLElement, string][]} */
  #labels = [];
  #root = make("div", { className: "zscope compact" });
  #status = make("p", { className: "task", ariaLive: "polite" });
  #isSolved = false;
  /** @type {ZScope} */
  #element;
  /** @type {ShadowRoot} */
  #shadow;

  /** Nothing for a block that turns out not to be Redis. @param {ZScope} element @param {ShadowRoot} shadow */
  static create(element, shadow) {
    element.hidden ||= element.isGuess && !looksLikeRedis(element.commands);
    return element.hidden ? undefined : new Widget(element, shadow);
  }

  /** @param {ZScope} element @param {ShadowRoot} shadow */
  constructor(element, shadow) {
    [this.#element, this.#shadow] = [element, shadow];
    const loop = element.getAttribute("loop");
    const app = make("div", { className: "app" }, this.#toolbar(), element.hasAttribute("task") ? this.#status : "");
    this.#root.classList.toggle("picture-only", loop !== null);
    this.#root.lang = element.language;
    this.#root.append(app);
    this.#root.onfullscreenchange = () => this.#root.classList.toggle("compact", shadow.fullscreenElement !== this.#root);
    shadow.adoptedStyleSheets = [shadow.adoptedStyleSheets[0], sheet];
    shadow.replaceChildren(this.#root);
    this.#mounted = mountWidget(app, { ...quietHost, changed: (/** @type {string} */ _, /** @type {boolean} */ isSolved) => this.#judge(isSolved) }, element.language, options(element));
    this.#speak(element.language);
    this.followPage();

    // People count steps from 1.
    const [from = 0, to = LAST_STEP] = (loop ?? element.getAttribute("step"))?.match(/\d+/g)?.map((step) => Math.max(Number(step) - 1, 0)) ?? [];
    const plays = (loop !== null || element.hasAttribute("autoplay")) && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (plays) this.#mounted?.play(from, to, loop !== null);
    else if (loop !== null || element.hasAttribute("step")) this.#mounted?.seek(loop === null ? from : to);
  }

  /** @param {string} key @param {() => unknown} act */
  #button(key, act) {
    const made = button("", act);
    this.#labels.push([made, key]);
    return made;
  }

  #toolbar() {
    const element = this.#element;
    const source = make("textarea", { spellcheck: false, hidden: true });
    const rerun = (/** @type {string | undefined} */ text) => {
      element.edited = text;
      element.restart();
    };
    const edit = () => {
      source.value = element.commands.trim();
      [source.hidden, source.rows] = [!source.hidden, Math.min(source.value.split("\n").length + 1, 14)];
      source.focus();
    };
    const solution = element.getAttribute("solution");
    const answer = make("pre", { hidden: true }, solution?.trim() ?? "");
    const buttons = [
      this.#button("widget.run", () => (source.hidden ? this.#mounted?.play(0, LAST_STEP, false) : rerun(source.value))),
      element.hasAttribute("lab") ? "" : this.#button("widget.edit", edit),
      this.#button("widget.reset", () => rerun(undefined)),
      solution === null ? "" : this.#button("widget.solution", () => (answer.hidden = !answer.hidden)),
      make("span"),
      this.#button("widget.full", () => (this.#shadow.fullscreenElement ? document.exitFullscreen() : this.#root.requestFullscreen())),
      this.#button("widget.open", async () => open(await linkTo(this.#mounted?.save() ?? "", files.url("index.html"), element.language), "_blank")),
    ];
    return make("div", { className: "toolbar" }, ...buttons, source, answer);
  }

  /** @param {boolean} isSolved */
  #judge(isSolved) {
    if (isSolved && !this.#isSolved) this.#element.dispatchEvent(new Event("solved", { bubbles: true }));
    this.#isSolved = isSolved;
    this.#status.classList.toggle("solved", isSolved);
    this.#status.textContent = say(isSolved ? "widget.solved" : "widget.unsolved", this.#root.lang);
  }

  followPage() {
    const { language, isDark } = this.#element;
    this.#root.dataset.theme = isDark ? "dark" : "light";
    if (this.#root.lang !== language) loadWords(language).then(() => this.#speak(language));
  }

  /** @param {string} language */
  #speak(language) {
    this.#root.lang = language;
    this.#mounted?.setLanguage(language);
    this.#labels.forEach(([label, key]) => (label.textContent = say(key, language)));
    this.#root.querySelector(".toolbar textarea")?.setAttribute("aria-label", say("widget.source", language));
    this.#judge(this.#isSolved);
  }

  close() {
    this.#mounted?.free();
    this.#mounted = undefined;
    this.#shadow.replaceChildren(make("slot"));
  }
}
