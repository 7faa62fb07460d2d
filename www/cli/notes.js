// `zscope check` and `zscope svg`: the Redis blocks of Markdown files, run as a page would run them.
import { check as checkTexts, drawBlock, tryBlock } from "../../build/zscope.js";
import { ISOLATING, isIsolated, levelOf } from "../js/directives.js";
import { notesIn, readBlocks } from "./reading.js";
import { say } from "./say.js";

/** @typedef {import("./reading.js").Options} Options */
/** @typedef {import("./reading.js").NoteBlock} NoteBlock */
/** @typedef {{ line: number, isFault: boolean, text: string }} Finding */

/** With one of these, a widget can be wrong even if its commands are right. */
const CHECKED_ATTRIBUTES = ["lab", "scenario", "seed", "task", "loop", "step", "level"];

/** @param {NoteBlock} block */
const sharesData = ({ text, attributes }) =>
  !isIsolated(text) && !ISOLATING.some((name) => name in attributes);

/** Its set-up, and then its own text. @param {NoteBlock} block */
const textsOf = (block) => [block.attributes.setup ?? "", block.text];

/** @param {NoteBlock} block @param {NoteBlock[]} all @returns {import("../../build/zscope.js").Block} */
function withEarlier(block, all) {
  const earlier = sharesData(block) ? all.slice(0, all.indexOf(block)).filter(sharesData) : [];
  const level = levelOf(block.text);
  const attributes = level === undefined ? block.attributes : { level, ...block.attributes };
  return { attributes, earlier: earlier.flatMap(textsOf), commands: block.text };
}

/** @param {NoteBlock[]} blocks They share their data. @param {string} language @returns {Finding[]} */
function checkCommands(blocks, language) {
  const parts = blocks.flatMap((block) => [
    // A set-up stands in the opening tag.
    { text: block.attributes.setup ?? "", lineOf: () => block.line + 1 },
    { text: block.text, lineOf: (/** @type {number} */ line) => block.line + line },
  ]);
  const texts = parts.map((part) => part.text);
  return checkTexts(texts, language).map(({ block, line, isFault, text }) => {
    return { line: parts[block].lineOf(line), isFault, text };
  });
}

/** What is wrong with its attributes or its task. @param {NoteBlock} block @param {NoteBlock[]} all @param {string} language */
function widgetFault(block, all, language) {
  const start = withEarlier(block, all);
  const { problem, isSolved } = tryBlock(start, language);
  if (problem !== undefined) return problem;
  const { solution } = block.attributes;
  const solved = { ...start, commands: `${block.text}\n${solution}` };
  const isUnsolvable = solution !== undefined && !tryBlock(solved, language).isSolved;
  return isSolved || isUnsolvable ? say(language, "cli.bad_task") : undefined;
}

/** @param {NoteBlock[]} all @param {string} language */
function checkNote(all, language) {
  const findings = checkCommands(all.filter(sharesData), language);
  for (const block of all) {
    if (!sharesData(block)) findings.push(...checkCommands([block], language));
    const hasOptions = CHECKED_ATTRIBUTES.some((name) => name in block.attributes);
    if (!hasOptions && levelOf(block.text) === undefined) continue;
    const text = widgetFault(block, all, language);
    if (text) findings.push({ line: block.line + 1, isFault: true, text });
  }
  return findings.sort((a, b) => a.line - b.line);
}

/** Prints what it finds, and returns whether no block has a fault. @param {string[]} paths @param {Options} options */
export async function check(paths, options) {
  const notes = (await Promise.all(paths.map(notesIn))).flat();
  const counts = { files: notes.length, blocks: 0, faults: 0, hints: 0 };
  for (const path of notes) {
    const blocks = await readBlocks(path, options);
    counts.blocks += blocks.length;
    for (const { line, isFault, text } of checkNote(blocks, options.language)) {
      // Programs read these two words, so they are the same in every language.
      const kind = isFault ? "fault" : "hint";
      console.log(`${path}:${line}: ${kind}: ${text.replaceAll("\n", "\n    ")}`);
      counts[`${kind}s`]++;
    }
  }
  console.log(say(options.language, "cli.summary", counts));
  return counts.faults === 0;
}

/**
 * @param {string} path
 * @param {Options} options
 * @param {{ block: number, step?: number, level?: string, isDark: boolean, coastline: string }} wanted Counting from 1.
 */
export async function svg(path, options, { block, step, level, isDark, coastline }) {
  const { language } = options;
  const all = await readBlocks(path, options);
  if (!all[block - 1]) throw new Error(say(language, "cli.no_block", { path, block, count: all.length }));
  const drawn = withEarlier(all[block - 1], all);
  // As on a page, a step with no level is one of the Bytes level.
  if (step !== undefined) drawn.attributes = { ...drawn.attributes, step: String(step) };
  if (level !== undefined) drawn.attributes = { ...drawn.attributes, level };
  const drawing = drawBlock(drawn, { language, step, isDark, coastline });
  if (step !== undefined && (step < 1 || step > drawing.steps)) {
    throw new Error(say(language, "cli.no_step", { steps: drawing.steps }));
  }
  return drawing.svg;
}
