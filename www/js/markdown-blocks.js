// Rules for markdown-it that are about code blocks: Hugo's shortcodes, and the ways to opt a block out.
import { isIsolated, isOff } from "./directives.js";

const OPENING = /^\{\{[<%]\s*([\w-]+)\s*(.*?)\s*[>%]\}\}\s*$/;
const NAMES_CODE = /highlight|code|cli|redis|terminal|console/i;
const HAS_PROMPT = /^\s*(\S*:\d+|redis)?> ?[A-Z]{3,}\b/m;
const HOLDS_BLOCKS = /^\s*(```|~~~|\{\{[<%])/m;
const MOST_LINES = 2000;
const TAG = /<(\/?)([a-z][\w-]*)((?:\s[^<>]*)?)>/gi;
const MARK = /data-zscope\s*=\s*["']?(off|isolated)/i;

/**
 * In auto mode, code between `{{< highlight bash >}}` and `{{< /highlight >}}`, or the like, is a fence.
 * @type {Parameters<import("markdown-it").MarkdownIt["block"]["ruler"]["before"]>[2]}
 */
export function shortcode(state, line, endLine, isProbe) {
  /** @param {number} nth */
  const lineAt = (nth) => state.src.slice(state.bMarks[nth] + state.tShift[nth], state.eMarks[nth]);
  const [, name, parameters] = lineAt(line).match(OPENING) ?? [];
  if (!name || !state.env.isAuto) return false;

  const closing = new RegExp(String.raw`\{\{[<%]\s*/\s*${name}\s*[>%]\}\}`);
  const limit = Math.min(endLine, line + MOST_LINES);
  let last = line + 1;
  while (last < limit && !closing.test(lineAt(last)) && !HOLDS_BLOCKS.test(lineAt(last))) last++;
  if (last >= limit || !closing.test(lineAt(last))) return false;
  const content = state.getLines(line + 1, last + 1, state.blkIndent, true).split(closing)[0];
  if (!NAMES_CODE.test(name) && !HAS_PROMPT.test(content)) return false;
  if (isProbe) return true;

  const token = state.push("fence", "code", 0);
  token.info = name.includes("redis") ? "redis" : (parameters.match(/^"?([\w-]+)"?(\s|$)/)?.[1] ?? "");
  token.content = content;
  state.line = last + 1;
  token.map = [line, state.line];
  return true;
}

/**
 * Gives each block a `meta` that says whether it has opted out, by a comment or by an element round it.
 * @type {Parameters<import("markdown-it").MarkdownIt["core"]["ruler"]["after"]>[2]}
 */
export function markBlocks({ tokens, env }) {
  /** The open elements from the outermost one with a mark. @type {{ name: string, mark?: string }[]} */
  const open = [];
  for (const token of tokens) {
    if (token.type === "inline") {
      followTags(token.content.replace(/`[^`]*`/g, ""), open);
    } else if (["fence", "code_block", "scope"].includes(token.type)) {
      const own = token.info.match(MARK)?.[1] ?? token.attrGet("data-zscope");
      const marks = [own, ...open.map(({ mark }) => mark)];
      token.meta = {
        isAuto: env.isAuto,
        isOff: marks.includes("off") || isOff(token.content),
        isIsolated: marks.includes("isolated") || isIsolated(token.content),
      };
    }
  }
}

/** @param {string} text @param {{ name: string, mark?: string }[]} open */
function followTags(text, open) {
  for (const [, slash, tag, attributes] of text.matchAll(TAG)) {
    const name = tag.toLowerCase();
    const mark = attributes.match(MARK)?.[1].toLowerCase();
    const place = open.findLastIndex((element) => element.name === name);
    if (slash && place >= 0) open.length = place;
    else if (!slash && (mark || open.length > 0)) open.push({ name, mark });
  }
}
