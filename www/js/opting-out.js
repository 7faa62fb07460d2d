// How a block opts out. A page and `zscope check` must agree on it.

export const isOff = (/** @type {string} */ text) => /^\s*# zscope: off/m.test(text);
export const isIsolated = (/** @type {string} */ text) => /^\s*# zscope: isolated/m.test(text);

/** A <z-scope> with one of these attributes has data of its own. */
export const ISOLATING = ["isolated", "lab", "task"];
