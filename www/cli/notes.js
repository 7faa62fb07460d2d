// `zscope check` and `zscope svg`: the Redis blocks of Markdown files, run as a page would run them.
import { readFile, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { check as checkBlocks, looksLikeRedis, rehearse } from "../../dist/zscope.js";
import { blocks } from "../js/markdown.js";
import { ISOLATING, isIsolated, isOff } from "../js/opting-out.js";
import { quietHost, say } from "../js/runtime.js";

/** @typedef {{ language: string, also: string[] }} Options */
/** @typedef {ReturnType<typeof blocks>[number]} Block */

/** @param {string} path @returns {Promise<string[]>} */
async function notesIn(path) {
  if (!(await stat(path)).isDirectory()) return [path];
  const entries = (await readdir(path, { withFileTypes: true })).filter(({ name }) => !name.startsWith(".") && name !== "node_modules");
  const wanted = entries.filter((entry) => entry.isDirectory() || /\.(md|markdown|mdx)$/i.test(entry.name)).map(({ name }) => join(path, name));
  return (await Promise.all(wanted.sort().map(notesIn))).flat();
}

/** A `.redis` file is one block. @param {string} path @param {Options} options @returns {Promise<Block[]>} */
async function readBlocks(path, { also }) {
  const bytes = await readFile(path);
  let source;
  try {
    source = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${path} is not UTF-8 text. Save it as UTF-8.`);
  }
  if (source.includes("\0")) throw new Error(`${path} has zero bytes, as UTF-16 does. Save it as UTF-8.`);
  const all = path.endsWith(".redis") ? [{ language: "redis", text: source, line: 0, attributes: {} }] : blocks(source);
  return all.filter(({ language, text }) => (language === "redis" || (also.includes(language) && looksLikeRedis(text))) && !isOff(text));
}

const sharesData = (/** @type {Block} */ { text, attributes }) => !isIsolated(text) && !ISOLATING.some((name) => name in attributes);
const texts = (/** @type {Block} */ block) => [block.attributes.setup ?? "", block.text];

/** @param {Block[]} all @param {Block} block @param {string} [more] */
function widgetOptions(all, block, more = "") {
  const earlier = sharesData(block) ? all.slice(0, all.indexOf(block)).filter(sharesData) : [];
  return [...earlier.flatMap(texts).flatMap((text) => ["setup", text]), ...Object.entries(block.attributes).flat(), "commands", `${block.text}\n${more}`];
}

/** What is wrong with a lab's settings or a task. @param {Block} block @param {string} language */
function widgetFault(block, language) {
  const isSolved = (/** @type {string} */ more) => rehearse(widgetOptions([], block, more), language, undefined, false, "")[0] === "true";
  try {
    const { solution } = block.attributes;
    return isSolved("") || (solution !== undefined && !isSolved(solution)) ? say("cli.bad_task", language) : undefined;
  } catch (reason) {
    return String(reason);
  }
}

/** Prints what it finds, and returns whether no block has a fault. @param {string[]} paths @param {Options} options */
export async function check(paths, options) {
  const notes = (await Promise.all(paths.map(notesIn))).flat();
  const counts = { files: notes.length, blocks: 0, faults: 0, hints: 0 };
  for (const path of notes) {
    const all = await readBlocks(path, options);
    const findings = [all.filter(sharesData), ...all.filter((block) => !sharesData(block)).map((block) => [block])].flatMap((group) =>
      checkBlocks(group.flatMap(texts), options.language).map((finding) => {
        const [nth, line, isFault, ...text] = finding.split("\t");
        // Even texts are set-up, which stands in the opening tag.
        return { line: group[Number(nth) >> 1].line + (Number(nth) % 2 ? Number(line) : 1), isFault: isFault === "1", text: text.join("\t") };
      }),
    );
    for (const block of all.filter(({ attributes }) => "lab" in attributes || "task" in attributes)) {
      const text = widgetFault(block, options.language);
      if (text) findings.push({ line: block.line + 1, isFault: true, text });
    }
    for (const { line, isFault, text } of findings.sort((a, b) => a.line - b.line)) {
      console.log(`${path}:${line}: ${isFault ? "fault" : "hint"}: ${text.replaceAll("\n", "\n    ")}`);
      counts[isFault ? "faults" : "hints"]++;
    }
    counts.blocks += all.length;
  }
  console.log(say("cli.summary", options.language, counts));
  return counts.faults === 0;
}

/** Blocks and steps count from 1. @param {string} path @param {Options & { block: number, step?: number, isDark: boolean }} options */
export async function svg(path, options) {
  const all = await readBlocks(path, options);
  const block = all[options.block - 1];
  if (!block) throw new Error(`${path} has no block ${options.block}; it has ${all.length} Redis blocks.`);
  const [, steps, picture] = rehearse(widgetOptions(all, block), options.language, options.step && options.step - 1, options.isDark, await quietHost.importLand());
  if (options.step === 0 || Number(options.step) > Number(steps)) throw new Error(`--step must be from 1 to ${steps}.`);
  return picture;
}
