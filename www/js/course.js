// Fetches the list of lessons, and the text of the one that is being read.
import { fetchFile, onDemand } from "./fetching.js";

/** @typedef {import("../../build/zscope.js").Lesson} Lesson */
/** `file` has its text, and lies beside the list. In the offline file the text is in the list. @typedef {Lesson & { file?: string }} Listed */

/** @param {string} url */
const fetchJson = async (url) => (await fetchFile(url)).json();

/**
 * @param {string} url Of one language's list.
 * @returns {(id: string | undefined) => Promise<import("../../build/zscope.js").Course>}
 */
export function courseAt(url) {
  /** @type {() => Promise<Listed[]>} */
  const list = onDemand(() => fetchJson(url));

  /** @param {Listed} lesson */
  async function withText(lesson) {
    lesson.article ??= await fetchJson(new URL(lesson.file ?? "", url).href);
    return lesson;
  }

  return async (id) => {
    const lessons = (await list()).map((lesson) =>
      lesson.id === id ? withText(lesson) : { ...lesson, article: undefined },
    );
    return { lessons: await Promise.all(lessons) };
  };
}
