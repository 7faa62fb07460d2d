// Words for what is said without the wasm. src/words.rs gives the format of a text.

/** @typedef {Record<"en" | "zh", Record<string, string>>} Words */

/**
 * @param {Words} words
 * @param {string} language A tag such as `zh-CN`.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function translate(words, language, key, values = {}) {
  const text = words[/^zh/i.test(language) ? "zh" : "en"][key];
  return text.replace(/\{(\w+)(?::(\w+)\/(\w+))?\}/g, (_, name, one, many) => {
    if (one === undefined) return String(values[name]);
    return values[name] === 1 ? one : many;
  });
}
