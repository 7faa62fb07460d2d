// markdown-it, set up for lessons and notes. Raw HTML stays text, but for <z-scope>, and Obsidian's
// additions read sensibly.
import MarkdownIt from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { markBlocks, shortcode } from "./markdown-blocks.js";

const OPENING_TAG = /<z-scope((?:\s+[a-z-]+(?:="[^"]*"|='[^']*'|=[^\s"'>]+)?)*)\s*>/g;
const SCOPE = new RegExp(`^${OPENING_TAG.source}([^]*?)</z-scope>`);
const ATTRIBUTE = /([a-z-]+)(?:="([^"]*)"|='([^']*)'|=(\S+))?/g;
const FORBIDDEN_ATTRIBUTE = /^(on|style$|class$|id$)/;
const WIKI_LINK = /^!?\[\[([^\]|\n]+)(?:\|([^\]\n]+))?\]\]/;
const CALLOUT = /^\[!(\w+)\][+-]? *(.*)\n?/;
const FRONT_MATTER = /^---[ \t]*\n(?:[\w-]+:[^]*?\n)?---[ \t]*(?=\n|$)/;
const MAX_SCOPE_LENGTH = 100_000;
const MAX_WIKI_LINK_LENGTH = 300;

// CommonMark alone misses emphasis that ends in Chinese punctuation.
export const parser = new MarkdownIt({ linkify: true }).use(cjkFriendly);

/** @param {string} text */
const decodeEntities = (text) => text.replace(/&#?\w+;/g, parser.utils.unescapeAll);

/** @param {string} text */
const countLines = (text) => text.split("\n").length;

parser.block.ruler.before(
  "fence",
  "scope",
  (state, line, _, isProbe) => {
    const start = state.bMarks[line] + state.tShift[line];
    if (!state.src.startsWith("<z-scope", start)) return false;
    const found = state.src.slice(start, start + MAX_SCOPE_LENGTH).match(SCOPE);
    if (!found) return false;
    if (isProbe) return true;

    const [whole, attributes, commands] = found;
    const token = state.push("scope", "z-scope", 0);
    token.attrs = [...attributes.matchAll(ATTRIBUTE)]
      .filter(([, name]) => !FORBIDDEN_ATTRIBUTE.test(name))
      .map(([, name, double, single, bare]) => [name, decodeEntities(double ?? single ?? bare ?? "")]);
    token.content = decodeEntities(commands);
    state.line = line + countLines(whole);
    // As for a fence, the map starts on the line before the text.
    token.map = [line + countLines(attributes) - 2, state.line];
    return true;
  },
  { alt: ["paragraph"] },
);

parser.block.ruler.before("fence", "shortcode", shortcode, { alt: ["paragraph"] });
parser.core.ruler.after("block", "marks", markBlocks);

parser.inline.ruler.before("link", "wiki", (state, isProbe) => {
  const found = state.src.slice(state.pos, state.pos + MAX_WIKI_LINK_LENGTH).match(WIKI_LINK);
  if (!found) return false;
  const [whole, target, label] = found;
  if (!isProbe) {
    const token = state.push("wiki", "", 0);
    token.content = label ?? target.replace("#", " › ");
    token.meta = { target: target.replace(/\\$/, "").trim(), label, isEmbed: whole.startsWith("!") };
  }
  state.pos += whole.length;
  return true;
});

parser.core.ruler.after("block", "callout", ({ tokens }) => {
  tokens.forEach((token, index) => {
    const text = token.type === "blockquote_open" && tokens[index + 2];
    if (!text || !CALLOUT.test(text.content)) return;
    token.attrSet("class", "callout");
    text.content = text.content.replace(CALLOUT, (_, kind, title) => `**${title.trim() || kind}**  \n`);
  });
});

/** @param {string} source @param {{ isAuto: boolean }} options */
export function tokenize(source, options) {
  const plain = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  // Front matter becomes blank lines, so that line numbers hold.
  const body = plain.replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, ""));
  return parser.parse(body, { ...options });
}

/** A teacher's note without its hidden cases and withheld solutions. @param {string} source */
export function studentsCopy(source) {
  return source.replace(OPENING_TAG, (tag, /** @type {string} */ attributes) => {
    const names = [...attributes.matchAll(ATTRIBUTE)].map(([, name]) => name);
    const secrets = names.includes("withhold") ? ["hidden-cases", "solution"] : ["hidden-cases"];
    const kept = attributes.replace(ATTRIBUTE, (whole, name) => (secrets.includes(name) ? "" : whole));
    return `<z-scope${kept}>`;
  });
}

/** @typedef {ReturnType<typeof tokenize>[number]} Token */

/** @param {Token} token */
export function attributesOf(token) {
  return Object.fromEntries((token.attrs ?? []).map(([name, value]) => [name, String(value)]));
}

/** A fence's language, in lower case. @param {Token} token */
export const languageOf = (token) => token.info.match(/[\w-]+/)?.[0].toLowerCase() ?? "";

/** Of a code block or a <z-scope>. @param {Token} token */
export const marksOf = (token) =>
  /** @type {{ isAuto: boolean, isOff: boolean, isIsolated: boolean }} */ (token.meta);

/** Of a wiki link. @param {Token} token */
export const targetOf = (token) =>
  /** @type {{ target: string, label?: string, isEmbed: boolean }} */ (token.meta);
