#!/usr/bin/env node
import { files } from "built:files";
import { spawn } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import init from "../../build/zscope.js";
import { check, svg } from "./notes.js";
import { say } from "./say.js";
import { serve } from "./serve.js";

const SYNOPSIS = `  zscope serve [--port 8080] [--no-open]
  zscope check <file or folder>... [--also bash,sh] [--lang en|zh]
  zscope svg <file> [--block 1] [--level data|structure|bytes] [--step N] [--also bash,sh]
             [--lang en|zh] [--theme light|dark] [--out file]`;

const OPTIONS = /** @type {const} */ ({
  port: { type: "string", default: "8080" },
  also: { type: "string" },
  lang: { type: "string", default: "en" },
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

const startWasm = () => init({ module_or_path: readFile(new URL(files.wasm)) });

async function main() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const [command, ...paths] = positionals;
  const language = values.lang;
  const options = { language, also: values.also?.split(",") ?? [] };

  if (values.help) {
    console.log(usage(language));
  } else if (command === "serve") {
    const port = wholeNumber("port", values.port, language);
    const { url } = await serve({ root: new URL(".", import.meta.url), port });
    console.log(say(language, "cli.serving", { url }));
    if (process.stdout.isTTY && !values["no-open"]) openInBrowser(url);
  } else if (command === "check" && paths.length > 0) {
    await startWasm();
    process.exitCode = (await check(paths, options)) ? 0 : 1;
  } else if (command === "svg" && paths.length === 1) {
    await startWasm();
    const picture = await svg(paths[0], options, {
      block: wholeNumber("block", values.block, language),
      step: values.step === undefined ? undefined : wholeNumber("step", values.step, language),
      level: values.level,
      isDark: values.theme === "dark",
      coastline: JSON.parse(await readFile(new URL(files.coastline), "utf8")),
    });
    if (values.out) await writeFile(values.out, picture);
    else process.stdout.write(picture);
  } else {
    throw new Error(usage(language));
  }
}

await main().catch((error) => {
  console.error(`zscope: ${error.message ?? error}`);
  process.exitCode = 2;
});
