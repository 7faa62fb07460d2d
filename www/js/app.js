// The wasm's glue, with the calls to the browser that the wasm asks for. startup.js imports it on demand.
import init, { setBrowser } from "../../build/zscope.js";
import { fetchFile, importModule, onDemand } from "./fetching.js";
import { toGif, toPng } from "./pixels.js";
import * as recovery from "./recovery.js";

export { NoteReader, mountPage } from "../../build/zscope.js";
export { mount } from "./mounting.js";
export { readPage } from "./page-note.js";
export { watchForBreakdown } from "./recovery.js";

/** The offline file holds its wasm gzipped. @param {Response} response */
function inflated(response) {
  if (response.headers.get("content-type") !== "application/gzip") return response;
  const body = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "content-type": "application/wasm" } });
}

/**
 * @param {Response} wasm
 * @param {typeof import("built:files").files} files
 * @param {string} playground Its address.
 */
export async function start(wasm, files, playground) {
  await init({ module_or_path: inflated(wasm) });

  /** @param {string} url */
  const json = (url) => onDemand(async () => (await fetchFile(url)).json());
  const englishLessons = json(files.englishLessons);
  const chineseLessons = json(files.chineseLessons);
  /** @type {() => Promise<typeof import("./markdown.js")>} */
  const markdown = onDemand((failures) => importModule(files.markdown, failures));

  setBrowser({
    playground,
    coastline: json(files.coastline),
    lessons: (language) => (language.startsWith("zh") ? chineseLessons() : englishLessons()),
    parseNote: async (source) => (await markdown()).parse(source, { isAuto: true }),
    toPng,
    toGif,
    enterFullScreen,
    ...recovery.calls,
  });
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
