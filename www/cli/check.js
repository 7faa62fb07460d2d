// `zscope check`: runs the blocks of notes as a page would, and reports what it finds.
import { check as checkTexts, tryBlock } from "../../build/zscope.js";
import { levelOf } from "../js/directives.js";
import { asWidget, notesIn, readNote, readText, textsOf } from "./reading.js";
import { say } from "./say.js";
import { tieFaults } from "./ties.js";

/** @typedef {import("./reading.js").Options} Options */
/** @typedef {import("./reading.js").NoteBlock} NoteBlock */
/** @typedef {import("../../build/zscope.js").Finding} Finding */
/** @typedef {{ file: string, line: number, runs: boolean, findings: Finding[] }} Report */

/** With one of these, a widget can be wrong even if its commands are right. */
const CHECKED_ATTRIBUTES = ["lab", "scenario", "seed", "task", "loop", "step", "level", "controls"];
/** With one of these, a task has a box for its answer, and its text is only what the box starts with. */
const BOX_ATTRIBUTES = ["cases", "script", "clients"];
const ANNOTATIONS = { fault: "error", hint: "warning", remark: "notice" };

/** @param {NoteBlock} block */
const hasAnswerBox = ({ source: { attributes } }) =>
  "task" in attributes && BOX_ATTRIBUTES.some((name) => name in attributes);

/** Without auto mode, on one engine. @param {NoteBlock[]} blocks @param {string} language @param {Map<NoteBlock, Finding[]>} found */
function checkTogether(blocks, language, found) {
  for (const { text, finding } of checkTexts(blocks.flatMap(textsOf), language)) {
    const block = blocks[Math.floor(text / 2)];
    // A set-up stands in the opening tag.
    const isSetup = text % 2 === 0;
    found.get(block)?.push({ ...finding, line: block.source.line + (isSetup ? 0 : finding.line - 1) });
  }
}

/** What is wrong with its attributes or its task. @param {NoteBlock} block @param {NoteBlock[]} all @param {string} language */
function widgetFault(block, all, language) {
  const { attributes, text } = block.source;
  if (!CHECKED_ATTRIBUTES.some((name) => name in attributes) && levelOf(text) === undefined) return undefined;
  const start = asWidget(block, all);
  const { problem, isSolved } = tryBlock(start, language);
  if (problem !== undefined) return problem;
  // The solution of a task with a box has been tried already.
  if (hasAnswerBox(block)) return isSolved ? say(language, "cli.bad_task") : undefined;
  const solved = { ...start, commands: `${text}\n${attributes.solution}` };
  const isUnsolvable = attributes.solution !== undefined && !tryBlock(solved, language).isSolved;
  return isSolved || isUnsolvable ? say(language, "cli.bad_task") : undefined;
}

/** @param {string} file @param {Options} options @returns {Promise<Report[]>} */
export async function checkNote(file, options) {
  const { language } = options;
  const all = await readNote(file, options);
  const found = new Map(
    all.map((block) => [block, (!hasAnswerBox(block) && block.auto?.findings(language)) || []]),
  );
  const running = all.filter((block) => block.runs);
  if (!options.isAuto) {
    checkTogether(
      running.filter(({ source }) => !source.isIsolated),
      language,
      found,
    );
    for (const block of running.filter((block) => block.source.isIsolated && !hasAnswerBox(block)))
      checkTogether([block], language, found);
  }
  for (const block of running) {
    const message = widgetFault(block, all, language);
    if (message) found.get(block)?.push({ line: block.source.line, kind: "fault", message });
  }
  for (const { block, line, message } of tieFaults(await readText(file, language), all, language)) {
    found.get(block)?.push({ line, kind: "fault", message });
  }
  return [...found].map(([{ source, runs }, findings]) => {
    return { file, line: source.line, runs, findings: findings.sort((a, b) => a.line - b.line) };
  });
}

/** A workflow command ends at a line break, and its properties at a comma or a colon. @param {string} text @param {RegExp} special */
const escaped = (text, special) => text.replace(special, encodeURIComponent);

/** Programs read the kinds, so they are the same in every language. @type {Record<string, (file: string, finding: Finding) => string>} */
const LINES = {
  text: (file, { line, kind, message }) => `${file}:${line}: ${kind}: ${message.replaceAll("\n", "\n    ")}`,
  github: (file, { line, kind, message }) =>
    `::${ANNOTATIONS[kind]} file=${escaped(file, /[%\r\n:,]/g)},line=${line}::${escaped(message, /[%\r\n]/g)}`,
};
export const FORMATS = [...Object.keys(LINES), "json"];

/** Prints what it finds, and returns whether no block has a fault. @param {string[]} paths @param {Options} options @param {string} format */
export async function check(paths, options, format) {
  const notes = (await Promise.all(paths.map(notesIn))).flat();
  /** @type {Report[]} */
  const reports = [];
  for (const file of notes) {
    for (const report of await checkNote(file, options)) {
      reports.push(report);
      if (format !== "json") report.findings.forEach((finding) => console.log(LINES[format](file, finding)));
    }
  }

  const findings = reports.flatMap((report) => report.findings);
  const count = (/** @type {string} */ kind) => findings.filter((finding) => finding.kind === kind).length;
  const blocks = reports.filter((report) => report.runs).length;
  const counts = {
    files: notes.length,
    blocks,
    faults: count("fault"),
    hints: count("hint"),
    remarks: count("remark"),
  };
  const summary = say(options.language, options.isAuto ? "cli.auto_summary" : "cli.summary", counts);
  console.log(format === "json" ? JSON.stringify(reports, null, 2) : summary);
  return counts.faults === 0;
}
