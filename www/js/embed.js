// The loader for docs sites. It can be imported where there is no page.
import { watchBlocks } from "./blocks.js";
import { defaults } from "./element.js";

if (globalThis.document) {
  const script = [...document.scripts].find((script) => script.src === import.meta.url);
  const options = { ...Object.fromEntries(new URL(import.meta.url).searchParams), ...script?.dataset };
  Object.assign(defaults, { lang: options.lang, theme: options.theme, level: options.level });
  // A framework may still be taking over the page's nodes, and would trip on a sibling that it does not know.
  const start = () => setTimeout(() => watchBlocks(document.documentElement, options.selector), 100);
  if (document.readyState === "complete") start();
  else addEventListener("load", start);
}
