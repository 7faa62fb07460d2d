// Starts the UI wasm once, for the page and for all widgets, and fetches the rest of it on demand.
import init, { addWords, say as sayFlat } from "../../dist/zscope.js";

/**
 * What the wasm asks of the JavaScript round it. A route is an address such as `#/play`.
 * @typedef {object} Host
 * @property {() => Promise<string>} importLand The coastline's path.
 * @property {(route: string) => string | undefined} restore Saved work to start from.
 * @property {(route: string, isSolved: boolean) => void} changed
 * @property {() => void} settle An input is about to run.
 * @property {(language: string) => void} speak Fetches its words, and then switches to it.
 * @property {(name: string) => void} command A button of the header, by its translation key.
 * @property {(element: HTMLElement, route: string, language: string) => void} showCourse
 */

/** @type {Host} */
export const quietHost = {
  importLand: () => import("built:land").then((module) => module.default),
  restore: () => undefined,
  changed() {},
  settle() {},
  speak() {},
  command() {},
  showCourse() {},
};

/**
 * Where a built file is, and how to fetch it. The offline file and the command line have their own ways.
 * @type {{ url: (name: string) => string, fetch: (name: string) => Promise<Response> }}
 */
export const files = { url: (name) => new URL(name, import.meta.url).href, fetch: (name) => fetch(files.url(name)) };

/** @type {Promise<WebAssembly.ModuleImports> | undefined} */
let started;
/** @type {Promise<unknown> | undefined} */
let labs;
export let hasLabs = false;

export function start() {
  return (started ??= /** @type {Promise<any>} */ (init({ module_or_path: files.fetch("zscope_bg.wasm") })));
}

/** @type {Record<string, Promise<void>>} */
const words = {};

/** @type {Record<string, Promise<void>>} */
const labWords = {};

/** @param {string} tag @param {Promise<{ default: string }>} file */
const addFile = (tag, file) => Promise.all([file, start()]).then(([loaded]) => addWords(tag, loaded.default));

/** @param {string} tag */
const loadLabWords = (tag) => (labWords[tag] ??= addFile(tag, tag === "zh" ? import("built:labs/zh") : import("built:labs/en")));

/** Before anything is said in that language. @param {string} language */
export async function loadWords(language) {
  const tag = /^zh/i.test(language) ? "zh" : "en";
  words[tag] ??= addFile(tag, tag === "zh" ? import("built:words/zh") : import("built:words/en"));
  await Promise.all([words[tag], labs && loadLabWords(tag)]);
}

/** Before any lab, export or check. See scripts/wasm/split.js. */
export async function loadLabs() {
  const code = () => files.fetch("labs.wasm").then((response) => response.arrayBuffer());
  labs ??= Promise.all([start(), code()]).then(([primary, bytes]) => WebAssembly.instantiate(bytes, { primary }));
  await Promise.all([labs, ...Object.keys(words).map(loadLabWords)]);
  hasLabs = true;
}

/** @param {string} key @param {string} language @param {Record<string, string | number>} [values] */
export const say = (key, language, values = {}) => sayFlat(key, language, Object.entries(values).flat().map(String));
