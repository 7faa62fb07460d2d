// A lesson or a note as a tree of plain data, which src/ui/lessons shows.
import { withoutIsolation } from "./directives.js";
import { attributesOf, languageOf, marksOf, tokenize } from "./markdown-parser.js";

export { studentsCopy } from "./markdown-parser.js";

/** @typedef {import("../../build/zscope.js").Markup} Markup */
/** @typedef {Extract<Markup, { kind: "element" }>} MarkupElement */
/** @typedef {import("./markdown-parser.js").Token} Token */

const TICK_BOX = /^\[([ xX])\] /;

/** @param {string} text @returns {Markup} */
const textNode = (text) => ({ kind: "text", text });

/**
 * @param {string} tag
 * @param {Markup[]} children
 * @param {Record<string, string>} attributes
 * @returns {MarkupElement}
 */
const element = (tag, children = [], attributes = {}) => ({ kind: "element", tag, attributes, children });

/** @param {Markup} node @returns {string} */
export function textOf(node) {
  if (node.kind === "text") return node.text;
  return "children" in node ? node.children.map(textOf).join("") : "";
}

/** @param {Token} token @returns {Markup[]} */
function codeBlock(token) {
  const text = token.content;
  const code = element("pre", [element("code", [textNode(withoutIsolation(text))])], { tabindex: "0" });
  const isGuess = languageOf(token) !== "redis";
  const { isAuto, isOff, isIsolated } = marksOf(token);
  if (isOff || (isGuess && !isAuto)) return [code];
  /** @type {Record<string, string>} */
  const attributes = isIsolated ? { isolated: "" } : {};
  return [code, { kind: "widget", attributes, commands: text, followsBlock: true, isGuess, isAuto }];
}

/** A token that has no closing one. @param {Token} token @returns {Markup[]} */
function leaf(token) {
  switch (token.type) {
    case "inline":
      return toTree(token.children ?? []);
    case "fence":
    case "code_block":
      return codeBlock(token);
    case "scope": {
      const commands = token.content.trim();
      return [
        {
          kind: "widget",
          attributes: attributesOf(token),
          commands,
          followsBlock: false,
          isGuess: false,
          isAuto: false,
        },
      ];
    }
    case "image":
      return [{ kind: "image", source: attributesOf(token).src, description: token.content }];
    case "wiki":
      return [element("span", [textNode(token.content)], { class: "wiki" })];
    case "code_inline":
      return [element("code", [textNode(token.content)])];
    case "softbreak":
      return [textNode("\n")];
    case "hardbreak":
    case "hr":
      return [element(token.tag)];
    default:
      return token.content ? [textNode(token.content)] : [];
  }
}

/** @param {Token} opening @param {Markup[]} children @returns {Markup[]} */
function branch(opening, children) {
  // The paragraphs of a tight list.
  if (opening.hidden) return children;
  const { style, ...attributes } = attributesOf(opening);
  if (opening.tag === "a") return [{ kind: "link", target: attributes.href, children }];
  // A content security policy may forbid `style`, by which a table's cells are aligned.
  if (style) attributes.align = style.replace("text-align:", "");
  if (opening.tag === "table") attributes.tabindex = "0";
  return [element(opening.tag, children, attributes)];
}

/** @param {Token[]} tokens */
function toTree(tokens) {
  /** @type {{ opening: Token, siblings: Markup[] }[]} */
  const unclosed = [];
  /** @type {Markup[]} */
  let nodes = [];
  for (const token of tokens) {
    if (token.nesting > 0) {
      unclosed.push({ opening: token, siblings: nodes });
      nodes = [];
      continue;
    }
    const parent = token.nesting < 0 ? unclosed.pop() : undefined;
    const added = parent ? branch(parent.opening, nodes) : leaf(token);
    nodes = parent?.siblings ?? nodes;
    for (const node of added) nodes.push(node);
  }
  return nodes;
}

/** An item of a task list, without its box. @param {Markup} item */
function readTick(item) {
  if (item.kind !== "element" || item.tag !== "li") return undefined;
  // In a list with blank lines, each item is a paragraph.
  const [only] = item.children;
  const isLoose = item.children.length === 1 && only.kind === "element" && only.tag === "p";
  const [first, ...rest] = isLoose ? only.children : item.children;
  const box = first?.kind === "text" ? first.text.match(TICK_BOX) : null;
  if (!box) return undefined;
  return { isTicked: box[1] !== " ", children: [textNode(textOf(first).slice(box[0].length)), ...rest] };
}

/**
 * A question is a line that ends in a question mark, a task list with the right answers ticked, and a plain
 * quotation that explains. Anything less is someone's checklist.
 * @param {Markup | undefined} prompt
 * @param {Markup} list
 * @param {Markup | undefined} quotation
 * @returns {Markup | undefined}
 */
function readQuestion(prompt, list, quotation) {
  if (!prompt || !/[?？]\s*$/.test(textOf(prompt))) return undefined;
  if (list.kind !== "element" || list.tag !== "ul") return undefined;
  if (quotation?.kind !== "element" || quotation.tag !== "blockquote" || quotation.attributes.class) {
    return undefined;
  }
  const items = list.children.flatMap((item) => readTick(item) ?? []);
  const isChoice = items.length === list.children.length && items.length > 1;
  const right = items.flatMap((item, nth) => (item.isTicked ? [nth] : []));
  if (!isChoice || right.length === 0) return undefined;
  return {
    kind: "question",
    answers: items.map((item) => item.children),
    right,
    explanation: quotation.children,
  };
}

/** @param {Markup[]} nodes @returns {Markup[]} */
function withTaskLists(nodes) {
  /** @type {Markup[]} */
  const result = [];
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    const question = readQuestion(nodes[index - 1], node, nodes[index + 1]);
    const tick = readTick(node);
    if (question) {
      result.push(question);
      // The quotation has gone into the question.
      index++;
    } else if (tick) {
      const box = textNode(tick.isTicked ? "☑ " : "☐ ");
      result.push(element("li", [box, ...withTaskLists(tick.children)], { class: "ticked" }));
    } else {
      result.push(node.kind === "element" ? { ...node, children: withTaskLists(node.children) } : node);
    }
  }
  return result;
}

/**
 * @param {string} source
 * @param {{ isAuto: boolean }} options A note is read in auto mode, and a lesson is not.
 * @returns {import("../../build/zscope.js").Article}
 */
export function parse(source, options) {
  return { body: withTaskLists(toTree(tokenize(source, options))) };
}
