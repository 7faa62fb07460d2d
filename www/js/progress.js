// Which tasks and questions of each lesson are done. docs/format.md describes what is stored.

const KEY = "zscope.progress";

/** What this tab has done, in case the store is blocked. @type {Record<string, string[]>} */
const own = {};

/** @returns {Record<string, string[]>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}").done ?? {};
  } catch {
    return {};
  }
}

/** @param {string} lesson */
export const done = (lesson) => [...new Set([...(stored()[lesson] ?? []), ...(own[lesson] ?? [])])];

/** Whether it could be stored. @param {string} lesson @param {string} part */
export function finish(lesson, part) {
  own[lesson] = [...done(lesson), part];
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: 1, done: { ...stored(), [lesson]: done(lesson) } }));
    return true;
  } catch {
    return false;
  }
}
