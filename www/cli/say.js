import words from "built:words/cli";
import { translate } from "../js/words.js";

/** @param {string} language @param {string} key @param {Record<string, string | number>} [values] */
export const say = (language, key, values) => translate(words, language, key, values);
