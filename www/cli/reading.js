// Finding notes on disk, and the Redis blocks in them.
import { readFile, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { looksLikeRedis } from "../../build/zscope.js";
import { attributesOf, languageOf, tokenize } from "../js/markdown-parser.js";
import { isOff } from "../js/directives.js";
import { say } from "./say.js";

/** @typedef {{ language: string, also: string[] }} Options */

/**
 * A fenced block or a <z-scope>.
 * @typedef {object} NoteBlock
 * @property {string} text
 * @property {number} line The one before its text.
 * @property {Record<string, string>} attributes
 */

/** @param {string} path @returns {Promise<string[]>} */
export async function notesIn(path) {
  if (!(await stat(path)).isDirectory()) return [path];
  const wanted = (await readdir(path, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .filter((entry) => entry.isDirectory() || /\.(md|markdown|mdx)$/i.test(entry.name))
    .map(({ name }) => join(path, name));
  return (await Promise.all(wanted.sort().map(notesIn))).flat();
}

/** @param {string} path @param {string} language */
async function readText(path, language) {
  const bytes = await readFile(path);
  let source;
  try {
    source = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(say(language, "cli.not_utf", { path }));
  }
  if (source.includes("\0")) throw new Error(say(language, "cli.zero_bytes", { path }));
  return source;
}

/** @param {import("../js/markdown-parser.js").Token} token @param {string[]} also */
function isRedis(token, also) {
  if (token.type !== "fence") return token.type === "scope";
  const language = languageOf(token);
  return language === "redis" || (also.includes(language) && looksLikeRedis(token.content));
}

/** A `.redis` file is one block. @param {string} path @param {Options} options @returns {Promise<NoteBlock[]>} */
export async function readBlocks(path, { also, language }) {
  const source = await readText(path, language);
  if (path.endsWith(".redis")) return isOff(source) ? [] : [{ text: source, line: 0, attributes: {} }];
  return tokenize(source)
    .filter((token) => isRedis(token, also) && !isOff(token.content))
    .map((token) => ({
      text: token.content,
      line: (token.map?.[0] ?? 0) + 1,
      attributes: attributesOf(token),
    }));
}
