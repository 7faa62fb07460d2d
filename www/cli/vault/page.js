// A note as a page of the vault's site: the tree of notes, and the note itself.
import css from "built:vault-css";
import { posix } from "node:path";
import { attributesOf, marksOf, parser, targetOf, tokenize } from "../../js/markdown-parser.js";
import { isNote, languageOfNote } from "../reading.js";
import { say } from "../say.js";
import { addressOf, resolveLink, slugOf } from "./links.js";

/** @typedef {import("../../js/markdown-parser.js").Token} Token */

/** No file of the vault is here, since those that start with a dot are not served. */
export const OWN_PATH = "/.zscope/";
/** @type {Record<string, string>} */
export const OWN_FILES = {
  "vault.css": css,
  "reload.js": `new EventSource("${OWN_PATH}changes").onmessage = () => location.reload();`,
};

const IMAGE = /\.(png|jpe?g|gif|svg|webp|avif)$/i;
const ELSEWHERE = /^([a-z][a-z\d+.-]*:|\/\/)/i;
const { escapeHtml } = parser.utils;

/** @param {string} name */
const titleOf = (name) => posix.basename(name).replace(/\.\w+$/, "");

/** @param {string[]} notes @param {string} folder With its slash. @param {string} current @returns {string} */
function tree(notes, folder, current) {
  const inside = notes.filter((note) => note.startsWith(folder));
  const parts = [...new Set(inside.map((note) => note.slice(folder.length).replace(/\/.*/s, "/")))];
  const isFolder = (/** @type {string} */ part) => part.endsWith("/");
  parts.sort(
    (a, b) => Number(isFolder(b)) - Number(isFolder(a)) || a.localeCompare(b, undefined, { numeric: true }),
  );
  const items = parts.map((part) => {
    const name = folder + part;
    if (!isFolder(part)) {
      return `<a href="${addressOf(name)}"${name === current ? ' aria-current="page"' : ""}>${escapeHtml(titleOf(name))}</a>`;
    }
    const summary = `<summary>${escapeHtml(part.slice(0, -1))}</summary>`;
    return `<details${current.startsWith(name) ? " open" : ""}>${summary}${tree(inside, name, current)}</details>`;
  });
  return `<ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>`;
}

/** @param {{ name: string, names: string[], language: string, body: string }} parts */
function page({ name, names, language, body }) {
  return `<!doctype html>
<html lang="${escapeHtml(language)}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(titleOf(name) || "zscope")}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${OWN_PATH}vault.css">
<script type="module" src="${OWN_PATH}embed.js" data-blocks="auto"></script>
<script type="module" src="${OWN_PATH}reload.js"></script>
<main>${body}</main>
<nav aria-label="${say(language, "cli.notes")}">${tree(names.filter(isNote), "", name)}</nav>
</html>`;
}

/** @param {Token} token @param {string} html */
function becomeHtml(token, html) {
  token.type = "html_inline";
  token.content = html;
}

/** @param {Token} token @param {(target: string) => string | undefined} resolve */
function wikiLink(token, resolve) {
  const { content } = token;
  const { target, label, isEmbed } = targetOf(token);
  const address = resolve(target);
  if (address === undefined) return `<span class="missing">${escapeHtml(content)}</span>`;
  if (!isEmbed || !IMAGE.test(target)) return `<a href="${address}">${escapeHtml(content)}</a>`;
  // In `![[a.png|300]]` the label is a width.
  const width = label?.match(/^(\d+)(x\d+)?$/)?.[1];
  return `<img src="${address}" alt="${escapeHtml(width ? target : content)}"${width ? ` width="${width}"` : ""}>`;
}

/** @param {Token} token @param {(target: string) => string | undefined} resolve */
function linkInline(token, resolve) {
  if (token.type === "wiki") return becomeHtml(token, wikiLink(token, resolve));
  const attribute = token.type === "image" ? "src" : "href";
  const target = attributesOf(token)[attribute];
  if (target !== undefined && !ELSEWHERE.test(target)) {
    token.attrSet(attribute, resolve(parser.normalizeLinkText(target)) ?? target);
  }
}

/** The page has no raw HTML, so what opts a block out goes on an element round it. @param {Token} token */
function blockHtml(token) {
  const { isOff, isIsolated } = marksOf(token);
  if (token.type === "scope") {
    const attributes = Object.entries(attributesOf(token)).map(
      ([name, value]) => ` ${name}="${escapeHtml(value)}"`,
    );
    return `<z-scope${attributes.join("")}>${escapeHtml(token.content)}</z-scope>`;
  }
  const html = parser.renderer.render([token], parser.options, {});
  return isOff || isIsolated ? `<div data-zscope="${isOff ? "off" : "isolated"}">${html}</div>` : html;
}

/** @param {string} source @param {string} name @param {string[]} names @param {string | undefined} chosen The language. */
export function notePage(source, name, names, chosen) {
  const tokens = tokenize(source, { isAuto: true });
  const resolve = (/** @type {string} */ target) => resolveLink(target, name, names);
  /** @type {Map<string, number>} */
  const slugs = new Map();
  tokens.forEach((token, index) => {
    if (token.type === "heading_open") {
      const slug = slugOf((tokens[index + 1].children ?? []).map((part) => part.content).join(""));
      const repeats = slugs.get(slug) ?? 0;
      slugs.set(slug, repeats + 1);
      token.attrSet("id", repeats > 0 ? `${slug}-${repeats}` : slug);
    } else if (token.meta?.isAuto) {
      becomeHtml(token, blockHtml(token));
    }
    token.children?.forEach((child) => linkInline(child, resolve));
  });

  const heading = tokens[0]?.tag === "h1" ? "" : `<h1>${escapeHtml(titleOf(name))}</h1>`;
  const language = chosen ?? languageOfNote(source);
  return page({ name, names, language, body: heading + parser.renderer.render(tokens, parser.options, {}) });
}

/** @param {string} message @param {string[]} names @param {string} language */
export const messagePage = (message, names, language) =>
  page({ name: "", names, language, body: `<p role="alert">${escapeHtml(message)}</p>` });
