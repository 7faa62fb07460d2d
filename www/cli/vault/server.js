// `zscope serve <folder>`: a vault as a site with live widgets, which reloads when a file is saved.
import { watch } from "node:fs";
import { readFile, realpath, stat } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { isInside } from "../paths.js";
import { filesIn, isNote, isPassedOver, readText } from "../reading.js";
import { say } from "../say.js";
import { listen, sendFile, sendFromFolder } from "../serve.js";
import { OWN_FILES, OWN_PATH, notePage, messagePage } from "./page.js";

/** An editor saves in several writes. */
const SETTLE_MILLIS = 80;
const FRONT_NOTE = /^(index|readme)\.(md|markdown)$/i;
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;
/** A note runs no script of its own, and neither does an HTML or SVG file beside it. */
const PAGE_POLICY = "script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; base-uri 'none'";
const FILE_POLICY = "sandbox";

class Vault {
  /** @type {Set<import("../serve.js").Response>} */
  readers = new Set();
  /** By folder. Watching each by itself also sees a file that is saved under another name and then renamed. */
  #watchers = /** @type {Map<string, import("node:fs").FSWatcher>} */ (new Map());
  /** @type {NodeJS.Timeout | undefined} */
  #timer;

  /** @param {string} root With its links followed. */
  constructor(root) {
    this.root = root;
  }

  /** Of its files, from the root and with forward slashes. */
  async names() {
    const paths = await filesIn(this.root);
    for (const path of [join(this.root, "any"), ...paths]) this.#watchUp(dirname(path));
    return paths.map((path) => relative(this.root, path).split(sep).join("/"));
  }

  /** Fails for a file that is hidden, or that a link takes out of the folder. @param {string} name */
  async locate(name) {
    const path = await realpath(join(this.root, name));
    const isHidden = relative(this.root, path).split(sep).some(isPassedOver);
    if (!isInside(this.root, path) || isHidden) throw new Error("outside the folder");
    return path;
  }

  /** @param {string} folder */
  #watchUp(folder) {
    if (this.#watchers.has(folder) || !isInside(this.root, folder)) return;
    const watcher = watch(folder, (_, name) => isPassedOver(name ?? "") || this.#changed());
    this.#watchers.set(
      folder,
      watcher.on("error", () => this.#changed()),
    );
    this.#watchUp(dirname(folder));
  }

  #changed() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      // A folder may have come, or have been replaced.
      this.#watchers.forEach((watcher) => watcher.close());
      this.#watchers.clear();
      await this.names().catch(() => []);
      this.readers.forEach((reader) => reader.write("data: changed\n\n"));
    }, SETTLE_MILLIS);
  }
}

/** @param {Vault} vault @param {string} name @param {import("../serve.js").Response} response @param {string | undefined} chosen The language. */
async function sendFromVault(vault, name, response, chosen) {
  const names = await vault.names();
  const notes = names.filter(isNote);
  const language = chosen ?? "en";
  const folder = name === "" || name.endsWith("/") ? name : `${name}/`;
  const inFolder = notes.filter((note) => note.startsWith(folder));
  const front = inFolder.find((note) => FRONT_NOTE.test(note.slice(folder.length))) ?? inFolder[0];
  const found = [name, `${name}.md`].find((own) => names.includes(own)) ?? front;
  const path = found && (await vault.locate(found).catch(() => undefined));

  response.setHeader("content-security-policy", !path || isNote(found) ? PAGE_POLICY : FILE_POLICY);
  if (!path) {
    const message = say(language, notes.length > 0 ? "cli.no_note" : "cli.no_notes");
    response.writeHead(404, { "content-type": "text/html" }).end(messagePage(message, names, language));
  } else if (!isNote(found)) {
    if (found.endsWith(".pdf")) response.removeHeader("content-security-policy");
    sendFile(response, found, await readFile(path));
  } else {
    const page = await readText(path, language).then(
      (source) => notePage(source, found, names, chosen),
      (error) => messagePage(error.message, names, language),
    );
    sendFile(response, "note.html", page);
  }
}

/** @param {{ folder: string, dist: URL, port: number, language?: string }} options Without a language, each note has its own. */
export async function serveVault({ folder, dist, port, language }) {
  const vault = new Vault(await realpath(folder));
  if (!(await stat(vault.root)).isDirectory())
    throw new Error(say(language ?? "en", "cli.not_folder", { path: folder }));

  const { origin } = await listen(port, async (path, response, request) => {
    // Another site could point its own name at loopback, and then read the notes.
    if (!LOOPBACK.test(request.headers.host ?? "")) throw new Error("another host");
    response.setHeader("x-content-type-options", "nosniff");
    const own = path.slice(OWN_PATH.length);
    if (!path.startsWith(OWN_PATH)) {
      await sendFromVault(vault, decodeURIComponent(path.slice(1)), response, language);
    } else if (own === "changes") {
      response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
      vault.readers.add(response.on("close", () => vault.readers.delete(response)));
    } else if (Object.hasOwn(OWN_FILES, own)) {
      sendFile(response, own, OWN_FILES[own]);
    } else {
      await sendFromFolder(response, dist, own);
    }
  });
  return { url: `${origin}/` };
}
