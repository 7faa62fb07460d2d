// Puts a <z-scope> after each Redis code block. The block itself is the site's, and is left alone.
import { ZScope } from "./element.js";
import { isIsolated, isOff } from "./directives.js";

const MARKED = '.language-redis, .lang-redis, .highlight-redis, [data-language="redis"], [data-lang="redis"]';
const WRAPPERS = 'div[class*="language-"], div.highlight, figure';
/** VitePress finds a tab's block by counting the group's children, so nothing may be put among them. */
const CODE_GROUP = ".vp-code-group";
const SETTLE_MILLIS = 50;

/** @type {Map<Element, ZScope>} */
const widgets = new Map();

/** A block's size changes when its tab is chosen or left. @type {ResizeObserver | undefined} */
let sizes;

/** @param {Element} block */
function followVisibility(block) {
  const widget = widgets.get(block);
  if (widget) widget.isBlockHidden = block.getClientRects().length === 0;
}

/** Each `pre` with its text. @param {Element} root @param {string} [selector] */
function findBlocks(root, selector) {
  /** @type {Map<Element, string>} */
  const blocks = new Map();
  for (const marked of root.querySelectorAll(selector ? `${MARKED}, ${selector}` : MARKED)) {
    const withCode = marked.querySelector("pre code")?.closest("pre");
    const block = marked.closest("pre") ?? withCode ?? marked.querySelector("pre");
    if (!block || block.closest('[data-zscope="off"]')) continue;
    const code = block.querySelector("code") ?? block;
    const text = (code.querySelector("br") ? code.innerText : code.textContent) ?? "";
    if (!isOff(text)) blocks.set(block, text);
  }
  return blocks;
}

/** The element that the block's widget comes after. @param {Element} block */
function anchorOf(block) {
  const wrapper = block.closest(WRAPPERS);
  const isOwnWrapper = wrapper?.querySelectorAll("code").length === 1;
  return block.closest(CODE_GROUP) ?? (isOwnWrapper ? wrapper : block);
}

/** @param {Element} root @param {string} [selector] */
function upgradeBlocks(root, selector) {
  const blocks = findBlocks(root, selector);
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
    widget.isGuess = !block.closest(MARKED) && !block.querySelector(MARKED);
    widget.block = text;
    followVisibility(block);

    const anchor = anchorOf(block);
    const previous = lastAfter.get(anchor) ?? anchor;
    if (previous.nextElementSibling !== widget) previous.after(widget);
    lastAfter.set(anchor, widget);
  }
}

/**
 * Also the blocks that arrive or change later.
 * @param {Element} root
 * @param {string} [selector] Other blocks, which get a widget if they look like Redis.
 */
export function watchBlocks(root, selector) {
  if (globalThis.ResizeObserver) {
    sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => followVisibility(target)));
  }
  let timer = 0;
  function upgrade() {
    timer = 0;
    upgradeBlocks(root, selector);
  }
  const changes = new MutationObserver(() => (timer ||= window.setTimeout(upgrade, SETTLE_MILLIS)));
  changes.observe(root, { childList: true, characterData: true, subtree: true });
  upgrade();
}
