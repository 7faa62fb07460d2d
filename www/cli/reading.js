// Finding notes on disk, and deciding which of their blocks run.
import { readFile, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { NoteReader, looksLikeRedis } from "../../build/zscope.js";
import { levelOf } from "../js/directives.js";
import { blocksIn, readBlocks } from "../js/note-source.js";
import { say } from "./say.js";

/** @typedef {{ language: string, also: string[], isAuto: boolean }} Options */
/** @typedef {import("../js/note-source.js").SourceBlock} SourceBlock */

/**
 * @typedef {object} NoteBlock
 * @property {SourceBlock} source
 * @property {boolean} runs
 * @property {ReturnType<typeof readBlocks>[number]} [auto] What auto mode has made of it.
 */

export const isNote = (/** @type {string} */ name) => /\.(md|markdown|mdx)$/i.test(name);
export const isPassedOver = (/** @type {string} */ name) => name.startsWith(".") || name === "node_modules";

/** For where `--lang` does not say. @param {string} source */
export const languageOfNote = (source) => (/\p{Script=Han}{4}/u.test(source) ? "zh" : "en");

/** Every file under a folder, in the order of their names. @param {string} folder @returns {Promise<string[]>} */
export async function filesIn(folder) {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !isPassedOver(name));
  entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  const paths = entries.map((entry) =>
    entry.isDirectory() ? filesIn(join(folder, entry.name)) : [join(folder, entry.name)],
  );
  return (await Promise.all(paths)).flat();
}

/** @param {string} path A file or a folder. */
export async function notesIn(path) {
  return (await stat(path)).isDirectory() ? (await filesIn(path)).filter(isNote) : [path];
}

/** With any byte order mark. @param {string} path @param {string} language */
export async function readText(path, language) {
  const bytes = await readFile(path);
  let source;
  try {
    source = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error(say(language, "cli.not_utf", { path }));
  }
  if (source.includes("\0")) throw new Error(say(language, "cli.zero_bytes", { path }));
  return source;
}

/** A `.redis` file is one block. @param {string} source @param {Options} options @returns {SourceBlock[]} */
function asOneBlock(source, options) {
  const fence = "~".repeat(80);
  const [block] = blocksIn(`${fence}redis\n${source.replace(/^\uFEFF/, "")}\n${fence}`, options);
  return [{ ...block, line: 1 }];
}

/** Without auto mode. @param {SourceBlock} block @param {string[]} also */
function isRedis({ form, language, text, isOff }, also) {
  if (isOff || form === "indented") return false;
  return form === "element" || language === "redis" || (also.includes(language) && looksLikeRedis(text));
}

/** Each code block of a note. @param {string} path @param {Options} options @returns {Promise<NoteBlock[]>} */
export async function readNote(path, options) {
  const text = await readText(path, options.language);
  const blocks = path.endsWith(".redis") ? asOneBlock(text, options) : blocksIn(text, options);
  if (!options.isAuto) return blocks.map((source) => ({ source, runs: isRedis(source, options.also) }));

  const reader = new NoteReader();
  const readings = readBlocks(blocks, reader);
  reader.free();
  return readings.map((auto) => {
    const source = auto.block;
    return { source, auto, runs: auto.reading.runs || (source.form === "element" && !source.isOff) };
  });
}

/** Its set-up, and then its own text. @param {NoteBlock} block */
export const textsOf = ({ source }) => [source.attributes.setup ?? "", source.text];

/** As a page would hand it to its widget. @param {NoteBlock} block @param {NoteBlock[]} all @returns {import("../../build/zscope.js").Block} */
export function asWidget(block, all) {
  const { text, form, isIsolated } = block.source;
  const level = levelOf(text);
  const attributes = { ...(level !== undefined && { level }), ...block.source.attributes };
  const work = form === "element" ? undefined : block.auto?.reading.work();
  if (work !== undefined) return { attributes, earlier: [], commands: text, work };
  const before = isIsolated ? [] : all.slice(0, all.indexOf(block));
  const earlier = before.filter(({ runs, source }) => runs && !source.isIsolated).flatMap(textsOf);
  return { attributes, earlier, commands: text };
}
