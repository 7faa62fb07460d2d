// The address of a link that ties words to a figure, such as `#zscope:shape=ana&step=3`. docs/embedding.md has its parts.

/** @typedef {{ shape?: string, tone?: string, step?: string, level?: string, figure?: string }} Tie */

/** Gitea and GitHub put `user-content-` before every anchor. */
const TIE = /#(?:user-content-)?zscope(?::|%3A)(.*)$/i;

export const TONES = ["visited", "new", "removed", "result"];

/** @param {string} address @returns {Tie | undefined} */
export function readTie(address) {
  const query = address.match(TIE)?.[1];
  // A plus sign is itself, as in `+inf`.
  return query === undefined
    ? undefined
    : Object.fromEntries(new URLSearchParams(query.replaceAll("+", "%2B")));
}

/**
 * The figure before the link, unless it asks for the next one or there is none.
 * @template T
 * @param {Tie} tie
 * @param {T | undefined} previous
 * @param {T | undefined} next
 */
export const figureFor = (tie, previous, next) => (tie.figure === "next" ? next : (previous ?? next));
