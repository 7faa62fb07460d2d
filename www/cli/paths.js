import { isAbsolute, relative, sep } from "node:path";

/** The folder itself counts. @param {string} folder @param {string} path */
export function isInside(folder, path) {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
