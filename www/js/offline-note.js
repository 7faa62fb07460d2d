// A teacher's note inside the offline file.
import { fetchFile } from "./fetching.js";

const NOTE_ID = "zscope-note";

/** @returns {string | undefined} */
export function readBundledNote() {
  const json = document.getElementById(NOTE_ID)?.textContent;
  return json ? JSON.parse(json) : undefined;
}

/**
 * What fetches the offline file. A page on disk may fetch nothing, so that file keeps a copy of itself from before
 * it started.
 * @param {string} address
 * @returns {() => Promise<string>}
 */
export function offlinePageSource(address) {
  const ownHtml = address === location.href ? document.documentElement.outerHTML : undefined;
  return async () => ownHtml ?? (await fetchFile(address)).text();
}

/** In place of any note that it holds. @param {string} html The offline file. @param {string} note */
export function withNote(html, note) {
  const page = new DOMParser().parseFromString(html, "text/html");
  page.getElementById(NOTE_ID)?.remove();
  const holder = page.createElement("script");
  holder.id = NOTE_ID;
  holder.type = "application/json";
  // No text of the note's may end the element.
  holder.textContent = JSON.stringify(note).replaceAll("<", "\\u003c");
  page.head.append(holder);
  return `<!doctype html>\n${page.documentElement.outerHTML}`;
}
