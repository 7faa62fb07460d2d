// A lab's file is its wasm. Custom sections hold its words, and the code that it shares with some other labs.
import { onDemand } from "./fetching.js";

/** @type {(name: string) => Promise<BufferSource>} */
let read;

/** The files that have been read, by the names that the splitter gave their own code. */
const opened = /** @type {Map<string, { bytes: BufferSource, module: WebAssembly.Module }>} */ (new Map());

/** @param {typeof read} reader It gets a file's name without its ending. */
export function readLabFilesBy(reader) {
  read = reader;
}

/** Several widgets may ask for one lab at once. @type {(() => Promise<string[]>)[]} */
const openers = [];

/** Returns the lab's words, in English and in Chinese. @param {number} place In the list of labs. */
export const openLabFile = (place) => (openers[place] ??= onDemand(() => open(place)))();

/** @param {number} place */
async function open(place) {
  const bytes = await read(`lab${place}`);
  const module = await WebAssembly.compile(bytes);
  opened.set(`split_lab${place}`, { bytes, module });
  const sections = ["en", "zh"].flatMap((language) => WebAssembly.Module.customSections(module, language));
  return sections.map((section) => new TextDecoder().decode(section));
}

/** The loader that the splitter writes calls this in place of `fetch`. @param {URL} url */
export async function fetchLabCode(url) {
  const name = url.pathname.replace(/^.*\/|\.wasm$/g, "");
  const [shared] = [...opened.values()].flatMap(({ module }) =>
    WebAssembly.Module.customSections(module, name),
  );
  return new Response(shared ?? opened.get(name)?.bytes, { headers: { "content-type": "application/wasm" } });
}
