// Brings a lesson's static page alive. scripts/bundle/lesson-pages.js writes those pages.
import { watchBlocks } from "./blocks.js";
import { loadApp } from "./startup.js";

/** @typedef {import("./element.js").ZScope} ZScope */

const article = /** @type {HTMLElement} */ (document.querySelector("article"));

article.addEventListener("zscope-drawn", ({ target }) => {
  /** @type {Element} */ (target).closest(".figure")?.querySelector(".stills")?.remove();
});

// It counts towards the same progress as in the playground.
article.addEventListener("solved", async ({ target }) => {
  const solved = /** @type {ZScope} */ (target);
  const isTask = !solved.question;
  const all = [.../** @type {NodeListOf<ZScope>} */ (article.querySelectorAll("z-scope"))];
  const alike = all.filter((other) => (isTask ? other.hasAttribute("task") : other.question));
  (await loadApp(solved.language, solved)).noteProgress(article.id, isTask, alike.indexOf(solved) + 1);
});

watchBlocks(article, { isAuto: false });
