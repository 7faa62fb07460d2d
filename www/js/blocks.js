// Puts a <z-scope> after each Redis code block and each question. The block itself is the site's, and is left alone.
import { ZScope } from "./element.js";
import { isIsolated, isOff } from "./directives.js";
import { mayBeRedis } from "./guess.js";

/** `selector` takes in other blocks that look like Redis, and `isAuto` all. @typedef {{ selector?: string, isAuto: boolean }} Options */

const MARKED = '.language-redis, .lang-redis, .highlight-redis, [data-language="redis"], [data-lang="redis"]';
const WRAPPERS = 'div[class*="language-"], div.highlight, figure, .code-block-container';
/** The numbers of the lines, where they have a `pre` of their own, and what the reader types in. */
const NOT_CODE =
  ".gutter, .linenos, .linenodiv, .lntd:first-child, .highlight td:first-child:not(:only-child), [contenteditable]";
/** By default Hugo gives its numbers no class, only a style. */
const LINE_NUMBERS =
  '.ln, .lnt, .linenos, .line-numbers-rows, .hljs-ln-numbers, [style*="user-select:none"], button';
/** VitePress finds a tab's block by counting the group's children, so nothing may be put among them. */
const CODE_GROUP = ".vp-code-group";
const BUILT_BY_VUE = '[content^="VuePress 2"], [content^="VitePress v"]';
const DOCUSAURUS_STARTING = '[data-has-hydrated="false"]';
const SETTLE_MILLIS = 50;
/** After this long on the page, a framework that has not taken over is not waited for. */
const HYDRATION_MILLIS = 15_000;

/** @type {Map<Element, ZScope>} */
const widgets = new Map();

/** A block's size changes when its tab is chosen or left. @type {ResizeObserver | undefined} */
let sizes;

/** All are measured before any is hidden, so that the page is laid out once. @param {Element[]} blocks */
function followVisibility(blocks) {
  const areHidden = blocks.map((block) => block.getClientRects().length === 0);
  blocks.forEach((block, nth) => {
    const widget = widgets.get(block);
    if (widget) widget.isBlockHidden = areHidden[nth];
  });
}

/** Highlighters end a line with a `br`, or put its number inside it. @param {Element} block */
function textOf(block) {
  const code = block.querySelector("code") ?? block;
  if (!code.querySelector(`br, ${LINE_NUMBERS}`)) return code.textContent ?? "";
  const copy = /** @type {Element} */ (code.cloneNode(true));
  copy.querySelectorAll(LINE_NUMBERS).forEach((number) => number.remove());
  copy.querySelectorAll("br").forEach((lineBreak) => lineBreak.replaceWith("\n"));
  return copy.textContent ?? "";
}

/** Hexo names the language on a `figure`. @param {Element} block */
const isMarked = (block) => !!block.closest(`${MARKED}, figure.redis`) || !!block.querySelector(MARKED);

/** Each `pre` with its text. @param {Element} root @param {Options} options */
function findBlocks(root, { selector, isAuto }) {
  /** @type {Map<Element, string>} */
  const blocks = new Map();
  for (const marked of root.querySelectorAll(isAuto ? "pre" : [MARKED, selector ?? []].flat().join())) {
    const withCode = marked.querySelector("pre code")?.closest("pre");
    const block = marked.closest("pre") ?? withCode ?? marked.querySelector("pre");
    if (!block || block.closest('[data-zscope="off"]')) continue;
    const text = textOf(block);
    const isCandidate = !isAuto || (!block.closest(NOT_CODE) && (isMarked(block) || mayBeRedis(text)));
    if (isCandidate && !isOff(text)) blocks.set(block, text);
  }
  return blocks;
}

/** The element that the block's widget comes after. @param {Element} block */
function anchorOf(block) {
  const wrapper = block.closest(WRAPPERS);
  const codes = [...(wrapper?.querySelectorAll("pre") ?? [])].filter((code) => !code.closest(NOT_CODE));
  return block.closest(CODE_GROUP) ?? (wrapper && codes.length === 1 ? wrapper : block);
}

/** @param {Element} root @param {Options} options */
function upgradeBlocks(root, options) {
  const blocks = findBlocks(root, options);
  for (const [block, widget] of widgets) {
    if (blocks.has(block)) continue;
    widget.remove();
    widgets.delete(block);
    sizes?.unobserve(block);
  }

  /** The blocks of a code group share an anchor. @type {Map<Element, ZScope>} */
  const lastAfter = new Map();
  for (const [block, text] of blocks) {
    const widget = widgets.get(block) ?? new ZScope();
    if (!widgets.has(block)) sizes?.observe(block);
    widgets.set(block, widget);
    widget.toggleAttribute("isolated", isIsolated(text) || !!block.closest('[data-zscope="isolated"]'));
    widget.isGuess = !isMarked(block);
    widget.isAuto = options.isAuto;
    widget.block = text;

    const anchor = anchorOf(block);
    const previous = lastAfter.get(anchor) ?? anchor;
    if (previous.nextElementSibling !== widget) previous.after(widget);
    lastAfter.set(anchor, widget);
  }
  followVisibility([...blocks.keys()]);
}

/** site-question.js reads them closely. @param {Element} root */
function upgradeQuestions(root) {
  for (const widget of /** @type {NodeListOf<ZScope>} */ (root.querySelectorAll("z-scope"))) {
    if (widget.question?.list.isConnected === false) widget.remove();
  }
  for (const quotation of root.querySelectorAll("ul + blockquote")) {
    const list = /** @type {Element} */ (quotation.previousElementSibling);
    const hasTick = list.querySelector(":checked") || /\[x]/i.test(list.textContent ?? "");
    const isTaken = /** @type {ZScope | null} */ (quotation.nextElementSibling)?.question;
    if (!hasTick || isTaken || list.closest('[data-zscope="off"]')) continue;
    const widget = new ZScope();
    widget.question = { list, quotation };
    widget.isGuess = true;
    quotation.after(widget);
  }
}

/** A framework has yet to take over the page's nodes, and would trip on a sibling that it does not know. */
function isHydrating() {
  const vueRoot = document.querySelector(BUILT_BY_VUE) && document.querySelector("#app");
  const isStarting = vueRoot ? !("__vue_app__" in vueRoot) : document.querySelector(DOCUSAURUS_STARTING);
  return !!isStarting && performance.now() < HYDRATION_MILLIS;
}

/**
 * Also the blocks that arrive or change later.
 * @param {Element} root
 * @param {Options} options
 */
export function watchBlocks(root, options) {
  if (globalThis.ResizeObserver) {
    sizes = new ResizeObserver((entries) => followVisibility(entries.map(({ target }) => target)));
  }
  let timer = 0;
  function upgrade() {
    timer = isHydrating() ? window.setTimeout(upgrade, SETTLE_MILLIS) : 0;
    if (timer) return;
    upgradeBlocks(root, options);
    upgradeQuestions(root);
  }
  const changes = new MutationObserver(() => (timer ||= window.setTimeout(upgrade, SETTLE_MILLIS)));
  changes.observe(root, { childList: true, characterData: true, subtree: true });
  upgrade();
}
