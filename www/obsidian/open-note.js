// One note's widgets. Reading view keeps only the sections near the screen in the page, so the note is read
// from its Markdown.
import { isOpen } from "../js/directives.js";
import { mayBeRedis } from "../js/guess.js";
import { blocksIn, readBlocks } from "../js/note-source.js";

/** @typedef {import("../js/element.js").ZScope} ZScope */
/** @typedef {import("../js/note-source.js").SourceBlock} SourceBlock */

const SETTLE_MILLIS = 100;

export class OpenNote {
  #source = "";
  /** @type {SourceBlock[]} */
  #blocks = [];
  /** Each with its block's text, and its line when it was made. @type {Map<ZScope, { text: string, line: number }>} */
  #widgets = new Map();
  /** @type {ReturnType<typeof readBlocks> | undefined} */
  #readings;
  #timer = 0;
  /** @type {typeof import("../js/app.js") | undefined} */
  #app;

  /** Obsidian draws again only the sections that were edited, but those below may build on them. @param {string} source */
  follow(source) {
    if (source === this.#source) return;
    this.#source = source;
    this.#blocks = blocksIn(source, { isAuto: true });
    this.#readings = undefined;
    clearTimeout(this.#timer);
    const app = this.#app;
    if (app) this.#timer = window.setTimeout(() => this.#showAll(app, true), SETTLE_MILLIS);
  }

  /**
   * @param {Element} code
   * @param {import("obsidian").MarkdownSectionInformation | null} place An export to PDF has none.
   */
  addWidget(code, place) {
    const text = code.textContent ?? "";
    const isMarked = code.matches(".language-redis");
    if (!place || !(isMarked || mayBeRedis(text))) return;
    const widget = /** @type {ZScope} */ (document.createElement("z-scope"));
    widget.isAuto = true;
    widget.isGuess = !isMarked;
    widget.block = text;
    widget.readNote = async (app) => this.#showAll(app, false);
    widget.addEventListener("zscope-work", () => (this.#readings = undefined));
    this.#widgets.set(widget, { text: text.trim(), line: place.lineStart + 1 });
    code.parentElement?.after(widget);
  }

  removeWidgets() {
    clearTimeout(this.#timer);
    for (const widget of this.#widgets.keys()) widget.remove();
  }

  /** Of the blocks with its text, the first from its section on. Lines may have come or gone above it. @param {ZScope} widget */
  #placeOf(widget) {
    const { text, line = 0 } = this.#widgets.get(widget) ?? {};
    const same = this.#blocks.filter((block) => block.text.trim() === text);
    const block = same.find((one) => one.line >= line) ?? same[same.length - 1];
    return this.#blocks.indexOf(block);
  }

  /** @param {typeof import("../js/app.js")} app @param {boolean} hasChanged */
  #showAll(app, hasChanged) {
    this.#app = app;
    const blocks = [...this.#blocks];
    const places = new Map([...this.#widgets.keys()].map((widget) => [widget, this.#placeOf(widget)]));
    for (const [widget, place] of places) {
      if (place < 0) this.#widgets.delete(widget);
      else if (widget.work.edited !== undefined)
        blocks[place] = { ...blocks[place], text: widget.work.edited };
    }
    this.#readings ??= readBlocks(blocks, new app.NoteReader());
    for (const [widget, place] of places) {
      const found = this.#readings[place];
      if (!found) widget.remove();
      else if (hasChanged || !widget.read)
        widget.showRead(app.mount, { reading: found.reading, startsOpen: isOpen(found.block.text) });
    }
  }
}
