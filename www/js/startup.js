// Starts the wasm once, for the page and for all widgets, or says why it cannot.
// This runs in browsers below the floor too, so it uses nothing new before it has checked.
import { files, isBesidePlayground } from "built:files";
import words from "built:words/startup";
import { fetchFile, importModule, onDemand } from "./fetching.js";
import { translate } from "./words.js";

/** The smallest valid module: the magic number and the version. */
const EMPTY_WASM = [0, 97, 115, 109, 1, 0, 0, 0];

/** Tests for the newest things that zscope needs, which is what sets the floor. */
export function isSupportedBrowser() {
  return (
    "adoptedStyleSheets" in document &&
    "DecompressionStream" in window &&
    CSS.supports("container-type", "inline-size") &&
    CSS.supports("height", "100dvh")
  );
}

function isWasmAllowed() {
  try {
    new WebAssembly.Module(new Uint8Array(EMPTY_WASM));
    return true;
  } catch {
    return false;
  }
}

/** The translation key of what rules a start out, if anything does. */
export function findObstacle() {
  if (!isSupportedBrowser()) return "startup.old_browser";
  if (files.wasm.startsWith("file:")) return "startup.from_disk";
  if (!isWasmAllowed()) return "startup.blocked";
  return undefined;
}

/** @type {typeof import("./app.js") | undefined} */
let bundledApp;

/** For a host that lets no script import another. @param {typeof import("./app.js")} app */
export function useBundledApp(app) {
  bundledApp = app;
}

/** @param {string} url */
const json = (url) => onDemand(async () => (await fetchFile(url)).json());
const englishWords = json(files.englishWords);
const chineseWords = json(files.chineseWords);

/** @param {string} language @returns {Promise<string>} */
const fetchWords = (language) => (/^zh/i.test(language) ? chineseWords() : englishWords());

const startApp = onDemand(async (failures) => {
  /** @type {[typeof import("./app.js"), Response]} */
  const [app, wasm] = await Promise.all([
    bundledApp ?? importModule(files.app, failures),
    fetchFile(files.wasm),
  ]);
  const playground = isBesidePlayground ? new URL("index.html", files.wasm).href : files.offlinePage;
  await app.start(wasm, files, playground, fetchWords);
  return app;
});

/** Ready for a widget or, with none, for the page. @param {string} language @param {Element} [element] */
export async function loadApp(language, element) {
  const [app, words] = await Promise.all([startApp(), fetchWords(language)]);
  app.teach(language, words);
  await app.fetchLabFor(element);
  return app;
}

/**
 * An alert with the cause, and a button if another try could help.
 * @param {string | undefined} obstacle Nothing if a fetch failed.
 * @param {string} language
 * @param {() => void} retry
 */
export function explainFailure(obstacle, language, retry) {
  const alert = document.createElement("p");
  alert.setAttribute("role", "alert");
  alert.textContent = translate(words, language, obstacle ?? "startup.not_fetched");
  if (obstacle === "startup.from_disk") {
    const link = document.createElement("a");
    link.href = files.offlinePage;
    link.textContent = "zscope-offline.html";
    alert.append(" ", link);
  } else if (obstacle === undefined) {
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = translate(words, language, "startup.retry");
    button.onclick = retry;
    alert.append(" ", button);
  }
  return alert;
}
