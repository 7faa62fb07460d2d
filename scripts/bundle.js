// Bundles the JavaScript round the wasm that Trunk has built: the page, the embed, the command line, the
// lessons' pages and the offline file. Only the documented entry files keep their names; the others get a hash of their contents.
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
import { readLabFilesBy } from "../www/js/lab-files.js";
import { coastline } from "./bundle/coastline.js";
import { bundledFiles, compileCss, compileScript, exporting } from "./bundle/compile.js";
import { readCourse } from "./bundle/course.js";
import { LOADER_FLOOR } from "./bundle/floor.js";
import { packLabs } from "./bundle/lab-files.js";
import { lessonPage } from "./bundle/lesson-pages.js";
import { splitWasm } from "./bundle/split.js";
import { fetchedWords } from "./bundle/words.js";

/** @typedef {{ name: string, content: string | Buffer }} File */

const OUT = /** @type {string} */ (process.env.TRUNK_STAGING_DIR);
const IS_RELEASE = process.env.TRUNK_PROFILE === "release";
const OFFLINE_PAGE = "zscope-offline.html";

/** @param {string} name @param {string | Buffer} content */
const write = (name, content) => writeFileSync(join(OUT, name), content);

/** @param {string | Buffer} content */
const hashOf = (content) => createHash("sha256").update(content).digest("hex").slice(0, 10);

/** @param {string} plainName @param {string | Buffer} content @returns {File} */
function writeHashed(plainName, content) {
  const name = plainName.replace(".", `-${hashOf(content)}.`);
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
  if (IS_RELEASE) splitWasm();
  return readFileSync("build/zscope_bg.wasm");
}

/** They fit only this main wasm, so their folder has its hash. @param {File[]} labs @param {Buffer} wasm */
function writeLabs(labs, wasm) {
  const folder = `labs-${hashOf(Buffer.concat([wasm, ...labs.map(({ content }) => Buffer.from(content))]))}`;
  mkdirSync(join(OUT, folder), { recursive: true });
  labs.forEach(({ name, content }) => write(`${folder}/${name}`, content));
  return folder;
}

/** Each lesson's text is a file of its own, so that a reader fetches only one. @param {string} language */
function writeCourse(language) {
  mkdirSync(join(OUT, "lessons", language), { recursive: true });
  const listed = readCourse(language).map(({ article, ...lesson }) => {
    return {
      ...lesson,
      file: writeHashed(`lessons/${language}/${lesson.id}.json`, JSON.stringify(article)).name,
    };
  });
  return writeHashed(`lessons-${language}.json`, JSON.stringify(listed));
}

/** With the texts in it. @param {string} language @returns {File} */
const wholeCourse = (language) => ({ name: "lessons.json", content: JSON.stringify(readCourse(language)) });

/**
 * The source of `built:files`, for a script that lies beside them. A site's own bundler finds files by
 * this very spelling, and takes them along.
 * @param {Record<string, File>} parts
 */
