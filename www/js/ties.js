// Words that are tied to a figure: they have its colours, light its shapes, and take it to a step.
import { TONES, figureFor, readTie } from "./tie-links.js";

/** @typedef {import("./element.js").ZScope} ZScope */
/** @typedef {import("../../build/zscope.js").MountedWidget} MountedWidget */
/** @typedef {{ link: HTMLElement, tie: import("./tie-links.js").Tie, figure: ZScope | undefined }} TiedLink */

const LINKS = 'a[href*="zscope"]';

/** Those that are running. @type {WeakMap<ZScope, MountedWidget>} */
export const widgets = new WeakMap();

let isPaintDue = false;

/** @returns {TiedLink[]} */
function tiedLinks() {
  /** @type {TiedLink[]} */
  const links = [];
  /** @type {TiedLink[]} */
  let waiting = [];
  /** @type {ZScope | undefined} */
  let previous;
  for (const node of document.querySelectorAll(`${LINKS}, z-scope:not([hidden])`)) {
    const tie = readTie(node.getAttribute("href") ?? "");
    const element = /** @type {ZScope} */ (node);
    if (tie) {
      const tied = {
        link: /** @type {HTMLElement} */ (node),
        tie,
        figure: figureFor(tie, previous, undefined),
      };
      links.push(tied);
      waiting.push(tied);
    } else if (node.localName === "z-scope" && !element.question) {
      for (const tied of waiting) tied.figure = figureFor(tied.tie, previous, element);
      waiting = [];
      previous = element;
    }
  }
  return links;
}

/** The colours are the widget's, since a site has none of our style sheet. @param {TiedLink} tied */
function paint({ link, tie, figure }) {
  const widget = figure && widgets.get(figure);
  const frame = figure?.shadowRoot?.querySelector(".zscope");
  if (!widget || !frame || !(tie.shape || tie.tone)) return;
  const tone = tie.tone ?? widget.toneOf(tie.shape ?? "");
  const colours = tone && TONES.includes(tone) ? [`--${tone}-fill`, `--${tone}`] : ["--fill", "--line"];
  const theme = getComputedStyle(frame);
  const [fill, line] = colours.map((name) => theme.getPropertyValue(name));
  Object.assign(link.style, {
    padding: "0 0.25em",
    borderBottom: `2px solid ${line}`,
    borderRadius: "0.25em 0.25em 0 0",
    color: "inherit",
    background: fill,
    textDecoration: "none",
  });
}

/** Once a frame, however many widgets have drawn. */
export function repaintTies() {
  if (isPaintDue) return;
  isPaintDue = true;
  requestAnimationFrame(() => {
    isPaintDue = false;
    if (document.querySelector(LINKS)) tiedLinks().forEach(paint);
  });
}

/** @param {Event} event */
function tiedLinkOf({ target }) {
  const link = target instanceof Element ? target.closest(LINKS) : null;
  return link ? tiedLinks().find((tied) => tied.link === link) : undefined;
}

/** @param {Event} event @param {boolean} isPointing */
function point(event, isPointing) {
  const { tie, figure } = tiedLinkOf(event) ?? {};
  const lit = isPointing ? tie : undefined;
  if (figure) widgets.get(figure)?.point(lit?.shape, lit?.tone);
}

/** @param {Event} event */
async function follow(event) {
  const tied = tiedLinkOf(event);
  if (!tied) return;
  // A site's router would take the address for a heading's.
  event.preventDefault();
  event.stopPropagation();
  const { tie, figure } = tied;
  if (!figure) return;
  await figure.load();
  figure.scrollIntoView({ block: "nearest" });
  widgets.get(figure)?.goTo(tie.step === undefined ? undefined : Number(tie.step), tie.level);
  widgets.get(figure)?.point(tie.shape, tie.tone);
}

export function watchTies() {
  addEventListener("click", follow, { capture: true });
  for (const type of ["pointerover", "focusin"]) addEventListener(type, (event) => point(event, true));
  for (const type of ["mouseout", "focusout"]) addEventListener(type, (event) => point(event, false));
}
