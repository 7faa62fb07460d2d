// Each lesson as a page of its own, which reads without scripts. www/js/lesson-page.js brings it alive.
import { ISOLATING, levelOf, withoutIsolation } from "../../www/js/directives.js";
import { textOf } from "../../www/js/markdown.js";
import { parser } from "../../www/js/markdown-parser.js";
import { readWords } from "./words.js";

/** @typedef {import("./course.js").Lesson} Lesson */
/** @typedef {import("../../build/zscope.js").Markup} Markup */
/** @typedef {import("../../build/zscope.js").Block} Block */
/**
 * @typedef {object} Site
 * @property {string} css Its name in dist/, as is the script's.
 * @property {string} script
 * @property {string} icon The tag.
 * @property {(block: Block, language: string, isDark: boolean) => string} draw
 */

const TAGS = { en: "en", zh: "zh-Hans" };
const LANGUAGE_NAMES = { en: "English", zh: "中文" };
const EMPTY_TAGS = ["br", "hr"];
/** A figure is drawn while the page's pictures so far are under this. Each is there twice, light and dark. */
const PICTURES_LENGTH = 120_000;

const escaped = parser.utils.escapeHtml;

/** @param {Record<string, string>} attributes */
const attributeList = (attributes) =>
  Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${escaped(value)}"`)
    .join("");

/** @param {string} route @param {string} language */
const inPlayground = (route, language) => `../../index.html?lang=${language}${route}`;

/** Writes one lesson's body. It keeps what later figures need to know of earlier ones. */
class BodyWriter {
  /** @type {string[]} */
  earlier = [];
  picturesLength = 0;

  /** @param {Site} site @param {"en" | "zh"} language */
  constructor(site, language) {
    this.site = site;
    this.language = language;
    this.words = readWords(language, "lesson-page");
  }

  /** @param {Markup[]} nodes @returns {string} */
  all(nodes) {
    // A code block goes into the figure that follows it.
    const isInFigure = (/** @type {Markup | undefined} */ next) =>
      next?.kind === "widget" && next.followsBlock;
    return nodes.map((node, nth) => (isInFigure(nodes[nth + 1]) ? "" : this.one(node))).join("");
  }

  /** @param {Markup} node @returns {string} */
  one(node) {
    switch (node.kind) {
      case "text":
        return escaped(node.text);
      case "element": {
        const opening = `<${node.tag}${attributeList(node.attributes)}>`;
        return EMPTY_TAGS.includes(node.tag) ? opening : `${opening}${this.all(node.children)}</${node.tag}>`;
      }
      case "link":
        return `<a href="${escaped(this.address(node.target))}">${this.all(node.children)}</a>`;
      case "image":
        return `<img${attributeList({ src: node.source, alt: node.description })}>`;
      case "widget":
        return this.figure(node);
      case "question":
        return this.question(node);
    }
  }

  /** @param {string} target */
  address(target) {
    if (target.startsWith("#/lesson/")) return `${target.replace("#/lesson/", "")}.html`;
    return target.startsWith("#/") ? inPlayground(target, this.language) : target;
  }

  /** @param {Extract<Markup, { kind: "widget" }>} widget */
  figure({ attributes, commands, followsBlock }) {
    const sharesData = !ISOLATING.some((name) => name in attributes);
    const level = levelOf(commands);
    const block = {
      attributes: { ...(level && { level }), ...attributes },
      earlier: sharesData ? [...this.earlier] : [],
      commands,
    };
    if (sharesData) this.earlier.push(attributes.setup ?? "", commands);
    const stills = "task" in attributes ? "" : this.stills(block);
    const mark = sharesData ? "" : ' data-zscope="isolated"';
    const content = followsBlock
      ? `<pre tabindex="0"${mark}><code class="language-redis">${escaped(withoutIsolation(commands))}</code></pre>${stills}`
      : `${stills}<z-scope${attributeList(attributes)}>${escaped(commands)}</z-scope>`;
    return `<div class="figure">${content}</div>`;
  }

  /** @param {Block} block */
  stills(block) {
    if (this.picturesLength > PICTURES_LENGTH) return "";
    const [light, dark] = [false, true].map((isDark) => this.site.draw(block, this.language, isDark));
    this.picturesLength += light.length + dark.length;
    return `<div class="stills">${light}${dark}</div>`;
  }

  /** As a docs site would render it, but with the answer folded away. @param {Extract<Markup, { kind: "question" }>} question */
  question({ answers, right, explanation }) {
    const items = answers.map((answer, nth) => {
      return `<li><input type="checkbox" hidden${right.includes(nth) ? " checked" : ""}>${this.all(answer)}</li>`;
    });
    const rightAnswers = right
      .map((nth) => `<p data-zscope="off"><b>${this.all(answers[nth])}</b></p>`)
      .join("");
    const folded = `<summary>${this.words["lesson_page.answer"]}</summary>${rightAnswers}${this.all(explanation)}`;
    return `<ul>${items.join("")}</ul><blockquote><details>${folded}</details></blockquote>`;
  }
}

/**
 * @param {Lesson[]} lessons
 * @param {number} place Of the one to write.
 * @param {"en" | "zh"} language
 * @param {Site} site
 */
export function lessonPage(lessons, place, language, site) {
  const { id, title, article } = lessons[place];
  const writer = new BodyWriter(site, language);
  const other = language === "en" ? "zh" : "en";
  const opening = article.body.find((node) => node.kind === "element" && node.tag === "p");
  const contents = `<a href="${writer.address("#/lesson")}">${writer.words["lesson_page.all"]}</a>`;
  /** @param {Lesson | undefined} lesson @param {(title: string) => string} label */
  const turn = (lesson, label) =>
    lesson ? `<a href="${lesson.id}.html">${escaped(label(lesson.title))}</a>` : contents;
  return `<!doctype html>
<html lang="${TAGS[language]}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escaped(title)} · zscope</title>
<meta name="description" content="${escaped(opening ? textOf(opening) : title)}">
<link rel="alternate" hreflang="${TAGS[other]}" href="../${other}/${id}.html">
${site.icon}
<link rel="stylesheet" href="../../${site.css}">
<script type="module" src="../../${site.script}"></script>
</head>
<body class="lesson-page">
<div class="zscope">
<header>
<a class="home" href="${writer.address("#/play")}">zscope</a>
<nav>${contents}</nav>
<a href="${inPlayground(`#/lesson/${id}`, language)}">${writer.words["lesson_page.in_playground"]}</a>
<a lang="${TAGS[other]}" href="../${other}/${id}.html">${LANGUAGE_NAMES[other]}</a>
</header>
<main class="course">
<article id="${id}">
${writer.all(article.body)}
<div class="turn">${turn(lessons[place - 1], (title) => `← ${title}`)}${turn(lessons[place + 1], (title) => `${title} →`)}</div>
</article>
</main>
</div>
</body>
</html>
`;
}
