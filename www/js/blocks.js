// Puts a <z-scope> after each Redis code block. The block itself is the site's, and is left alone.
import { ZScope } from "./element.js";
import { isIsolated, isOff } from "./opting-out.js";

const MARKED = '.language-redis, .lang-redis, .highlight-redis, [data-language="redis"], [data-lang="redis"]';
const WRAPPERS = 'div[class*="language-"], div.highlight, figure';

/** @type {Map<Element, ZScope>} */
const widgets = new Map();

/**
 * @param {ParentNode} root
 * @param {string} [selector] Other blocks, which get a widget if they look like Redis.
 */
export function upgradeBlocks(root, selector) {
  /** @type {Map<Element, string>} */
  const blocks = new Map();
  for (const marked of root.querySelectorAll(selector ? `${MARKED}, ${selector}` : MARKED)) {
    const block = marked.closest("pre") ?? marked.querySelector("pre:has(code)") ?? marked.querySelector("pre");
    const code = block?.querySelector("code") ?? block;
    const text = (code?.querySelector("br") ? code.innerText : code?.textContent) ?? "";
    if (block && !isOff(text) && !block.closest('[data-zscope="off"]')) blocks.set(block, text);
  }
  for (const [block, widget] of widgets) {
    if (blocks.has(block)) continue;
    widget.remove();
    widgets.delete(block);
  }
  for (const [block, text] of blocks) {
    const widget = widgets.get(block) ?? new ZScope();
    const wrapper = block.closest(WRAPPERS);
    const anchor = wrapper?.querySelectorAll("code").length === 1 ? wrapper : block;
    widgets.set(block, widget);
    widget.toggleAttribute("isolated", isIsolated(text) || !!block.closest('[data-zscope="isolated"]'));
    widget.follow(text, !block.closest(MARKED) && !block.querySelector(MARKED));
    if (anchor.nextElementSibling !== widget) anchor.after(widget);
  }
}

/** Also the blocks that arrive or change later. @param {Element} root @param {string} [selector] */
export function watchBlocks(root, selector) {
  let timer = 0;
  const upgrade = () => {
    timer = 0;
    upgradeBlocks(root, selector);
  };
  new MutationObserver(() => (timer ||= window.setTimeout(upgrade, 50))).observe(root, { childList: true, characterData: true, subtree: true });
  upgrade();
}
