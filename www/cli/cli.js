#!/usr/bin/env node
import { files } from "built:files";
import { spawn } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import init, { fetchLab, labIds, learnWords } from "../../build/zscope.js";
import { readLabFilesBy } from "../js/lab-files.js";
import { FORMATS, check } from "./check.js";
import { grade } from "./grade.js";
import { render } from "./render.js";
import { say } from "./say.js";
import { serve } from "./serve.js";
import { steps, svg } from "./svg.js";
import { serveVault } from "./vault/server.js";

const SYNOPSIS = `  zscope serve [<folder of notes>] [--port 8080] [--no-open] [--lang en|zh]
  zscope check <file or folder>... [--auto] [--format text|json|github] [--also bash,sh] [--lang en|zh]
  zscope grade <lesson.md> <folder of hand-ins> [--out marks.csv] [--lang en|zh]
  zscope render <folder> --out <folder> [--level data|structure|bytes] [--lang en|zh] [--theme light|dark]
  zscope svg <file> [--auto] [--block 1] [--level data|structure|bytes] [--step N] [--animate] [--steps]
             [--also bash,sh] [--lang en|zh] [--theme light|dark] [--out file.svg]`;
/** Names under which an SVG would pass for something else. */
const OTHER_FORMAT = /\.(png|jpe?g|gif|webp|avif|bmp|tiff?|pdf|mp4)$/i;

const OPTIONS = /** @type {const} */ ({
  port: { type: "string", default: "8080" },
  also: { type: "string" },
  auto: { type: "boolean", default: false },
  format: { type: "string", default: "text" },
  animate: { type: "boolean", default: false },
  steps: { type: "boolean" },
  lang: { type: "string" },
  block: { type: "string", default: "1" },
  level: { type: "string" },
  step: { type: "string" },
  theme: { type: "string" },
  out: { type: "string" },
  "no-open": { type: "boolean" },
  help: { type: "boolean", short: "h" },
});

/** @type {Partial<Record<NodeJS.Platform, string>>} */
const OPENERS = { darwin: "open", win32: "explorer" };

/** @param {string} language */
const usage = (language) =>
  `${say(language, "cli.usage")}\n${SYNOPSIS}\n\n${say(language, "cli.exit_codes")}`;

/** @param {string} name @param {string} value @param {string} language */
function wholeNumber(name, value, language) {
  if (!/^\d{1,9}$/.test(value)) throw new Error(say(language, "cli.not_whole", { name, value }));
  return Number(value);
}

/** @param {string} url */
function openInBrowser(url) {
  const opener = spawn(OPENERS[process.platform] ?? "xdg-open", [url], { stdio: "ignore" });
  // The address has been printed, so a machine with no browser needs no error.
  opener.on("error", () => {});
}

async function startWasm() {
  await init({ module_or_path: readFile(new URL(files.wasm)) });
  readLabFilesBy((name) => readFile(new URL(files.lab(name))));
  await Promise.all(labIds().map(fetchLab));
  for (const [language, file] of Object.entries({ en: files.englishWords, zh: files.chineseWords })) {
    learnWords(language, JSON.parse(await readFile(new URL(file), "utf8")));
  }
}

const readArguments = () => parseArgs({ options: OPTIONS, allowPositionals: true });

/** @typedef {ReturnType<typeof readArguments>["values"]} Flags */
/** @typedef {import("./reading.js").Options} Options */

/** @param {string | undefined} folder @param {Flags} flags @param {Options} options */
async function runServe(folder, flags, { language }) {
  const port = wholeNumber("port", flags.port, language);
  const dist = new URL(".", import.meta.url);
  const { url } = await (folder
    ? serveVault({ folder, dist, port, language: flags.lang })
    : serve({ root: dist, port }));
  console.log(say(language, "cli.serving", { url }));
  if (process.stdout.isTTY && !flags["no-open"]) openInBrowser(url);
}

/** @param {string} path @param {Flags} flags @param {Options} options */
async function runSvg(path, flags, options) {
  const { language } = options;
  if (flags.out && OTHER_FORMAT.test(flags.out))
    throw new Error(say(language, "cli.only_svg", { path: flags.out }));
  await startWasm();
  const text = await (flags.steps ? steps : svg)(path, options, {
    block: wholeNumber("block", flags.block, language),
    step: flags.step === undefined ? undefined : wholeNumber("step", flags.step, language),
    level: flags.level,
    isDark: flags.theme === "dark",
    isAnimated: flags.animate,
  });
  if (flags.out) await writeFile(flags.out, text);
  else process.stdout.write(text);
}

async function main() {
  const { values: flags, positionals } = readArguments();
  const [command, ...paths] = positionals;
  const language = flags.lang ?? "en";
  const options = { language, also: flags.also?.split(",") ?? [], isAuto: flags.auto };

  if (flags.help) {
    console.log(usage(language));
  } else if (command === "serve" && paths.length <= 1) {
    await runServe(paths[0], flags, options);
  } else if (command === "check" && paths.length > 0 && FORMATS.includes(flags.format)) {
    await startWasm();
    process.exitCode = (await check(paths, options, flags.format)) ? 0 : 1;
  } else if (command === "grade" && paths.length === 2) {
    await startWasm();
    await grade(paths[0], paths[1], { language, out: flags.out });
  } else if (command === "render" && paths.length === 1 && flags.out) {
    await startWasm();
    await render(
      paths[0],
      flags.out,
      { ...options, isAuto: true },
      { level: flags.level, isDark: flags.theme === "dark", language: flags.lang },
    );
  } else if (command === "svg" && paths.length === 1) {
    await runSvg(paths[0], flags, options);
  } else {
    throw new Error(usage(language));
  }
}

await main().catch((error) => {
  console.error(`zscope: ${error.message ?? error}`);
  process.exitCode = 2;
});
