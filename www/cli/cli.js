#!/usr/bin/env node
import { spawn } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { files, loadLabs, loadWords } from "../js/runtime.js";
import { check, svg } from "./notes.js";
import { serve } from "./serve.js";

const USAGE = `Usage:
  zscope serve [--port 8080] [--no-open]
  zscope check <file or folder>... [--also bash,sh] [--lang en|zh]
  zscope svg <file> [--block 1] [--step N] [--also bash,sh] [--lang en|zh] [--theme light|dark] [--out file]

check exits with 1 if a block has a fault. Any other trouble gives 2.`;

const text = /** @type {const} */ ({ type: "string" });
const flag = /** @type {const} */ ({ type: "boolean" });
const OPTIONS = { port: text, also: text, lang: text, block: text, step: text, theme: text, out: text, "no-open": flag, help: { ...flag, short: "h" } };

/** @param {string} name @param {string | undefined} value */
function whole(name, value) {
  if (value !== undefined && !/^\d{1,9}$/.test(value)) throw new Error(`--${name} takes a whole number, not "${value}"`);
  return value === undefined ? undefined : Number(value);
}

async function main() {
  const { values, positionals: [command, ...paths] } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const options = { language: values.lang ?? "en", also: values.also?.split(",") ?? [] };
  if (values.help) return console.log(USAGE);
  if (command === "serve") {
    const { url } = await serve({ root: new URL(".", import.meta.url), port: whole("port", values.port) ?? 8080 });
    console.log(`zscope is at ${url}`);
    const opener = process.platform === "darwin" ? "open" : process.platform === "win32" ? "explorer" : "xdg-open";
    // The address has been printed, so a machine with no browser needs no error.
    if (process.stdout.isTTY && !values["no-open"]) spawn(opener, [url], { stdio: "ignore" }).on("error", () => {});
    return;
  }
  if (!(command === "check" && paths.length > 0) && !(command === "svg" && paths.length === 1)) throw new Error(USAGE);
  files.fetch = async (name) => new Response(await readFile(new URL(name, import.meta.url)), { headers: { "content-type": "application/wasm" } });
  await Promise.all([loadLabs(), loadWords(options.language)]);
  if (command === "check") {
    process.exitCode = (await check(paths, options)) ? 0 : 1;
  } else {
    const picture = await svg(paths[0], { ...options, block: whole("block", values.block) ?? 1, step: whole("step", values.step), isDark: values.theme === "dark" });
    await (values.out ? writeFile(values.out, picture) : process.stdout.write(picture));
  }
}

await main().catch((error) => {
  console.error(`zscope: ${error.message ?? error}`);
  process.exitCode = 2;
});
