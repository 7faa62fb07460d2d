// `zscope render`: a copy of a folder of notes, with a self-playing SVG under each Redis block.
import { copyFile, lstat, mkdir, realpath, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { drawBlock } from "../../build/zscope.js";
import { isInside } from "./paths.js";
import { asWidget, filesIn, isNote, languageOfNote, readNote, readText } from "./reading.js";
import { say } from "./say.js";
import { readCoastline } from "./svg.js";

/** @typedef {import("./reading.js").Options} Options */
/** @typedef {{ level?: string, isDark: boolean, language?: string }} Look */

/** With its links followed, as far as it exists. @param {string} path @returns {Promise<string>} */
async function realPathOf(path) {
  return realpath(path).catch(async () => join(await realPathOf(dirname(path)), basename(path)));
}

/** What keeps a line in the block's list item or quotation. @param {string[]} lines @param {import("./reading.js").SourceBlock} block */
function marginOf(lines, { form, line, text }) {
  if (form === "indented") {
    const opening = lines[line - 1];
    return opening.slice(0, opening.indexOf(text.split("\n")[0])).replace(/( {4}|\t)$/, "");
  }
  const margin = lines[line - 2]?.match(/^(?:[ \t>]|[-*+] |\d+[.)] )*/)?.[0] ?? "";
  return margin.replace(/[^\t>]/g, " ");
}

class Copier {
  /** @param {string} folder @param {string} out @param {Options} options @param {Look & { coastline: string }} look */
  constructor(folder, out, options, look) {
    this.folder = folder;
    this.out = out;
    this.options = options;
    this.look = look;
    this.counts = { files: 0, pictures: 0 };
  }

  /** Makes room for a file. A link in the copy's folder could lead back to an original. @param {string} name */
  async clear(name) {
    const path = join(this.out, name);
    if (!isInside(this.out, await realPathOf(dirname(path)))) {
      throw new Error(say(this.options.language, "cli.out_has_link", { path }));
    }
    await mkdir(dirname(path), { recursive: true });
    await rm(path, { force: true });
    return path;
  }

  /** @param {string} path */
  async copy(path) {
    const name = relative(this.folder, path);
    const isFile =
      (await lstat(path)).isFile() ||
      (isInside(this.folder, await realPathOf(path)) && (await stat(path).catch(() => undefined))?.isFile());
    if (!isFile) return;
    if (isNote(name)) await writeFile(await this.clear(name), await this.illustrate(path, name));
    else await copyFile(path, await this.clear(name));
  }

  /** Writes the note's pictures, and returns its new text. @param {string} path @param {string} name */
  async illustrate(path, name) {
    const { level, isDark, coastline } = this.look;
    const source = await readText(path, this.options.language);
    const language = this.look.language ?? languageOfNote(source);
    const lines = source.split(/(?<=\n|\r(?!\n))/);
    const lineEnd = lines[0].endsWith("\r\n") ? "\r\n" : "\n";
    const all = await readNote(path, this.options);
    const pictures = `${basename(name).replace(/\.\w+$/, "")}.zscope-svg`;
    const added = [...lines];
    for (const [nth, block] of all.filter(({ runs }) => runs).entries()) {
      const widget = asWidget(block, all);
      if (level !== undefined) widget.attributes = { level, ...widget.attributes };
      const { svg } = drawBlock(widget, { language, isDark, isAnimated: true, coastline });
      await writeFile(await this.clear(join(dirname(name), pictures, `${nth + 1}.svg`)), svg);

      const address = `${encodeURIComponent(pictures).replace(/[()]/g, (c) => `%${c.charCodeAt(0).toString(16)}`)}/${nth + 1}.svg`;
      const description = (block.auto?.reading.headline(language) ?? "zscope").replace(
        /[\\[\]<>`*_&|{}$]/g,
        "\\$&",
      );
      const margin = marginOf(lines, block.source);
      const last = block.source.lastLine - 1;
      const ending = /[\r\n]$/.test(added[last]) ? "" : lineEnd;
      added[last] +=
        ending +
        [margin.trimEnd(), `${margin}![${description}](${address})`, margin.trimEnd(), ""].join(lineEnd);
      this.counts.pictures++;
    }
    this.counts.files++;
    return added.join("");
  }
}

/** @param {string} folderPath @param {string} outPath @param {Options} options @param {Look} look */
export async function render(folderPath, outPath, options, look) {
  const folder = await realpath(folderPath);
  if (!(await stat(folder)).isDirectory())
    throw new Error(say(options.language, "cli.not_folder", { path: folderPath }));
  const out = await realPathOf(resolve(outPath));
  if (isInside(folder, out) || isInside(out, folder))
    throw new Error(say(options.language, "cli.out_overlaps"));

  const copier = new Copier(folder, out, options, { ...look, coastline: await readCoastline() });
  for (const path of await filesIn(folder)) await copier.copy(path);
  console.log(say(options.language, "cli.rendered", { ...copier.counts, path: outPath }));
}
