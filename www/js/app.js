// The wasm's glue, with the calls to the browser that the wasm asks for. startup.js imports it on demand.
import init, { fetchLab, firstLab, learnWords, setBrowser } from "../../build/zscope.js";
import { courseAt } from "./course.js";
import { fetchFile, importModule, onDemand } from "./fetching.js";
import { readLabFilesBy } from "./lab-files.js";
import { offlinePageSource, readBundledNote, withNote } from "./offline-note.js";
import { toGif, toPng } from "./pixels.js";
import * as recovery from "./recovery.js";
import { watchTies } from "./ties.js";

export { NoteReader, mountPage, noteProgress } from "../../build/zscope.js";
export { mount } from "./mounting.js";
export { readPage } from "./page-note.js";
export { watchForBreakdown } from "./recovery.js";

/** @type {Set<string>} */
const taught = new Set();

/** Hands the wasm a language's words, once. @param {string} language @param {string} words */
export function teach(language, words) {
  if (!taught.has(language)) learnWords(language, words);
  taught.add(language);
}

/** Fetches the lab that a widget needs or, with none, that the page's address opens. @param {Element} [element] */
export function fetchLabFor(element) {
  if (!element) return fetchLab(firstLab() ?? "");
  return fetchLab(element.matches("[task][clients]") ? "race" : (element.getAttribute("lab") ?? ""));
}

/** The offline file holds its wasm and the gallery's pictures gzipped. @param {Response} response */
function inflated(response) {
  if (response.headers.get("content-type") !== "application/gzip") return response;
  const body = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "content-type": "application/wasm" } });
}

/**
 * @param {Response} wasm
 * @param {typeof import("built:files").files} files
 * @param {string} playground Its address.
 * @param {(language: string) => Promise<string>} fetchWords
 */
export async function start(wasm, files, playground, fetchWords) {
  await init({ module_or_path: inflated(wasm) });
  readLabFilesBy(async (name) => inflated(await fetchFile(files.lab(name))).arrayBuffer());

  const englishCourse = courseAt(files.englishLessons);
  const chineseCourse = courseAt(files.chineseLessons);
  const [englishPreviews, chinesePreviews] = [files.englishPreviews, files.chinesePreviews].map((url) =>
    onDemand(async () => inflated(await fetchFile(url)).json()),
  );
  /** @type {() => Promise<typeof import("./markdown.js")>} */
  const markdown = onDemand((failures) => importModule(files.markdown, failures));
  /** @param {string} source */
  const studentsCopy = async (source) => (await markdown()).studentsCopy(source);
  const offlinePage = offlinePageSource(files.offlinePage);

  setBrowser({
    playground,
    loadWords: async (language) => teach(language, await fetchWords(language)),
    coastline: onDemand(async () => (await fetchFile(files.coastline)).json()),
    preview: async (language, lab) =>
      (await (language.startsWith("zh") ? chinesePreviews : englishPreviews)())[lab],
    lessons: (language, id) => (language.startsWith("zh") ? chineseCourse : englishCourse)(id),
    parseNote: async (source) => (await markdown()).parse(source, { isAuto: true }),
    bundledNote: readBundledNote(),
    studentsCopy,
    offlinePageWith: async (source) => withNote(await offlinePage(), await studentsCopy(source)),
    toPng,
    toGif,
    enterFullScreen,
    ...recovery.calls,
  });
  watchTies();
}

/**
 * Whether it worked. An iPhone has no full screen, and an iframe may not be allowed it.
 * @param {Element} element
 */
async function enterFullScreen(element) {
  try {
    await element.requestFullscreen();
    return true;
  } catch {
    return false;
  }
}
