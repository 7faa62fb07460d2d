// Makes one file of all that a lab needs. www/js/lab-files.js reads it.
import { labPieces } from "./split.js";

const LANGUAGES = /** @type {const} */ (["en", "zh"]);
const CUSTOM_SECTION = 0;

/** @typedef {Record<"en" | "zh", string>} Words The lines of the translation files. */

/** With its length before it, in LEB128. @param {Buffer} bytes */
function sized(bytes) {
  const length = [];
  let rest = bytes.length;
  for (; rest >= 0x80; rest >>= 7) length.push((rest & 0x7f) | 0x80);
  return Buffer.concat([Buffer.from([...length, rest]), bytes]);
}

/** @param {{ name: string, content: Buffer }} section */
function customSection({ name, content }) {
  const payload = Buffer.concat([sized(Buffer.from(name)), content]);
  return Buffer.concat([Buffer.of(CUSTOM_SECTION), sized(payload)]);
}

/** @param {string} text @param {(key: string) => boolean} isWanted */
function linesWhere(text, isWanted) {
  return text
    .split("\n")
    .filter((line) => isWanted(line.split(" = ")[0]))
    .join("\n");
}

/**
 * A text goes with the code that holds its key. Returns the labs' files, and the words that are left for the page.
 * @param {Buffer} mainWasm
 * @param {Words} words
 */
export function packLabs(mainWasm, words) {
  /** @type {Set<string>} */
  const taken = new Set();
  const files = labPieces().map(({ name, own, shared }) => {
    const code = Buffer.concat([own, ...shared.map(customSection)]);
    const texts = LANGUAGES.map((language) => {
      const lines = linesWhere(words[language], (key) => code.includes(key) && !mainWasm.includes(key));
      lines.split("\n").forEach((line) => taken.add(line.split(" = ")[0]));
      return { name: language, content: Buffer.from(lines) };
    });
    return { name: `${name}.wasm`, content: Buffer.concat([code, ...texts.map(customSection)]) };
  });
  const [en, zh] = LANGUAGES.map((language) => linesWhere(words[language], (key) => !taken.has(key)));
  return { files, pageWords: { en, zh } };
}
