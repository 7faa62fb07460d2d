// Markdown for lessons and notes. Raw HTML stays text, but for <z-scope>. Obsidian's additions read sensibly.
import MarkdownIt from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";

const SCOPE = /^<z-scope((?:\s+[a-z-]+(?:="[^"]*"|='[^']*'|=[^\s"'>]+)?)*)\s*>([^]*?)<\/z-scope>/;

// CommonMark alone misses emphasis that ends in Chinese punctuation.
const parser = new MarkdownIt({ linkify: true }).use(cjkFriendly);
const { escapeHtml, unescapeAll } = parser.utils;

parser.block.ruler.before("fence", "scope", (state, line, _, isProbe) => {
  const start = state.bMarks[line] + state.tShift[line];
  const found = state.src.startsWith("<z-scope", start) && state.src.slice(start, start + 100_000).match(SCOPE);
  if (!found || isProbe) return !!found;
  const entities = (/** @type {string} */ text) => text.replace(/&#?\w+;/g, unescapeAll);
  const token = state.push("scope", "z-scope", 0);
  const attributes = [...found[1].matchAll(/([a-z-]+)(?:="([^"]*)"|='([^']*)'|=(\S+))?/g)].filter(([, name]) => !/^(on|style$|class$|id$)/.test(name));
  token.attrs = attributes.map(([, name, ...values]) => [name, entities(values.find((value) => value !== undefined) ?? "")]);
  state.line = line + found[0].split("\n").length;
  [token.content, token.map] = [entities(found[2]), [line + found[1].split("\n").length - 2, state.line]];
  return true;
}, { alt: ["paragraph"] });

parser.inline.ruler.before("link", "wiki", (state, isProbe) => {
  const found = state.src.slice(state.pos, state.pos + 300).match(/^!?\[\[([^\]|\n]+)(?:\|([^\]\n]+))?\]\]/);
  if (found && !isProbe) state.push("wiki", "", 0).content = found[2] ?? found[1].replace("#", " › ");
  state.pos += found ? found[0].length : 0;
  return !!found;
});

parser.core.ruler.after("block", "callout", ({ tokens }) => {
  tokens.forEach((token, index) => {
    const text = token.type === "blockquote_open" && tokens[index + 2];
    if (!text || !/^\[!\w+\]/.test(text.content)) return;
    token.attrSet("class", "callout");
    text.content = text.content.replace(/^\[!(\w+)\][+-]? *(.*)\n?/, (_, kind, title) => `**${title.trim() || kind}**  \n`);
  });
});

Object.assign(parser.renderer.rules, /** @type {typeof parser.renderer.rules} */ ({
  scope: (tokens, index, _options, _env, renderer) => `<z-scope${renderer.renderAttrs(tokens[index])}>${escapeHtml(tokens[index].content.trim())}</z-scope>\n`,
  wiki: (tokens, index) => `<span class="wiki">${escapeHtml(tokens[index].content)}</span>`,
  // Nothing is fetched until the reader asks.
  image: (tokens, index) => `<span class="image" data-source="${escapeHtml(String(tokens[index].attrGet("src")))}">${escapeHtml(tokens[index].content)}</span>`,
}));

/** Front matter becomes blank lines, so that line numbers hold. @param {string} source */
function body(source) {
  return source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n").replace(/^---[ \t]*\n(?:[\w-]+:[^]*?\n)?---[ \t]*(?=\n|$)/, (matter) => matter.replace(/[^\n]/g, ""));
}

/** @param {string} source */
export const render = (source) => parser.render(body(source));

/**
 * The fenced blocks and the <z-scope>s. `line` is the one before a block's text.
 * @param {string} source
 * @returns {{ language: string, text: string, line: number, attributes: Record<string, string> }[]}
 */
export function blocks(source) {
  return parser.parse(body(source), {}).filter((token) => ["fence", "scope"].includes(token.type)).map((token) => ({
    language: token.type === "scope" ? "redis" : (token.info.match(/[\w-]+/)?.[0].toLowerCase() ?? ""),
    text: token.content,
    line: (token.map?.[0] ?? 0) + 1,
    attributes: Object.fromEntries(token.attrs?.map(([name, value]) => [name, String(value)]) ?? []),
  }));
}
