// Where a link in a vault leads. As in Obsidian, a name is enough wherever the file lies.
import { posix } from "node:path";

/** A heading's id. @param {string} text */
export const slugOf = (text) =>
  text
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s_-]/gu, "")
    .replace(/\s/g, "-");

/** @param {string} name A file's, from the root. */
export const addressOf = (name) => `/${name.split("/").map(encodeURIComponent).join("/")}`;

/**
 * @param {string} target Such as `Lists`, `../img/a.png` or `Lists#Blocking pops`.
 * @param {string} from The name of the note that has the link.
 * @param {string[]} names Those of all the files.
 * @returns {string | undefined} Nothing if there is no such file.
 */
export function resolveLink(target, from, names) {
  const [file, ...headings] = target.split("#");
  const anchor = headings.length > 0 ? `#${encodeURIComponent(slugOf(headings[headings.length - 1]))}` : "";
  if (file === "") return anchor;

  const plain = (/** @type {string} */ name) => name.normalize().toLowerCase();
  const spellings = [file, `${file}.md`].map(plain);
  const exact = spellings.flatMap((own) => [
    posix.join(plain(posix.dirname(from)), own),
    own.replace(/^\//, ""),
  ]);
  const found =
    exact.map((own) => names.find((name) => plain(name) === own)).find(Boolean) ??
    names.find((name) => spellings.some((own) => plain(name).endsWith(`/${own}`)));
  return found && addressOf(found) + anchor;
}
