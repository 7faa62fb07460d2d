// What a block says of itself in a comment. A page and the command line must agree on it.

/** The words after each `# zscope:`. @param {string} text */
function directives(text) {
  const lines = [...text.matchAll(/^\s*#\s*zscope\s*[:：](.*)$/gim)];
  return lines.flatMap(([, words]) =>
    words
      .replace(/\s*=\s*/g, "=")
      .toLowerCase()
      .split(/[\s,;]+/),
  );
}

export const isOff = (/** @type {string} */ text) => directives(text).includes("off");
export const isOpen = (/** @type {string} */ text) => directives(text).includes("open");
export const isIsolated = (/** @type {string} */ text) => directives(text).includes("isolated");

/** For showing a block: that line is for zscope, and would only puzzle a reader. @param {string} text */
export const withoutIsolation = (text) => text.replace(/^# zscope: isolated\n/, "");

/** From `# zscope: level=structure`. @param {string} text */
export function levelOf(text) {
  const directive = directives(text).find((word) => word.startsWith("level="));
  return directive?.slice("level=".length).replace(/["']/g, "");
}

/** A <z-scope> with one of these attributes has data of its own. */
export const ISOLATING = ["isolated", "figure", "lab", "task"];
