import words from "built:words/obsidian";
import { translate } from "../js/words.js";

export const language = () => document.documentElement.lang || navigator.language;

/** @param {string} key @param {Record<string, string | number>} [values] */
export const say = (key, values) => translate(words, language(), key, values);
