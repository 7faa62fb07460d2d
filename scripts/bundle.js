// Bundles the JavaScript round the wasm that Trunk has built: the page, the embed, the command line and
// the offline file. Only the documented entry files keep their names; the others get a hash of their contents.
import { createHash } from "node:crypto";
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { parse, textOf } from "../www/js/markdown.js";
import { coastline } from "./bundle/coastline.js";
import { bundledFiles, compileCss, compileScript, exporting } from "./bundle/compile.js";
import { LOADER_FLOOR } from "./bundle/floor.js";

/** @typedef {{ name: string, content: string | Buffer }} File */

const OUT = /** @type {string} */ (process.env.TRUNK_STAGING_DIR);
const IS_RELEASE = process.env.TRUNK_PROFILE === "release";
const OFFLINE_PAGE = "zscope-offline.html";

/** @param {string} name @param {string | Buffer} content */
const write = (name, content) => writeFileSync(join(OUT, name), content);

/** @param {string} plainName @param {string | Buffer} content @returns {File} */
function writeHashed(plainName, content) {
  const hash = createHash("sha256").update(content).digest("hex").slice(0, 10);
  const name = plainName.replace(".", `-${hash}.`);
  write(name, content);
  return { name, content };
}

/** Moves Trunk's output to build/, where the JavaScript and tsc import the glue from. Returns the wasm. */
function takeWasm() {
  mkdirSync("build", { recursive: true });
  for (const name of readdirSync(OUT).filter((name) => /^zscope(_bg)?\./.test(name))) {
    copyFileSync(join(OUT, name), join("build", name));
    rmSync(join(OUT, name));
  }
  return readFileSync("build/zscope_bg.wasm");
}

/** @param {string} language @returns {import("../build/zscope.js").Course} */
function course(language) {
  const folder = `www/lessons/${language}`;
  const lessons = readdirSync(folder)
    .sort()
    .map((file) => {
      const article = parse(readFileSync(join(folder, file), "utf8"), { isAuto: false });
      // The number before a lesson's id is only its place in the course.
      return { id: file.replace(/^\d+-|\.md$/g, ""), title: textOf(article.body[0]), article };
    });
  return { lessons };
}

/**
 * The source of `built:files`, for a script that lies beside them. A site's own bundler finds files by
 * this very spelling, and takes them along.
 * @param {Record<string, File>} parts
 */
function filesBeside(parts) {
  /** @param {string} name */
  const address = (name) => `new URL("./${name}", import.meta.url).href`;
  const entries = Object.entries(parts).map(([part, { name }]) => `${part}: ${address(name)}`);
  return `export const files = { ${entries.join(", ")}, offlinePage: ${address(OFFLINE_PAGE)} };
    export const isBesidePlayground = files.offlinePage.endsWith("/${OFFLINE_PAGE}");`;
}

/**
 * The source of `built:files` with the files in it.
 * @param {Record<string, File>} parts
 * @param {string} playground The source of its address.
 */
function filesInside(parts, playground) {
  /** @param {File} file */
  function address({ name, content }) {
    if (extname(name) === ".wasm")
      return `data:application/gzip;base64,${gzipSync(content).toString("base64")}`;
    const type = extname(name) === ".js" ? "text/javascript" : "application/json";
    return `data:${type};base64,${Buffer.from(content).toString("base64")}`;
  }
  const files = Object.fromEntries(Object.entries(parts).map(([part, file]) => [part, address(file)]));
  return `export const files = { ...${JSON.stringify(files)}, offlinePage: ${playground} };
    export const isBesidePlayground = false;`;
}

/** @param {string} files The source of `built:files`. */
function compilePage(files) {
  const define = { "import.meta.url": "document.baseURI" };
  return compileScript("www/js/page.js", { modules: { files }, floor: LOADER_FLOOR, format: "iife", define });
}

/** @param {string} html @param {string} css @param {Record<string, File>} parts */
async function offlinePage(html, css, parts) {
  const script = (await compilePage(filesInside(parts, "location.href"))).replaceAll("<!--", "\\x3c!--");
  return html
    .replace(/<link rel="stylesheet"[^>]*>/, () => `<style>${css}</style>`)
    .replace(/<script defer[^>]*><\/script>/, "")
    .replace("</body>", () => `<script>${script}</script></body>`);
}

/** A plugin is one script, and may load no other. @param {string} css @param {Record<string, File>} parts */
async function writeObsidianPlugin(css, { wasm, coastline }) {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  const manifest = { ...JSON.parse(readFileSync("www/obsidian/manifest.json", "utf8")), version };
  const main = await compileScript("www/obsidian/main.js", {
    modules: { files: filesInside({ wasm, coastline }, '""'), css: exporting(css) },
    format: "cjs",
    external: ["obsidian"],
    define: { "import.meta.url": "location.href" },
  });
  mkdirSync(join(OUT, "obsidian"), { recursive: true });
  write("obsidian/manifest.json", JSON.stringify(manifest, null, 2));
  write("obsidian/main.js", main);
}

const css = compileCss("www/css/index.css");
const parts = {
  wasm: writeHashed("zscope.wasm", takeWasm()),
  app: writeHashed(
    "app.js",
    await compileScript("www/js/app.js", {
      modules: { css: exporting(css) },
      define: { "import.meta.url": "location.href" },
    }),
  ),
  markdown: writeHashed("markdown.js", await compileScript("www/js/markdown.js")),
  coastline: writeHashed("coastline.json", JSON.stringify(coastline())),
  englishLessons: writeHashed("lessons-en.json", JSON.stringify(course("en"))),
  chineseLessons: writeHashed("lessons-zh.json", JSON.stringify(course("zh"))),
};
const files = filesBeside(parts);
const loader = { modules: { files }, floor: LOADER_FLOOR, mangleProps: /^_[a-z]/ };

const html = readFileSync(join(OUT, "index.html"), "utf8").replace(/\s*<!--.*?-->/g, "");
const page = writeHashed("page.js", await compilePage(files));
write(
  "index.html",
  html.replace("zscope.css", writeHashed("zscope.css", css).name).replace("page.js", page.name),
);

// A site's bundler must leave the loader's one import alone. Minifying would drop the comments that tell it so.
const embed = await compileScript("www/js/embed.js", loader);
write("embed.js", embed.replace("import(", "import(/* @vite-ignore */ /* webpackIgnore: true */ "));

const frame = writeHashed("frame.js", await compileScript("www/js/frame.js", loader));
write("embed.html", readFileSync("www/embed.html", "utf8").replace("frame.js", frame.name));

const cliModules = { files, "vault-css": exporting(compileCss("www/cli/vault/vault.css")) };
write(
  "cli.js",
  await compileScript("www/cli/cli.js", { modules: cliModules, floor: { node: "20" }, platform: "node" }),
);
chmodSync(join(OUT, "cli.js"), 0o755);

// Gzipping a debug build's wasm would slow every save down.
if (IS_RELEASE) {
  write(OFFLINE_PAGE, await offlinePage(html, css, parts));
  await writeObsidianPlugin(css, parts);
}
writeFileSync("build/bundled-files.json", JSON.stringify([...bundledFiles]));
