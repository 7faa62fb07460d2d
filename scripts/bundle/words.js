// The translation files, for the scripts and for the wasm. src/words.rs gives their format.
import { readFileSync, readdirSync } from "node:fs";

/** These are built into the scripts or the wasm, in both languages. */
const BUILT_IN = /^(cli|console|lesson-page|notes|obsidian|startup)\.txt$/;

/** @param {string} language @param {string} file */
export function readWords(language, file) {
  const text = readFileSync(`www/translations/${language}/${file}.txt`, "utf8");
  return Object.fromEntries([...text.matchAll(/^([\w.-]+) = (.*)$/gm)].map(([, key, words]) => [key, words]));
}

/** All the other files of a language as one text, which the page fetches. @param {string} language */
export function fetchedWords(language) {
  const folder = `www/translations/${language}`;
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const fetched = names.filter((name) => name.endsWith(".txt") && !BUILT_IN.test(name));
  const text = fetched.map((name) => readFileSync(`${folder}/${name}`, "utf8")).join("\n");
  return text.replace(/^(#.*)?\n/gm, "");
}
