// The list of lessons, a lesson, and a note of the reader's own.
import { upgradeBlocks } from "./blocks.js";
import { button, make, notify } from "./dom.js";
import { ZScope } from "./element.js";
import { render } from "./markdown.js";
import * as progress from "./progress.js";
import { say } from "./runtime.js";

const MAX_NOTE_BYTES = 1 << 20;
/** Notes often fence Redis as a shell's text, or as nothing. */
const OTHER_BLOCKS = "pre > code:is(:not([class]), .language-bash, .language-sh, .language-shell, .language-console, .language-text)";
/** A longer note loads its widgets as they come into view. */
const MAX_EAGER_WIDGETS = 12;

let [note, latest] = ["", 0];

/** @param {HTMLElement} main @param {string} route @param {string} language */
export async function show(main, route, language) {
  const turn = ++latest;
  const { default: all } = await (language.startsWith("zh") ? import("built:lessons/zh") : import("built:lessons/en"));
  if (turn !== latest) return;
  /** @type {Record<string, string>} */
  const lessons = JSON.parse(all);
  const id = route.match(/lesson\/([^/?]+)/)?.[1] ?? "";
  const source = id === "note" ? note : Object.hasOwn(lessons, id) && lessons[id];
  main.replaceChildren(source ? article(id, source, lessons, language) : contents(lessons, language, !!id && id !== "note"));
  main.scrollTo(0, 0);
  upgradeBlocks(main, id === "note" ? OTHER_BLOCKS : undefined);
  // So that a lesson prints with all of its pictures.
  [...main.querySelectorAll("z-scope")].slice(0, MAX_EAGER_WIDGETS).forEach((element) => element instanceof ZScope && element.load());
}

const title = (/** @type {string} */ source) => source.match(/^# (.*)/)?.[1] ?? "";

/** @param {Record<string, string>} lessons @param {string} language @param {boolean} isUnknown */
function contents(lessons, language, isUnknown) {
  const items = Object.entries(lessons).map(([id, source]) => {
    const [done, all] = [progress.done(id).length, 1 + (source.match(/^- \[x\]/gm)?.length ?? 0)];
    const state = make("small", { className: done >= all ? "solved" : "" }, say("course.progress", language, { done, all }));
    return make("li", {}, make("a", { href: `#/lesson/${id}`, className: "card" }, make("b", {}, title(source)), state));
  });
  const problem = isUnknown ? make("p", { className: "problem", role: "alert" }, say("course.unknown", language)) : "";
  return make("article", {}, problem, make("h2", {}, say("course.title", language)), make("p", {}, say("course.intro", language)), make("ol", { className: "contents" }, ...items), ownNote(language));
}

/** @param {string} language */
function ownNote(language) {
  /** @param {Blob | null | undefined} file */
  async function take(file) {
    if (!file) return;
    if (file.size > MAX_NOTE_BYTES) return notify(say("course.too_large", language, { megabytes: MAX_NOTE_BYTES >> 20 }));
    try {
      note = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    } catch {
      return notify(say("course.not_utf", language));
    }
    // The address may already be the note's, after a reload.
    location.hash = location.hash === "#/lesson/note" ? "#/lesson/note/" : "#/lesson/note";
  }
  const chooser = make("input", { type: "file", accept: ".md,.markdown,.txt", ariaLabel: say("course.choose", language), onchange: () => take(chooser.files?.[0]) });
  const area = make("textarea", { rows: 2, ariaLabel: say("course.paste", language), placeholder: say("course.paste", language), onchange: () => take(new Blob([area.value])) });
  area.oninput = (event) => event instanceof InputEvent && event.inputType === "insertFromPaste" && take(new Blob([area.value]));
  const zone = make("section", { className: "drop" }, make("h2", {}, say("course.own", language)), make("p", {}, say("course.drop", language)), chooser, area);
  zone.ondragover = (event) => event.preventDefault();
  zone.ondrop = (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files[0]);
  };
  return zone;
}

/** @param {string} id @param {string} source @param {Record<string, string>} lessons @param {string} language */
function article(id, source, lessons, language) {
  const page = make("article", { innerHTML: render(source) });
  const finish = (/** @type {string} */ part) => id === "note" || progress.finish(id, part) || notify(say("notice.store", language));
  page.addEventListener("solved", () => finish("task"));
  page.querySelectorAll("pre, table").forEach((wide) => wide.setAttribute("tabindex", "0"));
  [...page.querySelectorAll("ul:has(+ blockquote)")].filter(isQuestion).forEach((list, nth) => ask(list, language, () => finish(`q${nth + 1}`)));
  for (const image of page.querySelectorAll(".image")) {
    const src = image.getAttribute("data-source") ?? "";
    const load = () => image.replaceChildren(make("img", { src, alt, referrerPolicy: "no-referrer" }));
    const alt = image.textContent ?? "";
    if (src.startsWith("data:")) load();
    else if (/^https?:/.test(src) && URL.canParse(src)) image.append(" ", button(say("course.image", language, { host: new URL(src).host }), load));
  }
  const ids = Object.keys(lessons);
  const link = (/** @type {number} */ step) => {
    const other = ids.includes(id) && ids[ids.indexOf(id) + step];
    return make("a", { href: other ? `#/lesson/${other}` : "#/lesson" }, other ? (step < 0 ? `← ${title(lessons[other])}` : `${title(lessons[other])} →`) : say("course.title", language));
  };
  page.append(make("div", { className: "turn" }, link(-1), link(1)));
  return page;
}

/** A task list with one tick, and a quotation after it that explains. @param {Element} list */
function isQuestion(list) {
  const marks = [...list.children].map((item) => item.textContent?.slice(0, 3));
  return marks.every((mark) => mark === "[ ]" || mark === "[x]") && marks.filter((mark) => mark === "[x]").length === 1;
}

/** @param {Element} list @param {string} language @param {() => void} onRight */
function ask(list, language, onRight) {
  const [explanation, verdict] = [/** @type {HTMLElement} */ (list.nextElementSibling), make("b", { ariaLive: "polite" })];
  list.className = "question";
  explanation.hidden = true;
  explanation.prepend(verdict);
  for (const item of list.children) {
    const isRight = item.textContent?.startsWith("[x]");
    const choice = button("", () => {
      choice.className = isRight ? "right" : "wrong";
      [explanation.hidden, verdict.textContent] = [false, say(isRight ? "course.right" : "course.wrong", language)];
      if (isRight) onRight();
    });
    if (item.firstChild) item.firstChild.textContent = item.firstChild.textContent?.slice(4) ?? "";
    choice.append(...item.childNodes);
    item.append(choice);
  }
}
