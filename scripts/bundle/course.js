// The lessons of www/lessons, parsed.
import { readFileSync, readdirSync } from "node:fs";
import { parse, textOf } from "../../www/js/markdown.js";

/** @typedef {Required<import("../../build/zscope.js").Lesson>} Lesson */

/** @param {import("../../build/zscope.js").Markup} node */
const isExercise = (node) =>
  node.kind === "question" || (node.kind === "widget" && "task" in node.attributes);

/** @param {string} language @returns {Lesson[]} */
export function readCourse(language) {
  const folder = `www/lessons/${language}`;
  return readdirSync(folder)
    .sort()
    .map((file) => {
      const article = parse(readFileSync(`${folder}/${file}`, "utf8"), { isAuto: false });
      // The number before a lesson's id is only its place in the course.
      const id = file.replace(/^\d+-|\.md$/g, "");
      return {
        id,
        title: textOf(article.body[0]),
        exercises: article.body.filter(isExercise).length,
        article,
      };
    });
}
