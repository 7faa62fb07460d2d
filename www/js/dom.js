/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/** @param {string} label @param {() => unknown} act */
export const button = (label, act) => make("button", { type: "button", onclick: act }, label);

/** The page's own root. */
export const pageRoot = () => /** @type {HTMLElement} */ (document.querySelector(".zscope"));

/** It stays until it is dismissed, or another takes its place. @param {string} text */
export function notify(text) {
  document.querySelector(".notice")?.remove();
  /** @type {HTMLElement} */
  const notice = make("div", { className: "notice card" }, make("p", { role: "alert" }, text), button("×", () => notice.remove()));
  pageRoot().append(notice);
}

/** @param {string} title @param {string} closeLabel @param {(Node | string)[]} children */
export function showDialog(title, closeLabel, ...children) {
  /** @type {HTMLDialogElement} */
  const dialog = make("dialog", { className: "menu card", ariaLabel: title }, make("h2", {}, title), ...children, button(closeLabel, () => dialog.close()));
  dialog.onclose = () => dialog.remove();
  pageRoot().append(dialog);
  dialog.showModal();
  return dialog;
}
