// The loader for docs sites. It can be imported where there is no page.
import { watchBlocks } from "./blocks.js";
import { defaults } from "./element.js";

const OPTIONS = "[data-blocks], [data-selector], [data-level], [data-open], [data-lang], [data-theme]";

/** The tag that loaded this. After a redirect its address is no longer this module's. */
function findTag() {
  const modules = /** @type {HTMLScriptElement[]} */ ([
    ...document.querySelectorAll("script[type=module][src]"),
  ]);
  return (
    modules.find((script) => script.src === import.meta.url) ??
    modules.find((script) => /zscope.*\/embed\.js/.test(script.src)) ??
    modules.find((script) => /zscope|\/embed\.js/.test(script.src) && script.matches(OPTIONS)) ??
    modules.find((script) => /zscope|\/embed\.js/.test(script.src) || script.matches(OPTIONS))
  );
}

/** @param {string} address */
const queryOf = (address) => Object.fromEntries(new URL(address).searchParams);

if (globalThis.document) {
  const tag = findTag();
  // For a site whose bundler has taken the place of the tag.
  const meta = /** @type {HTMLElement | null} */ (document.querySelector("meta[name=zscope]"));
  const options = {
    ...queryOf(import.meta.url),
    ...(tag && queryOf(tag.src)),
    ...tag?.dataset,
    ...meta?.dataset,
  };
  Object.assign(defaults, {
    lang: options.lang,
    theme: options.theme,
    level: options.level,
    open: options.open,
  });
  const isAuto = options.blocks?.trim().toLowerCase() === "auto";
  const watch = () => watchBlocks(document.documentElement, { selector: options.selector, isAuto });
  // A framework may still be taking over the page's nodes, and would trip on a sibling that it does not know.
  const start = () => setTimeout(watch, 100);
  if (document.readyState === "complete") start();
  else addEventListener("load", start);
}
