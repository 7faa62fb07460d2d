// `zscope svg`: one block as a picture, as an animation, or as a list of its steps.
import { files } from "built:files";
import { readFile } from "node:fs/promises";
import { drawBlock, listSteps } from "../../build/zscope.js";
import { asWidget, readNote } from "./reading.js";
import { say } from "./say.js";

/** @typedef {import("./reading.js").Options} Options */
/** Counting from 1. @typedef {{ block: number, step?: number, level?: string, isDark: boolean, isAnimated: boolean }} Wanted */

/** @returns {Promise<string>} */
export const readCoastline = async () => JSON.parse(await readFile(new URL(files.coastline), "utf8"));

/** @param {string} path @param {Options} options @param {Wanted} wanted */
async function findBlock(path, options, { block, step, level }) {
  const all = (await readNote(path, options)).filter(({ runs }) => runs);
  if (!all[block - 1])
    throw new Error(say(options.language, "cli.no_block", { path, block, count: all.length }));
  const widget = asWidget(all[block - 1], all);
  // As on a page, a step with no level is one of the Bytes level.
  if (step !== undefined) widget.attributes = { ...widget.attributes, step: String(step) };
  if (level !== undefined) widget.attributes = { ...widget.attributes, level };
  return widget;
}

/** @param {string} path @param {Options} options @param {Wanted} wanted */
export async function svg(path, options, wanted) {
  const { language } = options;
  const { step, isDark, isAnimated } = wanted;
  const block = await findBlock(path, options, wanted);
  const drawing = drawBlock(block, { language, step, isDark, isAnimated, coastline: await readCoastline() });
  if (step !== undefined && (step < 1 || step > drawing.steps)) {
    throw new Error(say(language, "cli.no_step", { steps: drawing.steps }));
  }
  return drawing.svg;
}

/** With the numbers that `--step` takes. @param {string} path @param {Options} options @param {Wanted} wanted */
export async function steps(path, options, wanted) {
  const sentences = listSteps(await findBlock(path, options, { ...wanted, step: 1 }), options.language);
  return sentences.map((sentence, nth) => `${nth + 1}\t${sentence}\n`).join("");
}
