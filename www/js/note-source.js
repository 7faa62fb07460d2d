// The code blocks of a note's Markdown, and what zscope makes of each. For the `zscope` command and for Obsidian.
import { ISOLATING } from "./directives.js";
import { attributesOf, languageOf, marksOf, tokenize } from "./markdown-parser.js";

/**
 * A code block or a <z-scope>.
 * @typedef {object} SourceBlock
 * @property {string} text
 * @property {number} line Of its first line of content, from 1.
 * @property {number} lastLine With any closing fence.
 * @property {string} language
 * @property {"fence" | "indented" | "element"} form
 * @property {Record<string, string>} attributes
 * @property {boolean} startsSection
 * @property {boolean} isOff
 * @property {boolean} isIsolated
 */

/** @type {Record<string, SourceBlock["form"] | undefined>} */
const FORMS = { fence: "fence", code_block: "indented", scope: "element" };

/** @param {string} source @param {{ isAuto: boolean }} options */
export function blocksIn(source, options) {
  /** @type {SourceBlock[]} */
  const blocks = [];
  let startsSection = false;
  for (const token of tokenize(source, options)) {
    startsSection ||= token.type === "heading_open";
    const form = FORMS[token.type];
    if (!form) continue;
    const [start, end] = token.map ?? [0, 0];
    const attributes = attributesOf(token);
    blocks.push({
      text: token.content,
      line: start + (form === "indented" ? 1 : 2),
      lastLine: end,
      language: languageOf(token),
      form,
      attributes,
      startsSection,
      isOff: marksOf(token).isOff,
      isIsolated: marksOf(token).isIsolated || ISOLATING.some((name) => name in attributes),
    });
    startsSection = false;
  }
  return blocks;
}

/**
 * Reads them in auto mode. A <z-scope> has its set-up in its opening tag, so that counts as a line before its text.
 * @param {SourceBlock[]} blocks
 * @param {import("../../build/zscope.js").NoteReader} reader A fresh one.
 */
export function readBlocks(blocks, reader) {
  return blocks.map((block) => {
    const { isIsolated, startsSection, attributes } = block;
    const setup = attributes.setup === undefined ? "" : `${attributes.setup}\n`;
    const text = block.isOff ? "" : setup + block.text;
    const isMarked = block.language === "redis" || block.form === "element";
    const reading = reader.read({ text, isMarked, isIsolated, startsSection });
    /** @param {string} language */
    const findings = (language) =>
      reading.findings(language).map((finding) => {
        const inText = finding.line - setup.split("\n").length;
        return { ...finding, line: block.line + Math.max(inText, 0) };
      });
    return { block, reading, findings };
  });
}
