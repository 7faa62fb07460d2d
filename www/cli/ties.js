// For `zscope check`: whether the links that tie words to a figure fit that figure.
import { hasShape, tryBlock } from "../../build/zscope.js";
import { attributesOf, tokenize } from "../js/markdown-parser.js";
import { TONES, figureFor, readTie } from "../js/tie-links.js";
import { asWidget } from "./reading.js";
import { say } from "./say.js";

/** @typedef {import("./reading.js").NoteBlock} NoteBlock */
/** @typedef {import("../js/tie-links.js").Tie} Tie */

/** Each with the first line of its paragraph. @param {string} source */
function* tiesIn(source) {
  let line = 1;
  for (const token of tokenize(source, { isAuto: false })) {
    if (token.map) line = token.map[0] + 1;
    for (const child of token.children ?? []) {
      const link = child.type === "link_open" ? attributesOf(child).href : "";
      const tie = readTie(link);
      if (tie) yield { tie, link, line };
    }
  }
}

/** @param {[string, string]} part */
function isKnown([name, value]) {
  if (name === "tone") return TONES.includes(value);
  return name === "figure" ? value === "next" : ["shape", "step", "level"].includes(name);
}

/** @param {Tie} tie @param {string} link @param {import("../../build/zscope.js").Block} figure @param {string} language */
function problemOf(tie, link, figure, language) {
  const unknown = Object.entries(tie).find((part) => !isKnown(part));
  if (unknown) return say(language, "cli.tie_part", { link, part: unknown.join("=") });
  const { shape, step } = tie;
  // Without a level of its own, a step would count at Bytes.
  const isOldCount = "step" in figure.attributes || "loop" in figure.attributes;
  const ownLevel = figure.attributes.level ?? (isOldCount || "lab" in figure.attributes ? undefined : "data");
  const level = tie.level ?? ownLevel;
  const block = {
    ...figure,
    attributes: { ...figure.attributes, ...(level && { level }), ...(step && { step }) },
  };
  const { problem } = tryBlock(block, language);
  if (problem !== undefined) return say(language, "cli.tie_problem", { link, problem });
  // A lab's labels follow the page's language, which the note need not name.
  return shape && !["en", "zh"].some((spoken) => hasShape(block, shape, spoken))
    ? say(language, "cli.tie_shape", { link, shape })
    : undefined;
}

/**
 * Each fault goes with the link's figure or, if it has none, with the nearest block.
 * @param {string} source
 * @param {NoteBlock[]} all
 * @param {string} language
 */
export function* tieFaults(source, all, language) {
  const figures = all.filter(({ runs }) => runs);
  for (const { tie, link, line } of tiesIn(source)) {
    const previous = figures.findLast((block) => block.source.line < line);
    const figure = figureFor(
      tie,
      previous,
      figures.find((block) => block.source.line > line),
    );
    const message = figure
      ? problemOf(tie, link, asWidget(figure, all), language)
      : say(language, "cli.tie_alone", { link });
    if (message) yield { block: figure ?? previous ?? all[0], line, message };
  }
}