function filesBeside(parts) {
  /** @param {string} name */
  const address = (name) => `new URL("./${name}", import.meta.url).href`;
  const entries = Object.entries(parts).map(([part, { name }]) => `${part}: ${address(name)}`);
  entries.push(`lab: (name) => new URL(\`./${labFolder}/\${name}.wasm\`, import.meta.url).href`);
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
    if (extname(name) === ".wasm" || name.startsWith("previews"))
      return `data:application/gzip;base64,${gzipSync(content).toString("base64")}`;
    const type = extname(name) === ".js" ? "text/javascript" : "application/json";
    return `data:${type};base64,${Buffer.from(content).toString("base64")}`;
  }
  const files = Object.fromEntries(Object.entries(parts).map(([part, file]) => [part, address(file)]));
  const labAddresses = Object.fromEntries(
    labs.map((file) => [file.name.replace(".wasm", ""), address(file)]),
  );
  return `const labs = ${JSON.stringify(labAddresses)};
    export const files = { ...${JSON.stringify(files)}, lab: (name) => labs[name], offlinePage: ${playground} };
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
async function writeObsidianPlugin(css, parts) {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  const manifest = { ...JSON.parse(readFileSync("www/obsidian/manifest.json", "utf8")), version };
  const main = await compileScript("www/obsidian/main.js", {
    modules: { files: filesInside(parts, '""'), css: exporting(css) },
    format: "cjs",
    external: ["obsidian"],
    define: { "import.meta.url": "location.href" },
  });
  mkdirSync(join(OUT, "obsidian"), { recursive: true });
  write("obsidian/manifest.json", JSON.stringify(manifest, null, 2));
  write("obsidian/main.js", main);
}

/** With all labs and words, to draw pictures ahead of time. @param {Buffer} wasm */
async function startWasm(wasm) {
  // The glue is in build/ only since takeWasm.
  const glue = await import("../build/zscope.js");
  await glue.default({ module_or_path: wasm });
  readLabFilesBy(async (name) => readFileSync(join(OUT, labFolder, `${name}.wasm`)));
  await Promise.all(glue.labIds().map(glue.fetchLab));
  Object.entries(pageWords).forEach(([language, text]) => glue.learnWords(language, text));
  return glue;
}

/** The gallery's pictures, so that it need not fetch and run every lab. @param {string} language */
function writePreviews(language) {
  const previews = glue?.labIds().map((id) => [id, glue.drawPreview(id, language)]) ?? [];
  return writeHashed(`previews-${language}.json`, JSON.stringify(Object.fromEntries(previews)));
}

/**
 * @param {Awaited<ReturnType<typeof startWasm>>} glue
 * @param {Omit<import("./bundle/lesson-pages.js").Site, "draw">} site
 */
function writeLessonPages(glue, site) {
  const land = coastline();
  /** @type {import("./bundle/lesson-pages.js").Site["draw"]} */
  function draw(block, language, isDark) {
    const step = block.attributes.step === undefined ? undefined : Number(block.attributes.step);
    return glue.drawBlock(block, { language, step, isDark, isAnimated: false, isSnug: true, coastline: land })
      .svg;
  }
  for (const language of /** @type {const} */ (["en", "zh"])) {
    const lessons = readCourse(language);
    lessons.forEach(({ id }, place) => {
      write(`lessons/${language}/${id}.html`, lessonPage(lessons, place, language, { ...site, draw }));
    });
  }
}

const css = compileCss("www/css/index.css");
const wasm = takeWasm();
const words = { en: fetchedWords("en"), zh: fetchedWords("zh") };
const { files: labs, pageWords } = IS_RELEASE ? packLabs(wasm, words) : { files: [], pageWords: words };
const labFolder = writeLabs(labs, wasm);
// A debug build's wasm would slow every save down.
const glue = IS_RELEASE ? await startWasm(wasm) : undefined;
const app = await compileScript("www/js/app.js", {
  modules: { css: exporting(css) },
  define: { "import.meta.url": "location.href" },
});
/** What the wasm needs wherever it runs. */
const core = {
  wasm: writeHashed("zscope.wasm", wasm),
  coastline: writeHashed("coastline.json", JSON.stringify(coastline())),
  englishWords: writeHashed("words-en.json", JSON.stringify(pageWords.en)),
  chineseWords: writeHashed("words-zh.json", JSON.stringify(pageWords.zh)),
};
const widgetParts = { ...core, app: writeHashed("app.js", app) };
const parts = {
  ...widgetParts,
  markdown: writeHashed("markdown.js", await compileScript("www/js/markdown.js")),
  englishLessons: writeCourse("en"),
  chineseLessons: writeCourse("zh"),
  englishPreviews: writePreviews("en"),
  chinesePreviews: writePreviews("zh"),
};
const files = filesBeside(parts);
const loader = { modules: { files: filesBeside(widgetParts) }, floor: LOADER_FLOOR, mangleProps: /^_[a-z]/ };

const html = readFileSync(join(OUT, "index.html"), "utf8").replace(/\s*<!--.*?-->/g, "");
const page = writeHashed("page.js", await compilePage(files));
const styleSheet = writeHashed("zscope.css", css);
write("index.html", html.replace("zscope.css", styleSheet.name).replace("page.js", page.name));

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

if (glue) {
  const courses = { englishLessons: wholeCourse("en"), chineseLessons: wholeCourse("zh") };
  write(OFFLINE_PAGE, await offlinePage(html, css, { ...parts, ...courses }));
  await writeObsidianPlugin(css, core);
  const script = writeHashed("lesson-page.js", await compileScript("www/js/lesson-page.js", loader));
  const icon = html.match(/<link\s+rel="icon"[^>]*>/)?.[0] ?? "";
  writeLessonPages(glue, { css: styleSheet.name, script: script.name, icon });
}
writeFileSync("build/bundled-files.json", JSON.stringify([...bundledFiles]));
