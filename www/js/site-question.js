// A question as a docs site has rendered it: a list with ticks, and then a quotation.

/** @typedef {import("../../build/zscope.js").Markup} Markup */

/** Where the site knows no task lists, the box is still text. */
const TICK_BOX = /^\s*\[([ xX])\] /;
/** After the mark may come the sign of a heading's anchor. */
const ASKS = /[?？][\s#¶§🔗\u200b]*$/u;
/** Others give way to their contents. */
const KEPT_TAGS = ["p", "code", "pre", "b", "strong", "i", "em", "br", "ul", "ol", "li", "sub", "sup"];

/** @param {Node} node @returns {Markup[]} */
function markupOf(node) {
  if (node instanceof Text) return [{ kind: "text", text: node.data }];
  if (!(node instanceof Element) || node.matches('summary, [data-zscope="off"]')) return [];
  const children = [...node.childNodes].flatMap(markupOf);
  const tag = node.localName;
  if (node instanceof HTMLAnchorElement)
    return [{ kind: "element", tag, attributes: { href: node.href }, children }];
  return KEPT_TAGS.includes(tag) ? [{ kind: "element", tag, attributes: {}, children }] : children;
}

/** @param {Element} item */
function readAnswer(item) {
  const [first, ...rest] = [...(item.querySelector("p") ?? item).childNodes].flatMap(markupOf);
  const box = item.querySelector("input");
  if (box && first) return { isTicked: box.checked, children: [first, ...rest] };
  const written = first?.kind === "text" ? first.text.match(TICK_BOX) : null;
  if (!written) return undefined;
  /** @type {Markup} */
  const start = { kind: "text", text: written.input?.slice(written[0].length) ?? "" };
  return { isTicked: written[1] !== " ", children: [start, ...rest] };
}

/**
 * By the rules of markdown.js. Anything less is someone's checklist.
 * @param {{ list: Element, quotation: Element }} parts
 * @returns {import("../../build/zscope.js").QuestionMarkup | undefined}
 */
export function readQuestion({ list, quotation }) {
  const answers = [...list.children].flatMap((item) => readAnswer(item) ?? []);
  const right = answers.flatMap(({ isTicked }, nth) => (isTicked ? [nth] : []));
  const isChoice = answers.length === list.children.length && answers.length > 1 && right.length > 0;
  if (!isChoice || !ASKS.test(list.previousElementSibling?.textContent ?? "")) return undefined;
  const explanation = [...quotation.childNodes].flatMap(markupOf);
  return { answers: answers.map(({ children }) => children), right, explanation };
}
